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
/** After these, the drop is still in the project. */
const KEEPING = ["edit", "read", "add-state", "save", "state"];

/** @type {(route: string, path: string) => string} */
const addressOf = (route, path) => `/api/${route}/${path.split("/").map(encodeURIComponent).join("/")}`;

/** @param {string[]} files */
function nameFiles(files) {
  const names = files.map((file) => file.slice(file.lastIndexOf("/") + 1));
  return names.length > MOST_NAMED ? say("files_from", names.length, names[0]) : names.join(", ");
}

/**
 * A file that is refused stops no other.
 * @param {string} file
 * @param {LeftOut[]} refused
 * @param {() => Promise<void>} work
 */
async function attempt(file, refused, work) {
  try {
    await work();
  } catch (error) {
    if (["offline", "forbidden", "cancelled"].some((code) => isRefusal(error, code))) throw error;
    refused.push({ file, reason: error instanceof Refusal ? error.data : Object(error).message });
  }
}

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
  /** @type {?() => void} Takes the last drop back, and adds it beside what it replaced. */
  #keepBoth = null;
  #mayLack = false;
  #list = make("ul", { role: "status" });
  #store;
  #limit;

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
   */
  constructor(store, limit) {
    this.#store = store;
    this.#limit = limit;
  }

  /**
   * @param {Dropped[] | Promise<Dropped[]>} dropped
   * @param {{as?: string, id?: string, keep_both?: boolean}} reading As for /api/add.
   */
  take(dropped, reading = {}) {
    this.#store.run(async () => {
      if (reading.keep_both) await this.#store.post("undo");
      this.#store.tell("list");
      const all = await dropped;
      /** @type {LeftOut[]} */
      const refused = [];
      const files = await this.#upload(all, refused);
      const reply = files.length ? await this.#add({ files, ...reading }, refused) : null;
      this.#added = gatherStills(reply?.added ?? []);
      this.#leftOut = [...refused, ...(reply?.left_out ?? [])];
      this.#mayLack = all.some((file) => file.mayLackOthers);
      this.#keepBoth = () => this.take(all, { ...reading, keep_both: true });
      this.render();
      if (!all.length) throw new Error(say("empty_folder"));
      await this.#explainBase();
    });
  }

  /**
   * What it says holds only while the drop is a step of this project, and going back only while it is the last.
   * @param {import("./types.js").State} reply
   * @param {string} action That the reply answers.
   */
  hear(reply, action) {
    if (action === "add" || action === "check" || (action === "state" && !reply.whole && !reply.parts.length)) return;
    this.#keepBoth = null;
    if (reply.whole || !KEEPING.includes(action)) [this.#added, this.#leftOut] = [[], reply.left_out ?? []];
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
    const replaced = this.#added.filter((one) => one.as === "replacement");
    const others = this.#added.filter((one) => one.as !== "replacement");
    const count = new Set(others.flatMap((one) => one.ids)).size;
    // Animations that can be nothing else need no line each.
    const isPlain = (/** @type {Added} */ one) => one.as === "gif" && !one.other && !one.notes.length;
    this.#list.replaceChildren(
      ...(count ? [make("li", {}, say("took_emoji", count))] : []),
      ...(replaced.length ? [this.#replacedLine(replaced)] : []),
      ...(count && this.#mayLack ? [worded("li", "folders_may_lack", { class: "left-out" })] : []),
      ...this.#leftOut.map(({ file, reason }) =>
        make(
          "li",
          { class: "left-out" },
          make("span", {}, ...withCode(say("left_out", file, sayMessage(reason)))),
        ),
      ),
      ...others.filter((one) => !isPlain(one)).map((one) => this.#line(one)),
    );
    this.element.hidden = !this.#list.children.length;
  }

  /** @param {Added[]} replaced */
  #replacedLine(replaced) {
    const files = replaced.flatMap((one) => one.files);
    const keepBoth = replaced[0].other && this.#keepBoth;
    const text = make("span", {}, say("took_replacement", nameFiles(files), files.length));
    return make("li", {}, text, keepBoth ? button("keep_both", keepBoth) : "");
  }

  /** @param {Added} added */
  #line(added) {
    const { as, files, other, notes } = added;
    const text = make("span", {}, sayIfKnown(`took_${as}`, nameFiles(files), nameFiles(files), files.length));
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

  /**
   * The program may first want to know what a project is dropped for, or want videos decoded.
   * @param {object} body
   * @param {LeftOut[]} refused
   * @returns {Promise<?import("./types.js").State>}
   */
  async #add(body, refused) {
    const reply = await this.#store.post("add", body).catch((error) => {
      if (!isRefusal(error, "is_project")) throw error;
    });
    if (!reply) {
      const more = [worded("p", "is_project_more")];
      const answer = await showDialog("is_project", more, ["open_project", "take_pictures"]);
      return answer && this.#add({ ...body, as: answer === "open_project" ? "project" : "pictures" }, refused);
    }
    for (const path of reply.decode ?? []) {
      const watch = this.#store.tell("video", { subject: path, mayCancel: true });
      await attempt(path, refused, async () => {
        const video = await (await request(addressOf("video", path))).blob();
        await this.#send("video", path, await decodeVideo(video, watch));
      });
    }
    return reply.decode ? this.#add({ ...body, decoded: true }, refused) : reply;
  }

  /**
   * @param {Dropped[]} dropped
   * @param {LeftOut[]} refused
   */
  async #upload(dropped, refused) {
    /** @type {string[]} */
    const files = [];
    for (const [done, { path, read }] of dropped.entries()) {
      this.#store.tell("upload", { subject: path, mayCancel: true }).onProgress(done, dropped.length);
      await attempt(path, refused, async () => {
        await this.#send("upload", path, await read().catch(() => Promise.reject(new Error(say("unreadable")))));
        files.push(path);
      });
    }
    return files;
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
    await request(addressOf(route, path), new Blob([bytes]));
  }
}
