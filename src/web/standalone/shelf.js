// The projects that the browser holds. Each is a small disk of its own, and two tabs on two projects never meet.
//
//   files  /projects/ID/PATH   a file as that project's core sees it
//   facts  /entries/ID         its Entry
//          /locks/ID           its lock file. This outlasts the project, as a backup of it may come back
//          last                the id of the project that a new tab opens
import { randomWord, within } from "./storage.js";
import { isCached } from "./types.js";

/** @typedef {import("./types.js").Changes} Changes */
/** @typedef {import("./types.js").Entry} Entry */

export const FORMAT = 1;

/** A project with all its files in memory, so that work goes on where the browser stores nothing. */
export class Project {
  /** @type {Changes} What the storage does not have yet. */
  unwritten = new Map();
  /** @type {string | undefined} The lock file, if the storage does not have it yet. */
  unwrittenLock;

  /**
   * @param {Entry} entry
   * @param {import("./types.js").Files} files
   */
  constructor(entry = { id: randomWord(), format: FORMAT }, files = new Map()) {
    this.entry = entry;
    this.files = files;
  }

  /** @param {Changes} changes */
  change(changes) {
    for (const [path, contents] of changes) {
      if (contents) this.files.set(path, contents);
      else this.files.delete(path);
      this.unwritten.set(path, contents);
    }
  }
}

export class Shelf {
  /** @type {Map<string, Project>} Those that the storage has refused, by id. */
  unstored = new Map();
  #storage;

  /** @param {import("./storage.js").Storage} storage */
  constructor(storage) {
    this.#storage = storage;
  }

  /** @returns {Promise<Entry[]>} The one that changed last comes first. */
  async list() {
    const stored = [...(await this.#storage.read("facts", "/entries")).values()];
    const all = [...stored, ...[...this.unstored.values()].map(({ entry }) => entry)];
    const entries = [...new Map(all.map((entry) => [entry.id, entry])).values()];
    return entries.sort((a, b) => (b.changedAt ?? 0) - (a.changedAt ?? 0));
  }

  /**
   * One that the browser does not hold is empty.
   * @param {string} id
   */
  async take(id) {
    const unstored = this.unstored.get(id);
    if (unstored) return unstored;
    // The entry is read first, so files that are newer than it make the project behind, and never the reverse.
    const entry = (await this.#storage.fact(`/entries/${id}`)) ?? { id, format: FORMAT };
    return new Project(entry, await this.#storage.read("files", `/projects/${id}`));
  }

  /** @returns {Promise<string>} */
  async lastId() {
    const last = await this.#storage.fact("last");
    const entries = (await this.list()).filter(({ isArchive }) => !isArchive);
    return (entries.find(({ id }) => id === last) ?? entries[0])?.id ?? randomWord();
  }

  /** @param {string} id */
  async noteOpened(id) {
    await this.#storage.write(({ facts }) => facts.put(id, "last"));
  }

  /**
   * Whether another tab has changed or deleted it. Work that could not be stored is never given up for that.
   * @param {Project} project
   */
  async isBehind(project) {
    const { id, version } = project.entry;
    if (this.unstored.has(id) || (await this.#storage.fact(`/entries/${id}`))?.version === version) return false;
    if (await this.#storage.fact("last")) return true;
    // No tab removes that fact, so the browser has lost everything, and this tab has the only copy.
    this.#markAsUnstored(project, id);
    this.unstored.set(id, project);
    return false;
  }

  /**
   * @param {Project} project
   * @param {string} id Under which all of it is to be stored.
   */
  #markAsUnstored(project, id) {
    project.entry = { ...project.entry, id, version: undefined };
    project.unwritten = new Map(project.files);
  }

  /** @returns {Promise<Map<string, string>>} The lock file of every project that has been here, by its id. */
  async locks() {
    const stored = await this.#storage.read("facts", "/locks");
    const locks = new Map([...stored].map(([key, text]) => [key.slice(1), text]));
    for (const [id, { unwrittenLock }] of this.unstored) if (unwrittenLock) locks.set(id, unwrittenLock);
    return locks;
  }

  /**
   * Stores what is unwritten, or else keeps it for the next try. False if another tab came first: take the project
   * again.
   * @param {Project} project
   */
  async store(project) {
    const result = await this.#write(project);
    if (result === "behind") return this.unstored.has(project.entry.id) && this.#storeAsCopy(project);
    if (result === "failed") this.unstored.set(project.entry.id, project);
    return true;
  }

  /**
   * Two tabs have gone on with one project while the storage was full. Neither loses its work.
   * @param {Project} project
   * @returns {Promise<boolean>}
   */
  #storeAsCopy(project) {
    this.unstored.delete(project.entry.id);
    this.#markAsUnstored(project, randomWord());
    return this.store(project);
  }

  /** @param {Project} project */
  async #write(project) {
    const { id, version } = project.entry;
    // Opening a project may convert sheets, which is no news for another tab.
    const isNews = !version || !project.unwritten.size || ![...project.unwritten.keys()].every(isCached);
    const entry = { ...project.entry, version: isNews ? randomWord() : version };
    const result = await this.#storage.write(
      ({ files, facts }) => {
        for (const [path, contents] of project.unwritten) {
          if (contents) files.put(contents, `/projects/${id}${path}`);
          else files.delete(`/projects/${id}${path}`);
        }
        if (project.unwrittenLock) facts.put(project.unwrittenLock, `/locks/${id}`);
        facts.put(entry, `/entries/${id}`);
        if (!entry.isArchive) facts.put(id, "last");
      },
      { fact: `/entries/${id}`, holds: (stored) => stored?.version === version },
    );
    if (result === "written") {
      Object.assign(project, { entry, unwritten: new Map(), unwrittenLock: undefined });
      this.unstored.delete(id);
    }
    return result;
  }

  /** Tries again, as there may be room by now. */
  async storeTheRest() {
    for (const project of [...this.unstored.values()]) await this.store(project);
  }

  /**
   * False if the browser refuses.
   * @param {string} id
   */
  async remove(id) {
    const result = await this.#storage.write(({ files, facts }) => {
      files.delete(within(`/projects/${id}`));
      facts.delete(`/entries/${id}`);
    });
    if (result === "failed" && this.#storage.exists) return false;
    this.unstored.delete(id);
    await this.storeTheRest();
    return true;
  }
}
