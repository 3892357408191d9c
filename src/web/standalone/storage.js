// The browser's storage: two tables of IndexedDB, "files" and "facts". Where the browser gives none, they read as
// empty and every write fails.

/** @typedef {"files" | "facts"} Table */
/** @typedef {Record<Table, IDBObjectStore>} Tables */

export const randomWord = () =>
  [...crypto.getRandomValues(new Uint32Array(2))].map((number) => number.toString(36)).join("");

/** @param {string} folder Keys are paths. This gives all that lie within one; "0" is the character after "/". */
export const within = (folder) => IDBKeyRange.bound(`${folder}/`, `${folder}0`, false, true);

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

async function openDatabase() {
  // A higher number would have to wait until every tab of an older page is closed.
  const request = indexedDB.open("packgen", 1);
  request.onupgradeneeded = () => ["files", "facts"].forEach((name) => request.result.createObjectStore(name));
  return resultOf(request);
}

export class Storage {
  /** @type {?IDBDatabase} */
  #database = null;
  /** False once the browser has been found to give no storage. */
  exists = true;

  /**
   * @param {Table[]} tables
   * @param {IDBTransactionMode} mode
   */
  async #begin(tables, mode = "readonly") {
    if (!this.#database) {
      this.#database = await openDatabase().catch(() => null);
      // The browser closes it when its data are cleared.
      this.#database?.addEventListener("close", () => (this.#database = null));
      this.exists = this.#database !== null;
    }
    return this.#database?.transaction(tables, mode);
  }

  /** @param {string} key */
  async fact(key) {
    const reading = await this.#begin(["facts"]);
    return reading && resultOf(reading.objectStore("facts").get(key));
  }

  /**
   * @param {Table} table
   * @param {string} folder
   * @returns {Promise<Map<string, any>>} By the rest of each key, which starts with "/".
   */
  async read(table, folder) {
    const store = (await this.#begin([table]))?.objectStore(table);
    if (!store) return new Map();
    const range = within(folder);
    const [keys, values] = await Promise.all([resultOf(store.getAllKeys(range)), resultOf(store.getAll(range))]);
    return new Map(keys.map((key, index) => [String(key).slice(folder.length), values[index]]));
  }

  /**
   * Makes all of the changes or none.
   * @param {(tables: Tables) => void} change
   * @param {{fact: string, holds: (value: any) => boolean}} [condition] If it does not hold, the result is "behind".
   * @returns {Promise<"written" | "behind" | "failed">}
   */
  async write(change, condition) {
    const writing = await this.#begin(["files", "facts"], "readwrite").catch(() => null);
    if (!writing) return "failed";
    const tables = { files: writing.objectStore("files"), facts: writing.objectStore("facts") };
    /** @type {Promise<"written" | "failed">} */
    const ended = new Promise((resolve) => {
      writing.oncomplete = () => resolve("written");
      writing.onabort = () => resolve("failed");
    });
    try {
      if (condition && !condition.holds(await resultOf(tables.facts.get(condition.fact)))) return "behind";
      change(tables);
    } catch {
      if (!writing.error) writing.abort();
    }
    return ended;
  }
}
