// What the one-file page adds to the studio: the line that says where the project is, what stands in its way, and
// the ways to other projects and real folders.
import { button, byId, make, setText, worded } from "../common/dom.js";
import { say, sayIfKnown, sayMessage } from "../common/language.js";
import { embedded } from "./link.js";
import { openManual } from "./manual.js";
import { showProjects } from "./project_list.js";
import { Refusal } from "./types.js";

/** @typedef {import("./types.js").Entry} Entry */

const DOWNLOAD_GRACE_MS = 60_000;
const canPickFolders = "showDirectoryPicker" in window;

function showLicences() {
  /** @type {HTMLDialogElement} */
  const dialog = make(
    "dialog",
    { id: "licences", onclose: () => dialog.remove() },
    button("close", () => dialog.close(), { class: "link" }),
    make("pre", {}, JSON.parse(embedded("packgen-licences"))),
  );
  document.body.append(dialog);
  dialog.showModal();
}

/** @returns {Promise<?FileSystemDirectoryHandle>} Null if the user chose none. */
const pickFolder = () =>
  Object(window)
    .showDirectoryPicker({ id: "packgen", mode: "readwrite" })
    .catch((/** @type {Error} */ error) => (error.name === "AbortError" ? null : Promise.reject(error)));

/**
 * The browser asks only just after a click.
 * @param {Entry} entry
 */
const askPermission = ({ folder }) => folder && Object(folder).requestPermission?.({ mode: "readwrite" });

/** @param {import("./types.js").Failure} failure */
export function explain({ code, detail }) {
  return sayIfKnown(`file_${code}`, sayMessage(detail), sayMessage(detail));
}

/**
 * No page can find out whether its window is private, or what the browser will do. So this says what each may do.
 * @param {boolean} isPersistent Whether the browser has promised to keep the data when its disk runs low.
 */
function sayWhenForgotten(isPersistent) {
  const isFirefox = /\bFirefox\//.test(navigator.userAgent);
  const isSafari = navigator.vendor.startsWith("Apple");
  return [
    say(isPersistent ? "file_in_browser" : "file_in_browser_for_now"),
    isFirefox && location.protocol === "file:" ? say("file_firefox_forgets") : "",
    isSafari ? say("file_safari_forgets") : "",
  ].join(" ");
}

const backupButton = (attributes = {}) => button("file_backup", () => byId("download-project").click(), attributes);

export class Bar {
  /** @type {import("./types.js").Status} */
  status = { id: null, entry: null, obstacle: null, stored: true, othersStored: true, tooLarge: [] };
  /** @type {?Refusal} */
  #failure = null;
  #isPersistent = false;
  /** @type {import("../studio/transport.js").Page} */
  #page = { run: async () => {}, reload: async () => {} };
  #link;

  #place = make("span");
  #backup = backupButton({ class: "link" });
  #warning = make("span");
  #urgentBackup = backupButton();
  #banner = make("p", { id: "place-warning", class: "banner", role: "alert" }, this.#warning, this.#urgentBackup);
  #move = button("file_move_to_folder", () => this.#withFolder("moveToFolder"));
  #cause = make("p");
  #allow = button("file_allow", () => this.#open(/** @type {Entry} */ (this.status.entry)), { class: "primary" });
  #find = button("file_find_folder", () => this.#withFolder("findFolder"));
  #obstacle = make(
    "section",
    { id: "obstacle", class: "card" },
    worded("h2", "file_not_open_title"),
    this.#cause,
    make("div", { class: "tools" }, this.#allow, this.#find, this.#listButton()),
  );

