// What one tab has open: a project of the shelf, its core, and its real folder if it has one. Files change only
// once a request has ended well, so after any failure a new core starts from the project as it was.
import { Core } from "./core.js";
import { moveEarlierProjects } from "./earlier.js";
import { Folder } from "./folder.js";
import { FORMAT, Project, Shelf } from "./shelf.js";
import { Storage, randomWord } from "./storage.js";
import { ARCHIVE, isCached, isInProject, PROJECT_FOLDER, Refusal, WORK_FOLDER } from "./types.js";

/** @typedef {import("./types.js").Changes} Changes */
/** @typedef {import("./types.js").Reply} Reply */

const LOOKS_AT_DISK = /^\/api\/(state|manifest|demo|add|save|resolve|revert|check|build|deliver|download)\b/;
const UPLOAD = new RegExp(`^${WORK_FOLDER}/[^/]+/uploads/`);

/** @param {Reply} reply */
const textOf = (reply) => new TextDecoder().decode(reply.body);
/** @param {unknown} value */
const bytesOf = (value) => new TextEncoder().encode(JSON.stringify(value));

/**
 * @param {Core} core
 * @param {string} path
 * @param {object} [body] Makes it a POST.
 */
function ask(core, path, body) {
  const reply = core.answer(body ? "POST" : "GET", path, body ? bytesOf(body) : new Uint8Array());
  const answer = JSON.parse(textOf(reply));
  if (reply.status !== 200) throw new Refusal("refused", answer.error);
  return answer;
}

export class Session {
  #storage = new Storage();
  #shelf = new Shelf(this.#storage);
  /** @type {?Project} Null until it has been read from the shelf, and whenever it must be read again. */
  #project = null;
  /** @type {?Core} */
  #core = null;
  /** @type {?Folder} */
  #folder = null;
  /** @type {?Refusal} Why the project is not open. The core then has an empty one, of which nothing is kept. */
  #obstacle = null;
  /** @type {Changes} The files of a drop, which are not stored until the project takes them. */
  #uploads = new Map();
  /** @type {Map<string, string>} The lock file of each project, as the core has been told it. */
  #locks = new Map();
  #hasLookedForEarlier = false;
  #id;
  #module;
  #progress;

  /**
   * @param {Promise<WebAssembly.Module>} module
   * @param {?string} id Of the project that the tab was on; null for a new tab.
   * @param {(done: number, total: number) => void} progress
   */
  constructor(module, id, progress) {
    this.#module = module;
    this.#id = id;
    this.#progress = progress;
  }

