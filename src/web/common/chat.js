// A chat box at the game's size: one GUI unit is as many screen pixels as the GUI scale.
import { linesOf, piecesOf } from "./chat_lines.js";
import { make, segments, worded } from "./dom.js";
import { say } from "./language.js";
import { recall, remember } from "./memory.js";
import { widthOf } from "./shape.js";

/** @typedef {import("./types.js").Animation} Animation */
/** @typedef {import("./chat_lines.js").Piece} Piece */

const SCALES = ["1", "2", "3", "4"];
const LINE = 9;
const BASELINE = 7; // below the top of a line
const BOX_WIDTH = 328;

/** @param {number} count */
const units = (count) => `calc(${count} * var(--unit))`;

/**
 * Twice the screen's own scale, or less where a line would not fit.
 * @param {number} width In CSS pixels.
 */
function usualScale(width) {
  const fitting = Math.floor((width * devicePixelRatio) / BOX_WIDTH);
  return String(Math.max(1, Math.min(SCALES.length, fitting, Math.round(2 * devicePixelRatio))));
}

export class Chat {
  /** @type {Animation[]} */
  #animations = [];
  /** @type {?Animation} */
  #chosen = null;
  /** @type {unknown[]} What the lines were last made from. */
  #drawn = [];
  /** What the user typed, which outlasts a change of emoji. */
  #typed = recall("sessionStorage", "chat") ?? "";
  /** Null until the user has chosen one. */
  #scale = recall("sessionStorage", "scale");
  #scales;
  #lines = make("div");
  #ground = make("div", { class: "ground", "data-clip": true, role: "group", "data-say-label": "chat" }, this.#lines);
  #input = make("input", {
    type: "text",
    maxlength: 256,
    spellcheck: "false",
    autocomplete: "off",
    "data-say-placeholder": "chat_input",
    "data-say-label": "chat_input",
    oninput: () => {
      remember("sessionStorage", "chat", (this.#typed = this.#input.value));
      this.#render();
    },
  });
  #player;

  /** @param {import("./player.js").Player} player */
  constructor(player) {
    this.#player = player;
    this.#scales = segments(
      "scale",
      "gui_scale",
      SCALES.map((n) => [n, make("span", {}, n)]),
      (scale) => {
        remember("sessionStorage", "scale", (this.#scale = scale));
        this.#resize();
      },
    );
    /** @type {[string, HTMLElement][]} */
    const shades = [
      ["dark", worded("span", "dark")],
      ["light", worded("span", "light")],
    ];
    const grounds = segments("ground", "ground", shades, (shade) =>
      remember("sessionStorage", "ground", (this.#ground.dataset.ground = shade)),
    );
    grounds.set((this.#ground.dataset.ground = recall("sessionStorage", "ground") ?? "dark"));
    addEventListener("resize", () => this.#resize());
    new ResizeObserver(() => requestAnimationFrame(() => this.#resize())).observe(this.#ground);
    this.#resize();

    const tools = [worded("span", "gui_scale", { class: "muted" }), this.#scales.element, grounds.element];
    const head = make("header", {}, worded("h2", "chat"), make("div", { class: "tools" }, ...tools));
    this.element = make("section", { class: "card chat" }, head, this.#ground, this.#input);
  }

  /**
   * The chosen one shows in a sample message, unless the user has typed their own.
   * @param {Animation[]} animations
   * @param {?Animation} chosen
   */
  show(animations, chosen) {
    this.#animations = animations;
    this.#chosen = chosen;
    const text = this.#typed || (chosen?.keywords.length ? say("chat_sample", chosen.keywords[0]) : "");
    if (document.activeElement !== this.#input && this.#input.value !== text) this.#input.value = text;
    this.#render();
  }

  #resize() {
    const scale = this.#scale ?? usualScale(this.#ground.clientWidth || innerWidth);
    this.#scales.set(scale);
    this.#ground.style.setProperty("--unit", `${Number(scale) / devicePixelRatio}px`);
    // The Tab key stops here only if there is something to scroll.
    this.#ground.tabIndex = this.#ground.scrollWidth > this.#ground.clientWidth ? 0 : -1;
  }

  #render() {
    const keywords = this.#animations.flatMap((one) =>
      one.keywords.map((keyword) => /** @type {[string, Animation]} */ ([keyword, one])),
    );
    const said = this.#input.value
      ? [...piecesOf(say("chat_you"), []), ...piecesOf(this.#input.value, keywords)]
      : [];
    // Nobody can type an emoji without keywords, so it has a line of its own, as a plugin would send it.
    const banner = this.#chosen && !this.#chosen.keywords.length ? this.#chosen : null;
    const drawn = [say("chat_you"), banner, ...said.map((piece) => piece.animation ?? piece.letter)];
    if (drawn.length === this.#drawn.length && drawn.every((part, i) => part === this.#drawn[i])) return;
    this.#drawn = drawn;
    const messages = [
      piecesOf(say("chat_before"), []),
      banner ? [{ animation: banner, advance: banner.advance }] : [],
      said,
      piecesOf(say("chat_after"), []),
    ].map(linesOf);
    this.#lines.replaceChildren(
      ...messages.map((lines, i) =>
        make("div", { class: i === 2 && "said" }, ...lines.map((line) => this.#line(line))),
      ),
    );
    this.#makeRoom(messages.flat());
  }

  /**
   * A line does not grow for a large glyph, so the box leaves room around the lines.
   * @param {Piece[][]} lines
   */
  #makeRoom(lines) {
    let [above, below] = [0, 0];
    lines.forEach((line, row) => {
      for (const { animation } of line) {
        if (!animation) continue;
        const top = row * LINE + BASELINE - animation.ascent;
        above = Math.max(above, -top);
        below = Math.max(below, top + animation.height - lines.length * LINE);
      }
    });
    this.#lines.style.margin = `${units(above)} 0 ${units(below)}`;
  }

  /** @param {Piece[]} pieces */
  #line(pieces) {
    const parts = pieces.map(({ animation, letter, advance }) => {
      const part = animation ? this.#glyph(animation) : make("span", {}, letter ?? "");
      part.style.width = units(advance);
      return part;
    });
    return make("p", {}, ...parts);
  }

  /** @param {Animation} animation */
  #glyph(animation) {
    const picture = make("span", { role: "img", "aria-label": animation.name });
    picture.style.top = units(BASELINE - animation.ascent);
    picture.style.height = units(animation.height);
    picture.style.width = units(widthOf(animation));
    this.#player.show(picture, { animation, exact: true });
    return make("span", { class: "glyph", "data-hover": animation.hover ?? false }, picture);
  }
}
