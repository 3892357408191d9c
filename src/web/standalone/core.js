// One instance of src/app/wasm/core.c. Once a call has thrown, its memory cannot be trusted: start another.
import { PROJECT_FOLDER, Refusal, WORK_FOLDER } from "./types.js";

/** @typedef {import("./types.js").Changes} Changes */
/** @typedef {import("./types.js").Reply} Reply */

const NO_SUCH_DESCRIPTOR = 8;

export class Core {
  /** @type {Record<string, (...numbers: number[]) => number>} */
  #exports = {};
  #memory = new WebAssembly.Memory({ initial: 0 });
  #self = 0;
  /** @type {?Reply} */
  #reply = null;
  /** @type {Changes} */
  #changes = new Map();

  /**
   * @param {WebAssembly.Module} module
   * @param {(done: number, total: number) => void} progress
   */
  static async start(module, progress) {
    const core = new Core();
    const { exports } = await WebAssembly.instantiate(module, core.#imports(progress));
    core.#memory = /** @type {WebAssembly.Memory} */ (exports.memory);
    core.#exports = /** @type {Record<string, () => number>} */ (exports);
    core.#exports._initialize();
    core.#self = core.#exports.start();
    return core;
  }

  /** @param {(done: number, total: number) => void} progress */
  #imports(progress) {
    /** @type {Record<string, (...numbers: number[]) => void>} */
    const page = {
      progress,
      reply: (status, type, body, size) => {
        this.#reply = { status, type: this.#text(type), body: this.#view(body, size).slice() };
      },
      changed: (path, removed, contents, size) => {
        this.#changes.set(this.#text(path), removed ? null : this.#view(contents, size).slice());
      },
      exhausted: () => {
        throw new Refusal("memory");
      },
    };
    // The C library asks for a system, and is told that there is no environment, no time and no file.
    /** @type {Record<string, (...numbers: number[]) => number>} */
    const system = {
      environ_sizes_get: (...counts) => (counts.forEach((at) => this.#view(at, 4).fill(0)), 0),
      clock_time_get: (_clock, _precision, time) => (this.#view(time, 8).fill(0), 0),
    };
    const get = (/** @type {unknown} */ _, /** @type {string} */ name) => system[name] ?? (() => NO_SUCH_DESCRIPTOR);
    return { page, wasi_snapshot_preview1: /** @type {typeof system} */ (new Proxy({}, { get })) };
  }

  /**
   * @param {number} at
   * @param {number} [size]
   */
  #view(at, size) {
    return new Uint8Array(this.#memory.buffer, at, size);
  }

  /** @param {number} at */
  #text(at) {
    return new TextDecoder().decode(this.#view(at, this.#view(at).indexOf(0)));
  }

  /**
   * Text becomes one argument, and bytes two: their address and their size. A zero byte follows each.
   * @param {string} name
   * @param {(string | Uint8Array)[]} values
   */
  #call(name, ...values) {
    const blocks = values.map((value) => {
      const bytes = typeof value === "string" ? new TextEncoder().encode(value) : value;
      const at = this.#exports.allocate(bytes.length + 1);
      this.#view(at).set(bytes);
      this.#view(at)[bytes.length] = 0;
      return typeof value === "string" ? [at] : [at, bytes.length];
    });
    this.#reply = null;
    this.#exports[name](this.#self, ...blocks.flat());
    for (const [at] of blocks) this.#exports.release(at);
    return /** @type {?Reply} */ (this.#reply);
  }

  get uploadLimit() {
    return this.#exports.upload_limit();
  }

  /**
   * Call takeChanges() first: this forgets any that were not taken.
   * @param {Changes} changes
   */
  putFiles(changes) {
    for (const [path, contents] of changes) {
      if (contents) this.#call("write_file", path, contents);
      else this.#call("remove_file", path);
    }
    this.#exports.tell_changes(this.#self, 0);
  }

  /** What the studio has done to the files since the last call. */
  takeChanges() {
    this.#changes = new Map();
    this.#exports.tell_changes(this.#self, 1);
    return this.#changes;
  }

  /**
   * @param {boolean} isInBrowser Otherwise the project is a real folder's, and is saved by hand.
   * @param {string} run
   */
  open(isInBrowser, run) {
    const failure = this.#call(isInBrowser ? "open_kept" : "open_folder", PROJECT_FOLDER, WORK_FOLDER, run);
    if (failure) throw new Refusal("cannot_open", JSON.parse(new TextDecoder().decode(failure.body)).error);
  }

  /** @param {string} project The path of a project's folder. */
  draftFolder(project) {
    return new TextDecoder().decode(this.#call("draft_folder", project, WORK_FOLDER)?.body);
  }

  /**
   * For a core that holds no other files.
   * @param {Changes} files
   */
  zip(files) {
    this.putFiles(files);
    const reply = this.#call("zip_files");
    if (!reply) throw new Refusal("crashed", "zip");
    return reply.body;
  }

  /**
   * @param {string} method
   * @param {string} path
   * @param {Uint8Array} body
   */
  answer(method, path, body) {
    return /** @type {Reply} */ (this.#call("answer", method, path, body));
  }
}