  /** @returns {import("./types.js").Status} */
  get status() {
    const { unstored } = this.#shelf;
    const isUnstored = unstored.has(this.#id ?? "");
    return {
      id: this.#id,
      entry: this.#project?.entry ?? null,
      obstacle: this.#obstacle && { code: this.#obstacle.code, detail: this.#obstacle.detail },
      stored: this.#storage.exists && !isUnstored,
      othersStored: unstored.size === Number(isUnstored),
      tooLarge: this.#folder?.tooLarge ?? [],
    };
  }

  async #newCore() {
    return Core.start(await this.#module, this.#progress);
  }

  /** The tab's project, with what another tab has done to it. A new core refuses this page's old revision. */
  async #latest() {
    if (!this.#hasLookedForEarlier) {
      const earlier = await moveEarlierProjects(this.#storage, this.#shelf, () => this.#newCore());
      this.#hasLookedForEarlier = true;
      if (earlier && (await this.#shelf.list()).some(({ id }) => id === earlier)) this.#id = earlier;
    }
    if (this.#project && !(await this.#shelf.isBehind(this.#project))) return this.#project;
    this.#core = null;
    this.#id ??= await this.#shelf.lastId();
    return (this.#project = await this.#shelf.take(this.#id));
  }

  /**
   * Changes nothing if it fails.
   * @param {Project} project
   */
  async #open(project) {
    const { id, format, folder: handle } = project.entry;
    if (format > FORMAT) throw new Refusal("too_new");
    const folder = handle ? await Folder.open(handle) : null;
    const core = await this.#newCore();
    core.putFiles(project.files);
    if (folder) core.putFiles(await folder.read(core.uploadLimit));
    core.open(!folder, randomWord());
    project.change(core.takeChanges());
    core.putFiles(this.#uploads);
    [this.#id, this.#project, this.#core, this.#folder, this.#obstacle] = [id, project, core, folder, null];
    this.#locks.clear();
    return core;
  }

  /**
   * A project that cannot be opened stays the tab's project, so that no other takes its place unasked.
   * @param {Project} project
   */
  async #openOrWait(project) {
    const waiting = this.#obstacle && this.#core;
    try {
      return await this.#open(project);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const core = waiting ?? (await this.#newCore());
      if (!waiting) core.open(true, randomWord());
      [this.#core, this.#folder, this.#obstacle] = [core, null, error];
      return core;
    }
  }

  /**
   * A core that is up to date with other tabs and, if the request needs that, with the folder.
   * @param {string} path
   */
  async #coreFor(path) {
    if (this.#core && !path.startsWith("/api/")) return this.#core;
    const project = await this.#latest();
    const [core, looks] = [this.#core, LOOKS_AT_DISK.test(path)];
    if (!core || (this.#obstacle && looks)) return this.#openOrWait(project);
    const changes = this.#folder && looks ? await this.#folder.read(core.uploadLimit).catch(() => null) : new Map();
    if (!changes) return this.#openOrWait(project);
    this.#core = null;
    core.putFiles(changes);
    return core;
  }

  /**
   * Tells the core of the characters that other projects have used, as one may be a copy of this one.
   * @param {Core} core
   */
  async #tellOfRelatives(core) {
    for (const [id, lock] of await this.#shelf.locks()) {
      const isNews = id !== this.#id && lock !== this.#locks.get(id);
      if (isNews) core.answer("POST", "/api/relative", new TextEncoder().encode(lock));
      this.#locks.set(id, lock);
    }
  }

  /**
   * Writes what the core has changed to the folder and the shelf.
   * @param {Core} core
   * @param {string} method
   * @param {string} path Of the request.
   */
  async #keep(core, method, path) {
    const project = /** @type {Project} */ (this.#project);
    const [inFolder, inBrowser] = [new Map(), new Map()];
    for (const [file, contents] of core.takeChanges()) {
      if (!UPLOAD.test(file)) (this.#folder && isInProject(file) ? inFolder : inBrowser).set(file, contents);
      else if (contents) this.#uploads.set(file, contents);
      else this.#uploads.delete(file);
    }
    const isState = path.startsWith("/api/state");
    if (!inFolder.size && !inBrowser.size && !isState) return;
    const before = JSON.stringify(project.entry.outline);
    const outline = ask(core, "/api/outline");
    // A key stroke cannot change the lock file.
    const lock = path === "/api/edit" ? "" : textOf(core.answer("GET", "/api/lock", new Uint8Array()));
    await this.#folder?.write(inFolder);
    project.change(inBrowser);
    project.entry.outline = outline;
    if (lock && lock !== this.#locks.get(project.entry.id)) {
      project.unwrittenLock = lock;
      // It may now have relatives that it had not.
      this.#locks = new Map([[project.entry.id, lock]]);
    }
    const hasWork = inFolder.size > 0 || ![...inBrowser.keys()].every(isCached);
    if (hasWork && (method === "POST" || !project.entry.changedAt)) project.entry.changedAt = Date.now();
    // A project in which nothing has been done is not worth a place in the list.
    if (!project.entry.version && !project.entry.changedAt) return;
    if (project.unwritten.size || project.unwrittenLock || hasWork || JSON.stringify(outline) !== before) {
      await this.#store(project);
    }
    if (isState) await this.#shelf.storeTheRest();
    this.#id = project.entry.id;
  }

  /** @param {Project} project */
  async #store(project) {
    if (await this.#shelf.store(project)) return;
    this.#project = this.#core = null;
    throw new Refusal("stale");
  }

  /**
   * @param {string} method
   * @param {string} path
   * @param {Uint8Array} body
   */
  async #answer(method, path, body) {
    const core = await this.#coreFor(path);
    const obstacle = this.#obstacle;
    if (obstacle && method === "POST") throw new Refusal("not_open");
    this.#core = null;
    if (!obstacle && LOOKS_AT_DISK.test(path)) await this.#tellOfRelatives(core);
    const reply = core.answer(method, path, body);
    if (!obstacle) await this.#keep(core, method, path);
    this.#core = core;
    return reply;
  }

  /**
   * @param {string} method
   * @param {string} address
   * @param {Blob | string} [body]
   */
  async request(method, address, body = "") {
    const path = decodeURIComponent(address.split("?")[0]);
    const sent = new Blob([body]);
    const { uploadLimit } = this.#core ?? (await this.#coreFor(path));
    if (sent.size > uploadLimit) throw new Refusal("too_large", String(uploadLimit / 2 ** 20));
    const bytes = await sent.arrayBuffer().catch(() => Promise.reject(new Refusal("unreadable")));
    if (this.#obstacle && (path === "/api/new" || path === "/api/demo")) return this.#askAnother(path, {});
    const uploads = new Map(path === "/api/add" ? this.#uploads : []);
    const reply = await this.#answer(method, path, new Uint8Array(bytes));
    if (reply.status === 200 || JSON.parse(textOf(reply)).code !== "another_project") return reply;
    return this.#askAnother(path, JSON.parse(String(body)), uploads);
  }

  /**
   * Repeats in a new project a request that has no room in this one. If it fails there, the tab comes back.
   * @param {string} path
   * @param {object} body
   * @param {Changes} uploads
   */
  async #askAnother(path, body, uploads = new Map()) {
    const before = [this.#id, this.#project, this.#core, this.#folder, this.#obstacle];
    const goBack = () => {
      [this.#id, this.#project, this.#core, this.#folder, this.#obstacle] = Object(before);
      this.#uploads = new Map();
    };
    try {
      this.#uploads = uploads;
      const { revision } = ask(await this.#open(new Project()), "/api/state");
      const reply = await this.#answer("POST", path, bytesOf({ ...body, revision }));
      if (reply.status !== 200) return goBack(), reply;
      // The page knows nothing of this project, so it needs the whole state.
      const whole = await this.#answer("GET", "/api/state", new Uint8Array());
      return { ...reply, body: bytesOf({ ...JSON.parse(textOf(reply)), ...JSON.parse(textOf(whole)) }) };
    } catch (error) {
      goBack();
      throw error;
    }
  }

  async list() {
    await this.#latest();
    return this.#shelf.list();
  }

  /** @param {string} id */
  async openProject(id) {
    this.#id = id;
    this.#project = this.#core = this.#obstacle = null;
    this.#uploads = new Map();
    await this.#shelf.noteOpened(id);
  }

  /** @param {string} id A real folder itself is not touched. */
  async removeProject(id) {
    if (!(await this.#shelf.remove(id))) throw new Refusal("not_deleted");
    if (id === this.#id) await this.openProject(await this.#shelf.lastId());
  }

  /** @param {string} id Of an entry that `isArchive`. */
  async readArchive(id) {
    return (await this.#shelf.take(id)).files.get(ARCHIVE);
  }

  /** @param {FileSystemDirectoryHandle} handle */
  async #entryOf(handle) {
    for (const entry of await this.list()) if (await entry.folder?.isSameEntry(handle)) return entry;
    return null;
  }

  /**
   * Goes on with a project in a folder, unless that cannot be read.
   * @param {Project} project
   * @param {FileSystemDirectoryHandle} folder
   */
  async #openIn(project, folder) {
    const { entry } = project;
    project.entry = { ...entry, folder, changedAt: entry.changedAt ?? Date.now() };
    this.#uploads = new Map();
    try {
      await this.#open(project);
    } catch (error) {
      project.entry = entry;
      throw error;
    }
    await this.#store(project);
  }

  /** @param {FileSystemDirectoryHandle} handle */
  async openFolder(handle) {
    const known = await this.#entryOf(handle);
    await this.#openIn(known ? await this.#shelf.take(known.id) : new Project(), handle);
  }

  /**
   * Goes on with the project, and its unsaved work, in the place to which its folder was moved.
   * @param {FileSystemDirectoryHandle} handle
   */
  async findFolder(handle) {
    if (await this.#entryOf(handle)) return this.openFolder(handle);
    const project = await this.#latest();
    const names = await (await Folder.open(handle)).names();
    const isAsNew = !names.length && !(await this.#shelf.locks()).has(project.entry.id);
    if (!isAsNew && !names.includes("manifest.yml")) throw new Refusal("not_a_project", handle.name);
    return this.#openIn(project, handle);
  }

  /**
   * Saves the project in a folder in which it replaces nothing. The browser keeps no copy, only the undo.
   * @param {FileSystemDirectoryHandle} handle
   */
  async moveToFolder(handle) {
    const known = await this.#entryOf(handle);
    if (known && known.outline?.emoji !== 0) throw new Refusal("folder_known", handle.name);
    const core = await this.#coreFor("/api/save");
    const project = /** @type {Project} */ (this.#project);
    if (this.#obstacle || this.#folder) throw new Refusal("stale");
    // This core is given up, so the browser's project stays as it is until the folder has every file.
    this.#core = null;
    ask(core, "/api/save", { revision: ask(core, "/api/state").revision });
    const changes = core.takeChanges();
    const own = [...new Map([...project.files, ...changes])].filter(([path]) => isInProject(path));
    // What the save has replaced is in the draft, for undo.
    const saved = own.filter(([path, contents]) => contents && !path.startsWith(`${PROJECT_FOLDER}/.packgen/`));
    await (await Folder.open(handle)).fill(new Map(saved));
    for (const [path] of own) changes.set(path, null);
    project.change(changes);
    project.entry = { ...project.entry, folder: handle, changedAt: Date.now() };
    await this.#store(project);
    if (known) await this.#shelf.remove(known.id);
  }

  /** @param {[string, Uint8Array<ArrayBuffer>][]} files To be a new project in the browser, which is opened. */
  async addProject(files) {
    const project = new Project();
    project.change(new Map(files.map(([path, contents]) => [`${PROJECT_FOLDER}/${path}`, contents])));
    await this.#shelf.store(project);
    await this.openProject(project.entry.id);
  }
}