  menuItems = [
    this.#listButton(),
    ...(canPickFolders ? [button("open_folder", () => this.#withFolder("openFolder")), this.#move] : []),
  ];

  /** @param {import("./link.js").Link} link */
  constructor(link) {
    this.#link = link;
    link.onStatus = (status) => {
      this.status = status;
      this.#draw();
    };
  }

  /** @param {import("../studio/transport.js").Page} page */
  attach(page) {
    this.#page = page;
    new MutationObserver(() => this.#draw()).observe(document.documentElement, { attributeFilter: ["lang"] });
    const links = [
      this.#backup,
      this.#listButton({ class: "link" }),
      button("file_manual", openManual, { class: "link" }),
      button("file_licences", showLicences, { class: "link" }),
    ];
    document.body.prepend(make("p", { id: "place" }, this.#place, ...links), this.#banner);
    document.querySelector("main")?.before(this.#obstacle);
    this.#draw();
    this.#notePersistence(navigator.storage?.persisted());
  }

  askToPersist() {
    if (!this.status.entry?.folder) this.#notePersistence(navigator.storage?.persist());
  }

  /** @param {Promise<boolean>} [answer] */
  async #notePersistence(answer) {
    this.#isPersistent = (await answer?.catch(() => false)) ?? false;
    this.#draw();
  }

  /**
   * The failure stands here, as the page takes its own notices down when it gets a new state.
   * @param {Refusal} failure
   */
  recover(failure) {
    this.#failure = failure;
    this.#draw();
    this.#page.run(() => this.#page.reload(false));
  }

  clear() {
    if (!this.#failure) return;
    this.#failure = null;
    this.#draw();
  }

  /**
   * Runs work that may put the tab on another project, after the edits that are meant for this one.
   * @param {() => Promise<unknown>} work
   */
  #change(work) {
    return this.#page.run(async () => {
      const before = this.status.id;
      this.#failure = null;
      await work().catch((error) => {
        this.#failure = error instanceof Refusal ? error : new Refusal("crashed", Object(error).name);
      });
      await this.#page.reload(this.status.id !== before);
    });
  }

  /** @param {"openFolder" | "findFolder" | "moveToFolder"} name */
  #withFolder(name) {
    const choice = pickFolder();
    this.#change(async () => (await choice) && this.#link.call(name, [await choice]));
  }

  /** @param {Entry} entry */
  #open(entry) {
    // Whatever the answer, opening the project shows what stands in its way.
    const asked = Promise.allSettled([askPermission(entry)]);
    this.#change(() => asked.then(() => this.#link.call("openProject", [entry.id])));
  }

  /** @param {Entry} entry */
  async #download({ id }) {
    const href = URL.createObjectURL(new Blob([await this.#link.call("readArchive", [id])]));
    make("a", { href, download: "packgen-replaced.zip" }).click();
    setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_GRACE_MS);
  }

  #listButton(attributes = {}) {
    const list = () => this.#link.call("list", []);
    const show = async () =>
      showProjects(await list(), () => this.status.id, {
        open: (entry) => (entry.isArchive ? this.#download(entry) : this.#open(entry)),
        remove: ({ id }) => this.#change(() => this.#link.call("removeProject", [id])).then(list),
      });
    return button("file_projects", () => this.#page.run(show), attributes);
  }

  #draw() {
    const { entry, obstacle, stored, othersStored, tooLarge } = this.status;
    const folder = entry?.folder;
    const isInBrowser = !folder && !obstacle;
    const hasEmoji = Boolean(entry?.outline?.emoji);
    const where = folder ? say("file_in_folder", folder.name) : sayWhenForgotten(this.#isPersistent).trim();
    setText(this.#place, obstacle || (isInBrowser && !stored) ? "" : where);
    this.#backup.hidden = !isInBrowser || !hasEmoji || !stored;
    this.#urgentBackup.hidden = !isInBrowser || !hasEmoji || stored;
    this.#move.hidden = !isInBrowser;
    const warnings = [
      this.#failure && explain(this.#failure),
      isInBrowser && !stored && say("file_not_stored"),
      !othersStored && say("file_others_not_stored"),
      tooLarge.length > 0 && say("file_left_out", tooLarge.join(", ")),
    ];
    setText(this.#warning, warnings.filter(Boolean).join(" "));
    this.#banner.hidden = !this.#warning.textContent;
    document.body.classList.toggle("not-open", obstacle !== null);
    this.#obstacle.hidden = !obstacle;
    setText(this.#cause, obstacle ? explain(obstacle) : "");
    this.#allow.hidden = obstacle?.code !== "needs_permission";
    this.#find.hidden = !folder || !canPickFolders;
  }
}
