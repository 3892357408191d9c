// The list of the projects that the browser holds, to open or delete one.
import { button, make, worded } from "../common/dom.js";
import { say } from "../common/language.js";
import { showDialog } from "../studio/dialogs.js";

/** @typedef {import("./types.js").Entry} Entry */
/**
 * @typedef {object} Actions
 * @property {(entry: Entry) => void} open
 * @property {(entry: Entry) => Promise<Entry[]>} remove Gives the entries that are left.
 */

/** @param {Entry} entry */
const titleOf = ({ isArchive, folder, outline }) =>
  isArchive ? say("file_archive") : (folder?.name ?? outline?.name ?? say("file_earlier"));

/**
 * Packs mostly have the same name, so their emoji tell them apart.
 * @param {Entry} entry
 */
function contentsOf({ isArchive, outline }) {
  if (isArchive) return say("file_archive_help");
  if (!outline) return "";
  if (!outline.emoji) return say("file_no_emoji");
  const names = outline.first.join(say("comma"));
  return say("file_contents", outline.emoji, outline.emoji > outline.first.length ? `${names}…` : names);
}

/** @param {Entry} entry */
function describe(entry) {
  const { folder, changedAt } = entry;
  const format = new Intl.DateTimeFormat(document.documentElement.lang, { dateStyle: "medium", timeStyle: "short" });
  const facts = [say(folder ? "file_is_in_folder" : "file_is_in_browser"), changedAt && format.format(changedAt)];
  return make(
    "div",
    { class: "about" },
    make("strong", {}, titleOf(entry)),
    make("span", {}, contentsOf(entry)),
    make("small", { class: "muted" }, facts.filter(Boolean).join(" · ")),
  );
}

/** @param {Entry} entry */
function askToRemove(entry) {
  const [title, help, answer] = /** @type {import("../common/language.js").Word[]} */ (
    entry.folder
      ? ["file_forget_title", "file_forget_help", "file_forget"]
      : ["file_delete_title", "file_delete_help", "file_delete_for_good"]
  );
  const answered = showDialog(title, [describe(entry), worded("p", help)], [answer]);
  // Enter must not delete.
  const [confirm, cancel] = document.querySelectorAll("dialog:last-of-type .tools button");
  confirm.className = "deleting";
  /** @type {HTMLElement} */ (cancel).focus();
  return answered;
}

/**
 * @param {Entry[]} entries
 * @param {() => ?string} openId Of the project that the tab is on.
 * @param {Actions} actions
 */
export function showProjects(entries, openId, actions) {
  const list = make("ul", { id: "projects" });
  /** @param {Entry} entry */
  const row = (entry) => {
    const open = () => {
      if (!entry.isArchive) list.closest("dialog")?.close();
      actions.open(entry);
    };
    const remove = async () => (await askToRemove(entry)) && fill(await actions.remove(entry));
    const isOpen = entry.id === openId();
    return make(
      "li",
      { "aria-current": isOpen && "true" },
      describe(entry),
      isOpen ? worded("span", "file_is_open") : button(entry.isArchive ? "file_download" : "open", open),
      button(entry.folder ? "file_forget" : "file_delete", remove),
    );
  };
  /** @type {(all: Entry[]) => void} */
  const fill = (all) => list.replaceChildren(...(all.length ? all.map(row) : [worded("li", "file_no_projects")]));
  fill(entries);
  showDialog("file_projects_title", [list]);
}
