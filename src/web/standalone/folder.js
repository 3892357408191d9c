/// <reference lib="dom.asynciterable" />
// A real folder, which the core sees as a copy in its memory.
import { PROJECT_FOLDER, Refusal } from "./types.js";

/** @typedef {import("./types.js").Changes} Changes */

const MOST_FILES = 20_000;
const MOST_BYTES = 512 * 2 ** 20;
const PASSED_OVER = [".git", "node_modules"];

/** @param {File} file */
const stampOf = (file) => `${file.size} ${file.lastModified}`;

/** @param {string} path */
const labelOf = (path) => path.slice(PROJECT_FOLDER.length + 1);

/** A manifest goes last, so that a save which fails half way leaves none that names a missing picture. */
const rank = (/** @type {string} */ path) => Number(/\.ya?ml$/i.test(path));

export class Folder {
  /** @type {string[]} */
  tooLarge = [];
  /** @type {Map<string, string>} Of each file as the core has it. */
  #stamps = new Map();

  /** @param {FileSystemDirectoryHandle} handle */
  constructor(handle) {
    this.handle = handle;
  }

  /** @param {FileSystemDirectoryHandle} handle */
  static async open(handle) {
    // Only Chromium asks, and it alone has this.
    const permission = (await Object(handle).queryPermission?.({ mode: "readwrite" })) ?? "granted";
    if (permission !== "granted") throw new Refusal("needs_permission", handle.name);
    return new Folder(handle);
  }

  /** Of what lies directly in it. */
  async names() {
    const names = [];
    for await (const name of this.handle.keys()) names.push(name);
    return names;
  }

  /**
   * @param {FileSystemDirectoryHandle} folder
   * @param {string} path
   * @param {Map<string, File>} found
   */
  async #list(folder, path, found) {
    for await (const [name, entry] of folder.entries()) {
      if (found.size >= MOST_FILES) throw new Refusal("folder_too_large");
      if (PASSED_OVER.includes(name)) continue;
      if (entry instanceof FileSystemDirectoryHandle) await this.#list(entry, `${path}/${name}`, found);
      else found.set(`${path}/${name}`, await /** @type {FileSystemFileHandle} */ (entry).getFile());
    }
    return found;
  }

  /**
   * What has changed on disk since the last call.
   * @param {number} limit On one file's size.
   */
  async read(limit) {
    /** @type {Changes} */
    const changes = new Map();
    try {
      const all = [...(await this.#list(this.handle, PROJECT_FOLDER, new Map()))];
      const files = new Map(all.filter(([, file]) => file.size <= limit));
      this.tooLarge = all.filter(([, file]) => file.size > limit).map(([, file]) => file.name);
      if ([...files.values()].reduce((sum, file) => sum + file.size, 0) > MOST_BYTES) throw new Refusal("folder_too_large");
      for (const path of this.#stamps.keys()) if (!files.has(path)) changes.set(path, null);
      for (const [path, file] of files) {
        if (this.#stamps.get(path) !== stampOf(file)) changes.set(path, new Uint8Array(await file.arrayBuffer()));
      }
      this.#stamps = new Map([...files].map(([path, file]) => [path, stampOf(file)]));
    } catch (error) {
      throw error instanceof Refusal ? error : new Refusal("folder_unreadable", this.handle.name);
    }
    return changes;
  }

  /**
   * @param {string} path
   * @param {boolean} create
   * @returns {Promise<[FileSystemDirectoryHandle, string]>} The folder that holds it, and its name.
   */
  async #find(path, create) {
    const names = labelOf(path).split("/");
    let folder = this.handle;
    for (const name of names.slice(0, -1)) folder = await folder.getDirectoryHandle(name, { create });
    return [folder, names[names.length - 1]];
  }

  /**
   * @param {string} path
   * @param {Uint8Array} contents
   */
  async #hasOther(path, contents) {
    const found = this.#find(path, false).then(([folder, name]) => folder.getFileHandle(name));
    const file = await found.then((handle) => handle.getFile(), () => null);
    if (!file) return false;
    if (file.size !== contents.length) return true;
    return new Uint8Array(await file.arrayBuffer()).some((byte, index) => byte !== contents[index]);
  }

  /**
   * The browser replaces each file in one step, when it is closed.
   * @param {string} path
   * @param {Uint8Array<ArrayBuffer>} contents
   */
  async #replace(path, contents) {
    const [folder, name] = await this.#find(path, true);
    const file = await folder.getFileHandle(name, { create: true });
    const stream = await file.createWritable();
    await stream.write(contents);
    await stream.close();
    this.#stamps.set(path, stampOf(await file.getFile()));
  }

  /**
   * Writes a project's files, unless one would replace another. Those of a try that failed half way may be there.
   * @param {Changes} files
   */
  async fill(files) {
    for (const [path, contents] of files) {
      if (await this.#hasOther(path, contents ?? new Uint8Array())) throw new Refusal("folder_taken", labelOf(path));
    }
    await this.write(files);
  }

  /** @param {Changes} changes Of files within PROJECT_FOLDER. */
  async write(changes) {
    for (const [path, contents] of [...changes].sort(([a], [b]) => rank(a) - rank(b))) {
      try {
        if (contents) await this.#replace(path, contents);
        else if (this.#stamps.delete(path)) await this.#find(path, false).then(([folder, name]) => folder.removeEntry(name));
      } catch {
        throw new Refusal("folder_unwritable", labelOf(path));
      }
    }
  }
}
