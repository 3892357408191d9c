// Hands dropped files to the program, which decides what they are, and shows what it made of them.
import { button, formatBytes, make, withCode, worded } from "../common/dom.js";
import { say, sayIfKnown, sayMessage } from "../common/language.js";
import { showDialog } from "./dialogs.js";
import { isRefusal, Refusal, request } from "./requests.js";
import { decodeVideo } from "./video.js";

/** @typedef {import("./drops.js").Dropped} Dropped */
/** @typedef {import("./types.js").Added} Added */
/** @typedef {import("./types.js").LeftOut} LeftOut */

const MOST_NAMED = 3;

/**
 * Stills that could be frames get one line, as they can only be joined together.
 * @param {Added[]} added
 */
function gatherStills(added) {
  const stills = added.filter((one) => one.other === "frames");
  if (stills.length < 2) return added;
  const gathered = {
    ...stills[0],
    files: stills.flatMap((one) => one.files),
    ids: [...new Set(stills.flatMap((one) => one.ids))],
    notes: stills.flatMap((one) => one.notes),
  };
  return [gathered, ...added.filter((one) => one.other !== "frames")];
}

export class Intake {
  /** @type {Added[]} */
  #added = [];
  /** @type {LeftOut[]} */
  #leftOut = [];
  #list = make("ul", { role: "status" });
  #store;
  #limit;
  #onProgress;

  element = make(
    "section",
    { id: "taken", class: "card", hidden: true },
    make(
      "header",
      {},
      worded("h2", "taken"),
      button("dismiss", () => this.clear()),
    ),
    this.#list,
  );

  /**
   * @param {import("./store.js").Store} store
   * @param {number} limit Of one file, in bytes.
   * @param {(done: number, total: number) => void} onProgress
   */
  constructor(store, limit, onProgress) {
    this.#store = store;
    this.#limit = limit;
    this.#onProgress = onProgress;
  }

  /**
   * @param {Dropped[] | Promise<Dropped[]>} dropped
   * @param {{as?: string, id?: string}} reading As for /api/add.
   */
  take(dropped, reading = {}) {
    this.#store.run(async () => {
      const all = await dropped;
      const { files, refused } = await this.#upload(all);
      const reply = files.length ? await this.#add({ files, ...reading }) : null;
      this.#added = gatherStills(reply?.added ?? []);
      this.#leftOut = [...refused, ...(reply?.left_out ?? [])];
      this.render();
      if (!all.length) throw new Error(say("empty_folder"));
      await this.#explainBase();
    });
  }

  /** @param {LeftOut[]} files Of a folder that was opened. */
  tellLeftOut(files) {
    this.#added = [];
    this.#leftOut = files;
    this.render();
  }

  /** Only making the whole pack shows what becomes of a base. */
  async #explainBase() {
    const base = this.#added.find((one) => one.as === "base");
    const { parts, project } = this.#store;
    if (!base || project.errors || ![...parts.values()].some((part) => part.animation)) return;
    const { result } = await this.#store.post("check");
    if (result) base.notes = [...new Set([...base.notes, ...result.base, ...result.warnings])];
    this.render();
  }

  clear() {
    this.#added = [];
    this.#leftOut = [];
    this.render();
  }

  render() {
    // Animations that can be nothing else need no line each.
    const isPlain = (/** @type {Added} */ one) => one.as === "gif" && !one.other && !one.notes.length;
    const plain = this.#added.filter(isPlain).flatMap((one) => one.ids).length;
    this.#list.replaceChildren(
      ...(plain ? [make("li", {}, say("took_animations", plain))] : []),
      ...this.#leftOut.map(({ file, reason }) =>
        make(
          "li",
          { class: "left-out" },
          make("span", {}, ...withCode(say("left_out", file, sayMessage(reason)))),
        ),
      ),
      ...this.#added.filter((one) => !isPlain(one)).map((one) => this.#line(one)),
    );
    this.element.hidden = !this.#list.children.length;
  }

  /** @param {Added} added */
  #line(added) {
    const { as, files, other, notes } = added;
    const names = files.map((file) => file.slice(file.lastIndexOf("/") + 1));
    const named = names.length > MOST_NAMED ? say("files_from", names.length, names[0]) : names.join(", ");
    const text = make("span", {}, sayIfKnown(`took_${as}`, named, named, files.length));
    text.append(...notes.map((note) => make("small", {}, ...withCode(sayMessage(note)))));
    const label = sayIfKnown(`read_as_${other}`, "", files.length);
    return make(
      "li",
      {},
      text,
      label && make("button", { type: "button", onclick: () => this.#reread(added) }, label),
    );
  }

  /** @param {Added} added */
  #reread(added) {
    this.#store.run(async () => {
      const { ids, as, other } = added;
      if (!other) return;
      const { chosen } = await this.#store.post("read", { ids, as: other });
      Object.assign(added, { as: other, other: as, ids: chosen ?? ids });
      this.render();
    });
  }

  /** @param {object} body */
  async #add(body) {
    try {
      return await this.#store.post("add", body);
    } catch (error) {
      if (!isRefusal(error, "is_project")) throw error;
    }
    const answer = await showDialog(
      "is_project",
      [worded("p", "is_project_more")],
      ["open_project", "take_pictures"],
    );
    return (
      answer && this.#store.post("add", { ...body, as: answer === "open_project" ? "project" : "pictures" })
    );
  }

  /**
   * A file that is refused stops no other.
   * @param {Dropped[]} dropped
   */
  async #upload(dropped) {
    const files = [];
    /** @type {LeftOut[]} */
    const refused = [];
    for (const [done, { path, read }] of dropped.entries()) {
      this.#onProgress(done, dropped.length);
      try {
        const file = await read().catch(() => Promise.reject(new Error(say("unreadable"))));
        const { decode } = await this.#send("upload", path, file);
        /** @type {(part: number, whole: number) => void} */
        const onProgress = (part, whole) => this.#onProgress(done + part / whole, dropped.length);
        if (decode) await this.#send("video", path, await decodeVideo(file, onProgress));
        files.push(path);
      } catch (error) {
        if (isRefusal(error, "offline") || isRefusal(error, "forbidden")) throw error;
        refused.push({ file: path, reason: error instanceof Refusal ? error.data : Object(error).message });
      }
    }
    return { files, refused };
  }

  /**
   * @param {"upload" | "video"} route
   * @param {string} path
   * @param {Blob} file
   */
  async #send(route, path, file) {
    if (file.size > this.#limit) throw new Error(say("too_large", formatBytes(this.#limit)));
    // A file that cannot be read would otherwise fail the request, like a studio that has stopped.
    const bytes = await file.arrayBuffer().catch(() => Promise.reject(new Error(say("unreadable"))));
    const address = `/api/${route}/${path.split("/").map(encodeURIComponent).join("/")}`;
    return (await request(address, new Blob([bytes]))).json();
  }
}
