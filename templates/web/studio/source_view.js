// The source as the browser itself shows it: an animated file, stills in turn, or a sheet with its cuts.
import { make } from "../common/dom.js";
import { say } from "../common/language.js";
import { fileUrl } from "./api.js";

const STILL_MS = 100;

export class SourceView {
  /** @type {string[]} */
  #urls = [];
  /** @type {?import("../common/types.js").Animation} Only for a sheet. */
  #cutAs = null;
  #image = make("img", { alt: say("source"), draggable: "false" });
  #cuts = make("div", { class: "cuts", hidden: true });
  #frame = make("div", {}, this.#image, this.#cuts);

  element = make("div", { class: "stage checks" }, make("div", { class: "picture original" }, this.#frame));

  /** @param {import("../common/player.js").Player} player */
  constructor(player) {
    this.#image.addEventListener("load", () => this.#layOut());
    player.onFrame(() => {
      if (this.#image.complete) this.#advance();
    });
  }

  /**
   * @param {import("./api.js").Settings} settings
   * @param {?import("../common/types.js").Animation} built
   */
  show(settings, built) {
    this.#urls = [settings.gif ?? settings.sheet ?? settings.frames ?? []].flat().map(fileUrl);
    this.#cutAs = settings.sheet ? built : null;
    this.#advance();
    this.#layOut();
  }

  #advance() {
    const url = this.#urls[Math.floor(performance.now() / STILL_MS) % this.#urls.length];
    if (url && this.#image.getAttribute("src") !== url) this.#image.src = url;
  }

  #layOut() {
    const { naturalWidth: width, naturalHeight: height } = this.#image;
    if (!width) return;
    this.#frame.style.setProperty("--shape", String(width / height));
    this.#image.classList.toggle("enlarged", width < this.#image.width);
    this.#cuts.hidden = !this.#cutAs;
    if (!this.#cutAs) return;
    const { source_width, source_height } = this.#cutAs;
    this.#cuts.style.backgroundSize = `${(100 * source_width) / width}% ${(100 * source_height) / height}%`;
  }
}
