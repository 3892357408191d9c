// Saving, undo and the Project menu, and the banners that say how the work stands with the disk.
import { button, byId, make, setText, worded } from "../common/dom.js";
import { say, sayIfKnown } from "../common/language.js";
import { askForText, showDialog } from "./dialogs.js";
import { noticeNews } from "./notices.js";
import { getJson, isRefusal } from "./requests.js";
import { placeItems, standalone, storage } from "./transport.js";

/** @typedef {import("../common/language.js").Word} Word */

const MOST_NAMED = 3;

/** @param {string[]} files */
const nameSome = (files) =>
  files.length > MOST_NAMED ? say("files_from", files.length, files[0]) : files.join(say("comma"));

/** @param {string} path */
const nameOf = (path) => path.slice(path.lastIndexOf("/") + 1);

export class Saving {
  #hasSeenRecovery = false;
  #store;

  /** @param {import("./store.js").Store} store */
  constructor(store) {
    this.#store = store;
    byId("save").onclick = () => store.run(async () => store.project.always_kept || this.withPlace("save"));
    for (const action of /** @type {const} */ (["undo", "redo"])) {
      byId(action).onclick = () => store.run(async () => store.project[action] && store.post(action));
    }
    byId("conflict").append(
      button("compare", () => store.run(() => compare()), { id: "compare" }),
      button("keep_mine", () => this.#resolve("mine")),
      button("keep_disk", () => this.#resolve("disk")),
    );
    byId("recovered").append(button("dismiss", () => (byId("recovered").hidden = this.#hasSeenRecovery = true)));
    const menu = byId("menu");
    menu.append(
      button("new_project", () => this.#leave("new")),
      button("open_demo", () => this.#leave("demo")),
      ...(standalone ? placeItems() : [button("open_folder", () => this.#open())]),
      button("show_manifest", () => store.run(() => showManifest(store.project.always_kept))),
      button("revert", () => store.ask("revert"), { id: "revert" }),
    );
    addEventListener("click", ({ target }) => {
      if (target !== menu.previousElementSibling) menu.parentElement?.removeAttribute("open");
    });
    addEventListener("keydown", (event) => this.#press(event));
    addEventListener("beforeunload", (event) => {
      if (!store.revision) return;
      const { stored, othersStored } = storage();
      const { unsaved, always_kept: isAlwaysKept, undo } = store.project;
      if (store.busy || unsaved || !othersStored || (isAlwaysKept && !stored && undo)) event.preventDefault();
    });
  }

  show() {
    const { path, unsaved, conflict, clashes, recovered, kept, undo, redo } = this.#store.project;
    const isAlwaysKept = this.#store.project.always_kept;
    const isKept = kept && storage().stored;
    const state = byId("saved");
    if (isAlwaysKept) setText(state, say(isKept ? "kept_here" : "not_kept_here"));
    else setText(state, unsaved ? say("unsaved_changes") : path ? say("saved") : "");
    state.classList.toggle("changed", isAlwaysKept ? !isKept : unsaved);
    state.title = standalone ? "" : (path ?? "");
    byId("save").hidden = byId("revert").hidden = isAlwaysKept;
    byId("revert").toggleAttribute("disabled", !unsaved || !path);
    byId("conflict").hidden = !conflict && !clashes.length;
    byId("compare").hidden = !conflict;
    const causes = [conflict ? say("conflict") : "", clashes.length ? say("clashes", nameSome(clashes)) : ""];
    setText(byId("conflict").children[0], causes.join(" ").trim());
    byId("recovered").hidden = !recovered || this.#hasSeenRecovery;
    byId("not-kept").hidden = isKept || !unsaved;
    for (const [action, step] of Object.entries({ undo, redo })) {
      byId(action).toggleAttribute("disabled", !step && !this.#store.busy);
      const labels = step?.keys.map((key) => sayIfKnown(`key_${key}`, key)) ?? [];
      byId(action).title = [sayIfKnown(`${action}_keys`, ""), ...labels].join(" · ");
    }
  }

  /**
   * Within a job: a request that writes the project, after asking where if it has no place yet.
   * @param {"save" | "build"} action
   * @returns {Promise<?import("./types.js").State>} Null if the user cancelled.
   */
  async withPlace(action) {
    const store = this.#store;
    try {
      return await store.post(action);
    } catch (error) {
      if (!isRefusal(error, "needs_folder")) throw error;
    }
    const value = store.project.suggested_folder;
    const folder = await askForText({
      title: "where",
      label: "folder",
      help: say("where_help"),
      answer: "save",
      value,
    });
    if (!folder) return null;
    const reply = await store.post("save", { folder });
    noticeNews(say("saved_in", reply.project.path ?? folder));
    return action === "save" ? reply : store.post(action);
  }

  /** @param {"mine" | "disk"} keep */
  #resolve(keep) {
    this.#store.run(async () => {
      const { backups } = await this.#store.post("resolve", { keep });
      if (backups) noticeNews(say("backed_up", backups.map(nameOf).join("`, `")), true);
    });
  }

  /**
   * @param {"new" | "demo" | "open"} action
   * @param {object} [body]
   */
  async #leave(action, body) {
    // In packgen.html it stays in the list of projects, with its unsaved work.
    const mayLeave =
      !this.#store.project.unsaved ||
      standalone ||
      (await showDialog("unsaved_changes", [worded("p", "leave_help")], ["leave"]));
    if (mayLeave) this.#store.ask(action, body);
  }

  async #open() {
    const value = this.#store.project.suggested_folder;
    const folder = await askForText({
      title: "open_folder",
      label: "folder",
      help: say("open_help"),
      answer: "open",
      value,
    });
    if (folder) await this.#leave("open", { folder });
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (event.key === "Escape") byId("menu").parentElement?.removeAttribute("open");
    if (!(event.ctrlKey || event.metaKey) || event.altKey) return;
    /** @type {Record<string, string>} */
    const actions = { s: "save", z: event.shiftKey ? "redo" : "undo", y: "redo" };
    const action = actions[event.key.toLowerCase()];
    // What is typed outside the settings is no part of the project, and keeps the browser's own undo.
    const isOwnText = /** @type {Element} */ (event.target).matches(
      ":is([type=text], [type=search]):not(.form *)",
    );
    if (!action || (isOwnText && action !== "save")) return;
    event.preventDefault();
    if (!document.querySelector("dialog")) byId(action).click();
  }
}

/**
 * @param {Word} title
 * @param {string} text
 * @param {string} other Lines that this lacks are marked.
 */
function version(title, text, other) {
  const shared = new Set(other.split(/\r\n?|\n/));
  const lines = text
    .split(/\r\n?|\n/)
    .flatMap((line) => [shared.has(line) ? line : make("mark", {}, line), "\n"]);
  const listing = make("pre");
  for (const line of lines) listing.append(line);
  return make("section", {}, worded("h3", title), listing);
}

async function compare() {
  const { text, saved } = await getJson("/api/manifest");
  const both = [version("mine", text, saved ?? ""), version("on_disk", saved ?? "", text)];
  showDialog("compare", [make("div", { class: "sides" }, ...both)]);
}

/** @param {boolean} isAlwaysKept */
async function showManifest(isAlwaysKept) {
  const { text, saved } = await getJson("/api/manifest");
  showDialog("show_manifest", [isAlwaysKept ? make("pre", {}, text) : version("manifest_help", text, saved ?? text)]);
}
