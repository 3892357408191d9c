// One WebGL canvas lies over the window and paints into every element that is given an animation.
// Browsers allow only a few contexts, so a canvas for each emoji would not do.
import { gameTime, playingAt, textColor } from "./clock.js";
import { byId, make } from "./dom.js";
import { GLYPH, MARK, Painter, SHEET } from "./painter.js";
import { widthOf } from "./shape.js";

/**
 * @typedef {object} View
 * @property {import("./types.js").Animation} animation
 * @property {{held: ?number}} [transport] Holds an index in `shown` while it says so.
 * @property {number} [page] Shows this whole page, with any current cell marked, in place of the glyph.
 * @property {boolean} [exact] Fills the element, which has the glyph's shape already.
 */
/** @typedef {import("./painter.js").Box} Box */

const FRAME_MS = 30;
const SPARING_FRAME_MS = 120;
const HOLD_MS = 250;

export class Player {
  /** The GameTime of the frame that is being drawn, so that all parts of the page agree on it. */
  time = gameTime();
  /** @type {WeakMap<Element, View>} */
  #views = new WeakMap();
  /** @type {Set<Element>} */
  #visible = new Set();
  /** @type {(() => void)[]} */
  #listeners = [];
  /** @type {?Painter} */
  #painter = null;
  #canvas = make("canvas", { "aria-hidden": "true" });
  #observer = new IntersectionObserver((changes) => this.#track(changes));
  #nextFrame = 0;
  #lastFrame = 0;
  #awaited = { pages: /** @type {string[]} */ ([]), until: 0 };
  #isBusy = false;

