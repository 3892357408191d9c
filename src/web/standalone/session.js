// Keeps the core, the browser's storage and any real folder in step. Files change only once a request has ended
// well, so after any failure a new core starts from the project as it was.
import { Core } from "./core.js";
import { Folder } from "./folder.js";
import { Storage, randomWord } from "./storage.js";
import { Refusal } from "./types.js";

/** @typedef {import("./types.js").Changes} Changes */

const OWN_PROJECT = "/project";
const WORK_FOLDER = "/state";
const LOOKS_AT_DISK = /^\/api\/(state|manifest|save|resolve|revert|check|build|download)\b/;

/** @param {FileSystemDirectoryHandle} handle */
async function mayWrite(handle) {
  // Only Chromium asks, and it alone has this.
  return (await Object(handle).queryPermission?.({ mode: "readwrite" })) !== "prompt";
}

/**
 * Whether the request puts another project in this one's place.
 * @param {string} path
 * @param {Blob | string} body
 */
const startsAnother = (path, body) =>
  path === "/api/new" || path === "/api/demo" || (path === "/api/add" && JSON.parse(String(body)).as === "project");

export class Session {
  #storage = new Storage();
  /** @type {?Core} */
  #core = null;
  /** @type {?Folder} */
  #folder = null;
  /** @type {?FileSystemDirectoryHandle} */
  #waiting = null;
  #module;
  #progress;
  #loaded;

  /**
   * @param {Promise<WebAssembly.Module>} module
   * @param {(done: number, total: number) => void} progress
   */
  constructor(module, progress) {
    this.#module = module;
    this.#progress = progress;
    this.#loaded = this.#storage.load();
  }

  /** @returns {import("./types.js").Status} */
  get status() {
    const folder = this.#folder;
    return {
      stored: this.#storage.works,
      folder: folder?.handle.name ?? null,
      waiting: this.#waiting,
      tooLarge: folder?.tooLarge ?? [],
    };
  }

  async #startCore() {
    const { folders, open } = this.#storage.places;
    const known = folders.find(({ id }) => id === open);
    this.#folder = known && (await mayWrite(known.handle)) ? new Folder(known) : null;
    this.#waiting = known && !this.#folder ? known.handle : null;
    const core = await Core.start(await this.#module, this.#progress);
    core.putFiles(this.#storage.files);
    if (this.#folder) core.putFiles(await this.#folder.read(core.uploadLimit));
    core.open(this.#folder?.root ?? OWN_PROJECT, WORK_FOLDER, randomWord());
    await this.#keep(core.takeChanges());
    return core;
  }

  /** @param {Changes} changes */
  async #keep(changes) {
    const inFolder = new Map([...changes].filter(([path]) => this.#folder?.holds(path)));
    await this.#folder?.write(inFolder);
    for (const path of inFolder.keys()) changes.delete(path);
    if (changes.size && !(await this.#storage.commit(changes))) throw new Refusal("stale");
  }

  /** Takes up what another tab has done. The new core then refuses this page's old revision. */
  async #catchUp() {
    await this.#loaded;
    if (!(await this.#storage.isBehind())) return;
    this.#core = null;
    await this.#storage.load();
  }

  /**
   * @param {string} method
   * @param {string} path
   * @param {Blob | string} [body]
   */
  async request(method, path, body = "") {
    if (!this.#core || path.startsWith("/api/")) await this.#catchUp();
    const core = (this.#core ??= await this.#startCore());
    if (this.#folder?.hasFiles && startsAnother(path, body)) throw new Refusal("close_first", this.#folder.handle.name);
    const sent = new Blob([body]);
    if (sent.size > core.uploadLimit) throw new Refusal("too_large", String(core.uploadLimit / 2 ** 20));
    const bytes = await sent.arrayBuffer().catch(() => Promise.reject(new Refusal("unreadable")));
    this.#core = null;
    if (this.#folder && LOOKS_AT_DISK.test(path)) core.putFiles(await this.#folder.read(core.uploadLimit));
    const reply = core.answer(method, decodeURIComponent(path.split("?")[0]), new Uint8Array(bytes));
    await this.#keep(core.takeChanges());
    this.#core = core;
    return reply;
  }

  /** @param {FileSystemDirectoryHandle} handle */
  async #know(handle) {
    const { folders } = this.#storage.places;
    for (const known of folders) {
      if (await known.handle.isSameEntry(handle)) return Object.assign(known, { handle });
    }
    folders.push({ id: randomWord(), handle });
    return folders[folders.length - 1];
  }

  /**
   * Unsaved work on the project before stays in storage, for when that is opened again.
   * @param {?FileSystemDirectoryHandle} handle Null for the browser's own project.
   */
  async openFolder(handle) {
    await this.#catchUp();
    const { places } = this.#storage;
    const before = places.open;
    places.open = handle && (await this.#know(handle)).id;
    this.#core = null;
    try {
      this.#core = await this.#startCore();
    } catch (error) {
      places.open = before;
      throw error;
    }
    await this.#storage.commit(new Map());
  }

  /**
   * @param {string} method
   * @param {string} path
   * @param {unknown} [body]
   */
  async #ask(method, path, body) {
    const reply = await this.request(method, path, JSON.stringify(body));
    const answer = JSON.parse(new TextDecoder().decode(reply.body));
    if (reply.status !== 200) throw new Refusal("refused", answer.error);
    return answer;
  }

  /**
   * Saves the browser's own project, moves it to a folder in which it replaces nothing, and goes on there.
   * @param {FileSystemDirectoryHandle} handle
   */
  async saveToFolder(handle) {
    const { revision } = await this.#ask("GET", "/api/state");
    await this.#ask("POST", "/api/save", { revision });
    const folder = new Folder(await this.#know(handle));
    /** @type {Changes} */
    const copies = new Map();
    for (const [path, contents] of this.#storage.files) {
      if (!path.startsWith(`${OWN_PROJECT}/`)) continue;
      const copy = folder.root + path.slice(OWN_PROJECT.length);
      if (await folder.has(copy)) throw new Refusal("folder_taken", path.slice(OWN_PROJECT.length + 1));
      copies.set(copy, contents);
    }
    await folder.write(copies);
    await this.#emptyOwnProject();
    await this.openFolder(handle);
  }

  /** A copy that stayed behind would soon be outdated, and give the folder's characters to other emoji. */
  async #emptyOwnProject() {
    for (const path of ["/api/new", "/api/save"]) {
      const { revision } = await this.#ask("GET", "/api/state");
      await this.#ask("POST", path, { revision });
    }
    const isLeftOver = (/** @type {string} */ path) =>
      path.startsWith(`${OWN_PROJECT}/`) && path !== `${OWN_PROJECT}/manifest.yml`;
    await this.#keep(new Map([...this.#storage.files.keys()].filter(isLeftOver).map((path) => [path, null])));
  }

  /** @param {[string, Uint8Array<ArrayBuffer>][]} files To be the browser's own project, with no unsaved work. */
  async replaceProject(files) {
    await this.#catchUp();
    /** @type {Changes} */
    const changes = new Map([...this.#storage.files.keys()].map((path) => [path, null]));
    for (const [path, contents] of files) changes.set(`${OWN_PROJECT}/${path}`, contents);
    this.#storage.places.open = this.#core = null;
    await this.#storage.commit(changes);
  }
}
