// The page's end of the worker. packaging/portable/make_page.py puts the worker's script and the core in the page.
import { recall, remember } from "../common/memory.js";
import { Refusal } from "./types.js";

/** @typedef {import("../studio/requests.js").Watch} Watch */
/** @typedef {{resolve: (result: any) => void, reject: (error: Refusal) => void, message: object, watch?: Watch}} Call */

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
      if (progress) return call?.watch?.onProgress(progress[0], progress[1]);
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
   * @param {Watch} [watch]
   * @returns {Promise<any>}
   */
  call(name, values, watch) {
    return new Promise((resolve, reject) => {
      const id = ++this.#count;
      const message = { id, name, values };
      this.#calls.set(id, { resolve, reject, message, watch });
      watch?.signal?.addEventListener("abort", () => this.#cancel(id));
      (this.#worker ??= this.#start()).postMessage(message);
    });
  }

  /**
   * A busy worker hears no message, so it is ended. Another starts from what is in storage, with the calls that
   * were waiting.
   * @param {number} id
   */
  #cancel(id) {
    const call = this.#calls.get(id);
    if (!call) return;
    this.#worker?.terminate();
    this.#worker = this.#start();
    this.#calls.delete(id);
    for (const { message } of this.#calls.values()) this.#worker.postMessage(message);
    call.reject(new Refusal("cancelled"));
  }
}