  /**
   * Shows #no-webgl if it cannot play.
   * @param {import("./types.js").Shaders} shaders
   * @param {(address: string) => Promise<Blob>} load Gets a page's PNG.
   */
  constructor(shaders, load) {
    const canvas = this.#canvas;
    const gl = canvas.getContext("webgl2", { antialias: false, depth: false, preserveDrawingBuffer: true });
    const start = () => {
      try {
        this.#painter = gl && new Painter(gl, shaders, load);
      } catch (error) {
        console.error(error);
      }
      byId("no-webgl").hidden = this.#painter !== null;
    };
    canvas.addEventListener("webglcontextlost", (event) => {
      event.preventDefault(); // asks for it back
      this.#painter = null;
    });
    canvas.addEventListener("webglcontextrestored", start);
    document.addEventListener("scroll", () => (this.#nextFrame = 0), { capture: true, passive: true });
    document.body.append(make("div", { class: "player" }, canvas));
    start();
    requestAnimationFrame((now) => this.#tick(now));
  }

  /**
   * Paints in the element, within any ancestors that have data-clip, and under an earlier element that has
   * data-roof and sticks to the top.
   * @param {Element} element
   * @param {?View} view Null for nothing.
   */
  show(element, view) {
    if (view?.animation === this.#views.get(element)?.animation) return;
    if (view && this.#visible.has(element)) this.#await(view.animation.pages);
    if (view) this.#views.set(element, view);
    else this.#views.delete(element);
    this.#observer.observe(element);
    this.#nextFrame = 0;
  }

  /**
   * A picture that is in view gets new pages. Drawing waits a moment for them, so that it does not blink.
   * @param {string[]} pages
   */
  #await(pages) {
    if (!this.#painter || this.#painter.has(pages)) return;
    this.#awaited = { pages, until: Date.now() + HOLD_MS };
    this.#canvas.ariaBusy = "true";
  }

  /**
   * Holds the pictures for as long as most work takes, and then draws less often. With no graphics card, drawing
   * and the program share the processor.
   * @param {boolean} isBusy
   */
  giveWay(isBusy) {
    if (isBusy === this.#isBusy) return;
    this.#isBusy = isBusy;
    this.#nextFrame = isBusy ? this.#lastFrame + HOLD_MS : 0;
  }

  /** @param {() => void} listener Called before each frame. */
  onFrame(listener) {
    this.#listeners.push(listener);
  }

  /** @param {IntersectionObserverEntry[]} changes */
  #track(changes) {
    for (const { target, isIntersecting } of changes) {
      if (isIntersecting) this.#visible.add(target);
      else this.#visible.delete(target);
    }
  }

  /** @param {number} now */
  #tick(now) {
    requestAnimationFrame((next) => this.#tick(next));
    if (now < this.#nextFrame) return;
    if (Date.now() < this.#awaited.until && !this.#painter?.has(this.#awaited.pages)) return;
    this.#lastFrame = now;
    this.#nextFrame = now + (this.#isBusy ? SPARING_FRAME_MS : FRAME_MS);
    this.time = gameTime();
    for (const listener of this.#listeners) listener();
    if (!this.#painter) return;
    this.#cover();
    let isMoving = false;
    const roof = document.querySelector("[data-roof]");
    const stuck = roof && getComputedStyle(roof).position === "sticky" ? roof : null;
    const quads = [...this.#visible].flatMap((element) => {
      const view = this.#views.get(element);
      if (!view) return [];
      isMoving ||= view.animation.shown.length > 1 && (view.transport?.held ?? null) === null;
      const clip = clipOf(element);
      if (stuck?.compareDocumentPosition(element) === Node.DOCUMENT_POSITION_FOLLOWING) {
        clip.top = Math.max(clip.top, boxOf(stuck).bottom);
      }
      return quadsOf(view, boxOf(element), clip, this.time);
    });
    const isBusy = String(!this.#painter.paint(quads, isMoving ? this.time : 0));
    if (this.#canvas.ariaBusy !== isBusy) this.#canvas.ariaBusy = isBusy;
  }

  /** The canvas scrolls with the page and is put back each frame, so pictures do not trail behind. */
  #cover() {
    const canvas = this.#canvas;
    const [width, height] = [innerWidth, innerHeight].map(toPixels);
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    canvas.style.width = `${width / devicePixelRatio}px`;
    canvas.style.height = `${height / devicePixelRatio}px`;
    canvas.style.transform = `translate(${scrollX}px, ${scrollY}px)`;
  }
}

/** @param {number} length In CSS pixels. */
function toPixels(length) {
  return Math.round(length * devicePixelRatio);
}

/**
 * @param {Element} element
 * @returns {Box}
 */
function boxOf(element) {
  const rect = element.getBoundingClientRect();
  const [left, top, width, height] = [rect.left, rect.top, rect.width, rect.height].map(toPixels);
  return { left, top, right: left + width, bottom: top + height };
}

/**
 * @param {Element} element
 * @returns {Box}
 */
function clipOf(element) {
  const own = boxOf(element);
  const holder = element.parentElement?.closest("[data-clip]");
  // With `display: contents`, as on a phone, a holder has no box.
  if (!holder?.getClientRects().length) return own;
  return overlap(own, clipOf(holder));
}

/**
 * @param {Box} a
 * @param {Box} b
 * @returns {Box}
 */
function overlap(a, b) {
  return {
    left: Math.max(a.left, b.left),
    top: Math.max(a.top, b.top),
    right: Math.min(a.right, b.right),
    bottom: Math.min(a.bottom, b.bottom),
  };
}

/**
 * The largest box of the glyph's shape in the middle of the room. A whole multiple, if one is near, keeps texels even.
 * @param {Box} room
 * @param {import("./types.js").Animation} animation
 * @returns {Box}
 */
function fit(room, animation) {
  const shape = widthOf(animation) / animation.height;
  const texels = animation.frame_height;
  const most = Math.min(room.bottom - room.top, (room.right - room.left) / shape);
  const height = Math.floor(most % texels < most / 8 ? most - (most % texels) : most);
  const width = Math.round(height * shape);
  const left = Math.round((room.left + room.right - width) / 2);
  const top = Math.round((room.top + room.bottom - height) / 2);
  return { left, top, right: left + width, bottom: top + height };
}

/**
 * @param {View} view
 * @param {Box} room
 * @param {Box} clip
 * @param {number} time
 * @returns {import("./painter.js").Quad[]}
 */
function quadsOf({ animation, transport, page, exact }, room, clip, time) {
  const { mode, pages, shown, frame_width, frame_height } = animation;
  const whole = exact ? room : fit(room, animation);
  const held = transport?.held ?? null;
  const color = textColor(animation, held === null ? null : (shown[held]?.[0] ?? null));
  const cell =
    mode === "sprite"
      ? [frame_width, frame_height, shown[held ?? playingAt(animation, time)]?.[0] ?? 0]
      : [0, 0, 0];
  if (page !== undefined) {
    // A timeline's frames are no cells.
    const parts = mode === "timeline" ? [SHEET] : [SHEET, MARK];
    return parts.map((part) => ({ address: pages[page], part, box: whole, clip, color, cell }));
  }
  const unit = (whole.bottom - whole.top) / animation.height;
  const inPicture = overlap(whole, clip);
  // As in the game, every page is drawn from the picture's corner, and the shader leaves the rest of it clear.
  return animation.glyphs.map(({ width, height, provider_height }, i) => {
    const side = provider_height * unit;
    const box = { ...whole, right: whole.left + (side * width) / height, bottom: whole.top + side };
    return { address: pages[i], part: GLYPH, box, clip: inPicture, color, cell };
  });
}
