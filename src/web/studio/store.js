// The page's copy of the program's state. Changes go one at a time, so answers come in their order.
import { say } from "../common/language.js";
import { isRefusal, Refusal, request } from "./requests.js";

/** @typedef {import("./types.js").Part} Part */
/** @typedef {import("./types.js").State} State */
/** @typedef {{run: string, typing: boolean}} Run A run of typing, and whether it goes on. */
/** @typedef {{ids: string[], changes: import("./types.js").Changes} & Partial<Run>} Edit */
/**
 * @typedef {object} Listeners
 * @property {() => void} change
 * @property {(reply: State, action: string) => void} reply `action` is the last word of the request.
 * @property {(error: Error) => void} failure
 * @property {(work: ?import("./progress.js").Work) => void} progress
 */

/** These write nothing to a folder of the user's, so they can be given up at any moment. */
const CANCELLABLE = ["add", "edit", "read", "remove", "add-state", "undo", "redo", "demo"];

export class Store {
  /** @type {Map<string, Part>} In the manifest's order. A part that changes becomes a new object. */
  parts = new Map();
  /** Goes up when anything but the user's typing changes the project, or the typing does not arrive. */
  refills = 0;
  /** @type {?import("./types.js").Problem[]} If what is being typed has changed nothing: what is wrong with it. */
  held = null;
  /** @type {?State} */
  #state = null;
  /** @type {Edit[]} Not yet answered. */
  #edits = [];
  /** @type {?Edit} The last job, while that is an edit which has not left. */
  #unsent = null;
  /** The run and the text that were last sent while typing. The end of that run has nothing to add. */
  #lastTyped = "";
  #queue = Promise.resolve();
  #waiting = 0;
  /** Goes up when the project turns out not to be what the page showed. */
  #surprises = 0;
  /** Of the job in hand. */
  #canceller = new AbortController();
  #on;

  /** @param {Listeners} listeners */
  constructor(listeners) {
    this.#on = listeners;
  }

  get busy() {
    return this.#waiting > 0;
  }

  get revision() {
    return this.#state?.revision;
  }

