// The page's end of the worker. packaging/portable/make_page.py puts the worker's script and the core in the page.
import { recall, remember } from "../common/memory.js";
import { Refusal } from "./types.js";

/** @typedef {(done: number, total: number) => void} OnProgress */
/** @typedef {{resolve: (result: any) => void, reject: (error: Refusal) => void, onProgress?: OnProgress}} Call */

/** @param {string} id */
export const embedded = (id) => document.getElementById(id)?.textContent ?? "";

export class Link {
  /** @type {(status: import("./types.js").Status) => void} */
  onStatus = () => {};
  /** @type {?Worker} */
  #worker = null;
  /** @type {Map<number, Call>} */
  #calls = new Map();
  #count = 0;

  #start() {
    const script = new Blob([embedded("packgen-worker")], { type: "text/javascript" });
    const worker = new Worker(URL.createObjectURL(script));
    worker.postMessage({ packed: embedded("packgen-core"), project: recall("sessionStorage", "project") });
    worker.onmessage = ({ data: { id, progress, result, failure, status } }) => {
      const call = this.#calls.get(id);
      if (progress) return call?.onProgress?.(progress[0], progress[1]);
      this.#calls.delete(id);
      // After a reload the tab is on the same project, whatever other tabs have opened.
      if (status.id) remember("sessionStorage", "project", status.id);
      this.onStatus(status);
      if (failure) call?.reject(new Refusal(failure.code, failure.detail));
      else call?.resolve(result);
    };
    // The next call starts another worker, from what is in storage.
    worker.onerror = ({ type }) => {
      worker.terminate();
      this.#worker = null;
      for (const call of this.#calls.values()) call.reject(new Refusal("crashed", type));
      this.#calls.clear();
    };
    return worker;
  }

  /**
   * Calls a method of Session, and rejects with a Refusal.
   * @param {Exclude<keyof import("./session.js").Session, "status">} name
   * @param {unknown[]} values
   * @param {OnProgress} [onProgress]
   * @returns {Promise<any>}
   */
  call(name, values, onProgress) {
    return new Promise((resolve, reject) => {
      const id = ++this.#count;
      this.#calls.set(id, { resolve, reject, onProgress });
      (this.#worker ??= this.#start()).postMessage({ id, name, values });
    });
  }
}
