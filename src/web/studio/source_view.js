// The source beside the result, on the frame that the result shows: that frame, or a sheet with its cuts.
import { make } from "../common/dom.js";
import { getJson, getPicture } from "./requests.js";

/** @typedef {import("./types.js").Source} Source */
/** @typedef {import("./types.js").Part} Part */

const MOST_CUTS = 600;

/**
 * Paints one frame as an element's background.
 * @param {HTMLElement} element
 * @param {Source} source Its `picture` is an address that the browser can load.
 * @param {number} frame
 */
export function paintFrame(element, { picture, columns, cell_width, cell_height }, frame) {
  const style = element.style;
  element.classList.add("cell");
  style.backgroundImage = `url("${picture}")`;
  style.aspectRatio = `${cell_width} / ${cell_height}`;
  style.setProperty("--shape", String(cell_width / cell_height));
  style.setProperty("--columns", String(columns));
  style.setProperty("--column", String(frame % columns));
  style.setProperty("--row", String(Math.floor(frame / columns)));
}

export class SourceView {
  /** @type {?Source} Of the part that is shown, with addresses that the browser can load. */
  source = null;
  /** @type {?Part} */
  #part = null;
  /** @type {Map<string, string>} The browser's address of each picture that is in use. */
  #addresses = new Map();
  #frame = -1;
  #cell = make("span");
  #sheet = make("div", { class: "uncut" });
  #onLoad;

  element = make(
    "div",
    { class: "stage checks" },
    make("div", { class: "picture original", role: "img", "data-say-label": "source" }),
  );

  /**
   * @param {import("../common/player.js").Player} player
   * @param {{frame: number}} stage
   * @param {() => void} onLoad
   */
  constructor(player, stage, onLoad) {
    this.#onLoad = onLoad;
    player.onFrame(() => this.#follow(stage.frame));
  }

  /** @param {?Part} part */
  show(part) {
    if (part === this.#part) return;
    if (part?.id !== this.#part?.id) this.#use(null);
    this.#part = part;
    // A source that cannot be read has its error at a field.
    if (part) this.#load(part).catch(() => part === this.#part && this.#use(null));
  }

  /** @param {Part} part */
  async #load(part) {
    /** @type {Source} */
    const source = await getJson(`/api/source/${encodeURIComponent(part.id)}`);
    const paths = [source.picture, source.file].flatMap((path) => path || []);
    if (part !== this.#part) return;
    const blobs = await Promise.all(
      paths.map((path) => (this.#addresses.has(path) ? null : getPicture(path))),
    );
    if (part !== this.#part) return;
    for (const [path, address] of this.#addresses) {
      if (!paths.includes(path) && this.#addresses.delete(path)) URL.revokeObjectURL(address);
    }
    blobs.forEach((blob, i) => blob && this.#addresses.set(paths[i], URL.createObjectURL(blob)));
    const [picture, file] = [source.picture, source.file].map(
      (path) => this.#addresses.get(path ?? "") ?? "",
    );
    // Most edits leave the source as it is.
    if (JSON.stringify({ ...source, picture, file }) === JSON.stringify(this.source)) return;
    this.#use({ ...source, picture, file });
    this.#onLoad();
  }

  /** @param {?Source} source */
  #use(source) {
    this.source = source;
    this.#frame = -1;
    const holder = this.element.children[0];
    holder.replaceChildren(source ? (source.file ? this.#sheet : this.#cell) : "");
    if (!source) return;
    const { file, file_width, file_height, width, height, cells } = source;
    holder.classList.toggle("enlarged", (file ? file_width : source.cell_width) * 2 < holder.clientWidth);
    if (!file) return;
    const cuts = cells.slice(0, MOST_CUTS).map(([x, y]) => {
      const cut = make("i");
      const edges = [
        y / file_height,
        1 - (x + width) / file_width,
        1 - (y + height) / file_height,
        x / file_width,
      ];
      cut.style.inset = edges.map((part) => `${100 * part}%`).join(" ");
      return cut;
    });
    this.#sheet.style.setProperty("--shape", String(file_width / file_height));
    this.#sheet.style.backgroundImage = `url("${file}")`;
    this.#sheet.replaceChildren(...cuts);
  }

  /** @param {number} frame */
  #follow(frame) {
    if (!this.source || frame === this.#frame) return;
    this.#sheet.children[this.#frame]?.classList.remove("playing");
    this.#frame = frame;
    if (this.source.file) this.#sheet.children[frame]?.classList.add("playing");
    else paintFrame(this.#cell, this.source, frame);
  }
}
