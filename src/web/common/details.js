// One animation's facts and sheet.
import { formatBytes, make, worded } from "./dom.js";
import { say, sayIfKnown } from "./language.js";

/** @typedef {import("./types.js").Animation} Animation */

const LARGEST_SIDE = 256;
/** A sprite's frames stand in one long column, which scrolls. */
const LEAST_WIDTH = 48;

export class Details {
  /** @type {?Animation} */
  #animation = null;
  #language = "";
  #facts = make("dl", { class: "facts" });
  #pages = make("div", { class: "pages", "data-clip": true });
  #player;
  #transport;

  element = make(
    "section",
    { class: "card details" },
    make("div", {}, worded("h2", "details"), this.#facts),
    make("div", {}, worded("h2", "sheet"), this.#pages),
  );

  /**
   * @param {import("./player.js").Player} player
   * @param {{held: ?number}} transport
   */
  constructor(player, transport) {
    this.#player = player;
    this.#transport = transport;
  }

  /** @param {?Animation} animation */
  show(animation) {
    this.element.hidden = !animation;
    if (!animation || (animation === this.#animation && this.#language === document.documentElement.lang))
      return;
    this.#animation = animation;
    this.#language = document.documentElement.lang;
    this.#facts.replaceChildren(
      ...factsOf(animation).flatMap(([word, text]) =>
        text ? [worded("dt", word), make("dd", {}, text)] : [],
      ),
    );
    this.#pages.classList.toggle("several", animation.pages.length > 1);
    this.#pages.replaceChildren(...animation.pages.map((_, page) => this.#page(animation, page)));
  }

  /**
   * @param {Animation} animation
   * @param {number} page
   */
  #page(animation, page) {
    const element = make("div", {
      class: "checks",
      role: "img",
      "aria-label": `${say("sheet")} ${page + 1}`,
    });
    const { width, height } = animation.glyphs[page];
    const shape = animation.mode === "sprite" ? animation.page_width / animation.page_height : width / height;
    element.style.aspectRatio = String(shape);
    element.style.maxWidth = `${Math.max(LEAST_WIDTH, LARGEST_SIDE * Math.min(1, shape))}px`;
    this.#player.show(element, { animation, page, transport: this.#transport, exact: true });
    return element;
  }
}

/**
 * @param {Animation} animation
 * @returns {[import("./language.js").Word, ?string][]} A fact without text is left out.
 */
function factsOf(animation) {
  const { mode, g, speed, tier, pages, shown } = animation;
  const seconds = animation.loop_us / 1e6;
  const pace = [
    sayIfKnown(`mode_${mode}`, mode),
    g && `G ${g}`,
    speed && say("grid_pace", speed, tier ?? ""),
  ];
  const sheet = [
    pages.length > 1 ? say("pages", pages.length) : `${animation.page_width}×${animation.page_height}`,
    formatBytes(animation.bytes),
  ];
  const character = animation.text.codePointAt(0)?.toString(16).toUpperCase();
  const loop = say("loop_length", seconds.toFixed(2), (shown.length / seconds).toFixed(1));
  return [
    ["fact_mode", pace.filter(Boolean).join(" · ")],
    ["fact_source", animation.source],
    ["key_category", animation.category],
    ["fact_frames", say("frames_of_size", animation.frames, animation.frame_width, animation.frame_height)],
    ["fact_loop", shown.length > 1 ? loop : say("still")],
    ["fact_glyph", say("glyph_size", animation.height, animation.ascent)],
    ["fact_sheet", sheet.filter(Boolean).join(" · ")],
    ["fact_char", character ? `U+${character} · ${animation.font}` : null],
    ["fact_hover", animation.hover],
    ["fact_permission", animation.keywords.length ? (animation.permission ?? say("everyone")) : null],
  ];
}
