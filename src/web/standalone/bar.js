// The line at the top of the one-file page: where the project is kept, real folders, and the licences.
import { embedded } from "./link.js";
import { say, sayIfKnown, sayMessage } from "../common/language.js";
import { Refusal } from "./types.js";

/**
 * @param {string} tag
 * @param {object} properties
 * @param {(Node | string)[]} children
 */
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/**
 * @param {string} label
 * @param {() => unknown} onclick
 */
const button = (label, onclick) => element("button", { type: "button", className: "link", onclick }, label);

function showLicences() {
  const dialog = /** @type {HTMLDialogElement} */ (element("dialog", { id: "licences", onclose: () => dialog.remove() }));
  dialog.append(button(say("file_close"), () => dialog.close()), element("pre", {}, JSON.parse(embedded("packgen-licences"))));
  document.body.append(dialog);
  dialog.showModal();
}

/** @returns {Promise<FileSystemDirectoryHandle>} */
const pickFolder = () => Object(window).showDirectoryPicker({ id: "packgen", mode: "readwrite" });

/** @param {Refusal} refusal */
export function explain({ code, detail }) {
  return sayIfKnown(`file_${code}`, sayMessage(detail), sayMessage(detail));
}

export class Bar {
  #line = element("p", { id: "place" });
  #warning = element("p", { id: "place-warning", className: "banner", role: "alert", hidden: true });
  /** @type {import("./types.js").Status} */
  #status = { stored: true, folder: null, waiting: null, tooLarge: [] };
  /** @type {?Refusal} */
  #failure = null;
  #link;
  #reload = async () => {};

  /** @param {import("./link.js").Link} link */
  constructor(link) {
    this.#link = link;
    const summary = (/** @type {import("./types.js").Status} */ status) => JSON.stringify([status, status.waiting?.name]);
    link.onStatus = (status) => {
      const changed = summary(status) !== summary(this.#status);
      this.#status = status;
      if (changed) this.#draw();
    };
  }

  /** @param {() => Promise<void>} reload Has the page ask for the whole state. */
  attach(reload) {
    this.#reload = reload;
    new MutationObserver(() => this.#draw()).observe(document.documentElement, { attributeFilter: ["lang"] });
    document.body.prepend(this.#line, this.#warning);
    this.#draw();
  }

  /**
   * The failure stands here, as the page takes its own notices down when it gets a new state.
   * @param {?Refusal} failure
   */
  recover(failure) {
    this.#failure = failure;
    this.#draw();
    return this.#reload();
  }

  clear() {
    if (!this.#failure) return;
    this.#failure = null;
    this.#draw();
  }

  /**
   * @param {"openFolder" | "saveToFolder"} name
   * @param {Promise<?FileSystemDirectoryHandle> | null} choice
   */
  async #move(name, choice) {
    try {
      await this.#link.call(name, [await choice]);
    } catch (error) {
      if (Object(error).name === "AbortError") return;
      return this.recover(error instanceof Refusal ? error : new Refusal("crashed", Object(error).name));
    }
    return this.recover(null);
  }

  /** @param {FileSystemDirectoryHandle} handle */
  async #allow(handle) {
    await Object(handle).requestPermission({ mode: "readwrite" });
    return handle;
  }

  #buttons() {
    const { folder, waiting } = this.#status;
    const canPick = "showDirectoryPicker" in window;
    return [
      waiting && button(say("file_continue_folder", waiting.name), () => this.#move("openFolder", this.#allow(waiting))),
      canPick && button(say("file_open_folder"), () => this.#move("openFolder", pickFolder())),
      canPick && !folder && button(say("file_save_to_folder"), () => this.#move("saveToFolder", pickFolder())),
      folder && button(say("file_close_folder"), () => this.#move("openFolder", null)),
      button(say("file_licences"), showLicences),
    ].filter((made) => made instanceof Element);
  }

  #draw() {
    const { stored, folder, tooLarge } = this.#status;
    const place = folder ? say("file_in_folder", folder) : stored ? say("file_in_browser") : "";
    this.#line.replaceChildren(element("span", {}, place), ...this.#buttons());
    const warnings = [
      this.#failure && explain(this.#failure),
      !stored && say("file_not_stored"),
      tooLarge.length > 0 && say("file_left_out", tooLarge.join(", ")),
    ];
    this.#warning.textContent = warnings.filter(Boolean).join(" ");
    this.#warning.hidden = !this.#warning.textContent;
  }
}