  /** Call it only once the first state has come. */
  get project() {
    return /** @type {State} */ (this.#state).project;
  }

  /**
   * A part with the edits that are still on their way laid over it.
   * @param {Part} part
   * @returns {Part}
   */
  edited(part) {
    const edits = this.#edits.filter((edit) => edit.ids.includes(part.id));
    if (!edits.length) return part;
    const settings = { ...part.settings };
    for (const [key, value] of edits.flatMap((edit) => Object.entries(edit.changes))) {
      const items = Array.isArray(value) ? value : undefined;
      settings[key] = value && value !== true ? { text: [value].flat().join(", "), items, from: "own" } : undefined;
    }
    return { ...part, settings };
  }

  /**
   * Runs a job after those before it, and reports its failure. A job that was meant for what the page
   * showed before a surprise is not run.
   * @param {() => Promise<unknown>} job
   * @param {() => void} [cleanUp] Runs in any case.
   */
  run(job, cleanUp) {
    const surprises = this.#surprises;
    this.#unsent = null;
    this.#waiting++;
    this.#queue = this.#queue
      .then(() => {
        this.#canceller = new AbortController();
        return surprises === this.#surprises ? job() : Promise.reject(new Refusal("behind", say("stale")));
      })
      .catch((error) => this.#fail(error))
      .then(() => {
        cleanUp?.();
        this.#waiting--;
        this.#on.progress(null);
        this.#on.change();
      })
      .catch(reportError);
    this.#on.change();
    return this.#queue;
  }

  /** Gives up the job in hand, if it is at a step that allows it. */
  cancel() {
    this.#canceller.abort(new Refusal("cancelled", say("cancelled")));
    this.#on.progress({ what: "cancel" });
  }

  /**
   * Within a job: says what it does next.
   * @param {string} what
   * @param {{subject?: string, mayCancel?: boolean}} more
   * @returns {import("./requests.js").Watch} For that step.
   */
  tell(what, { subject, mayCancel } = {}) {
    const { signal } = this.#canceller;
    if (mayCancel) signal.throwIfAborted();
    const onProgress = (done = 0, total = 0) =>
      void (signal.aborted || this.#on.progress({ what, subject, mayCancel, done, total }));
    onProgress();
    return { onProgress, signal: mayCancel ? signal : undefined };
  }

  /**
   * Within a job: a request that changes the project.
   * @param {string} action
   * @param {object} body
   * @returns {Promise<State>}
   */
  async post(action, body = {}) {
    const watch = this.tell(action, { mayCancel: CANCELLABLE.includes(action) });
    const sent = request(`/api/${action}`, { ...body, revision: this.revision }, watch);
    // The job may now ask the user something.
    const response = await sent.finally(() => this.#on.progress(null));
    const reply = await response.json();
    if (action !== "edit") this.refills++;
    this.held = reply.held ?? null;
    this.#take(reply, action);
    return reply;
  }

  /**
   * One change of the project, as a job of its own.
   * @param {string} action
   * @param {object} [body]
   */
  ask(action, body) {
    return this.run(() => this.post(action, body));
  }

  /**
   * What is typed while the program works is sent as one edit.
   * @param {string[]} ids
   * @param {import("./types.js").Changes} changes
   * @param {Run} [run]
   */
  edit(ids, changes, run) {
    const edit = { ids, changes, ...run };
    if (run && this.#unsent?.run === run.run && this.#unsent.typing) {
      Object.assign(this.#unsent, edit);
      return;
    }
    this.#edits.push(edit);
    const send = async () => {
      if (this.#unsent === edit) this.#unsent = null;
      const isMade = !edit.typing && !this.held && this.#lastTyped === JSON.stringify([edit.run, edit.changes]);
      this.#lastTyped = edit.typing ? JSON.stringify([edit.run, edit.changes]) : "";
      if (!isMade) await this.post("edit", edit);
    };
    this.run(send, () => {
      if (this.#unsent === edit) this.#unsent = null;
      this.#edits.shift();
    });
    this.#unsent = edit;
  }

  /**
   * Within a job: catches up with other tabs and the disk.
   * @param {boolean} whole
   */
  async catchUp(whole = false) {
    const reply = await this.#getState(whole || !this.revision);
    if (reply.revision !== this.revision) {
      this.#surprises++;
      this.held = null;
      this.refills++;
    }
    this.#take(reply);
  }

  /** Within a job: takes up what this page's last request changed, where its reply could not say. */
  async follow() {
    this.#take(await this.#getState(false));
  }

  /**
   * @param {boolean} whole
   * @returns {Promise<State>}
   */
  async #getState(whole) {
    const path = whole ? "/api/state" : `/api/state/${encodeURIComponent(this.revision ?? "")}`;
    return (await request(path, undefined, this.tell("state"))).json();
  }

  /** @param {State} reply */
  #take(reply, action = "state") {
    this.#state = reply;
    for (const part of reply.parts) this.parts.set(part.id, part);
    const order = reply.order ?? (reply.whole ? reply.parts.map((part) => part.id) : null);
    if (order) this.parts = new Map(order.map((id) => [id, /** @type {Part} */ (this.parts.get(id))]));
    this.#on.reply(reply, action);
  }

  /** @param {Error} error */
  async #fail(error) {
    this.refills++;
    this.held = null;
    const isStale = isRefusal(error, "stale");
    if (isStale || isRefusal(error, "conflict") || isRefusal(error, "cancelled")) await this.catchUp(true).catch(this.#on.failure);
    this.#on.failure(isStale ? new Refusal("behind", say("stale")) : error);
  }
}

/** @param {Part} part */
export function isFaulty(part) {
  return part.problems.some((problem) => problem.error);
}
