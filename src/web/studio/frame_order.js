// A row of the source's frames that edits `order`, by dragging, by buttons or by keyboard.
import { button, make, reveal, setText, worded } from "../common/dom.js";
import { say } from "../common/language.js";
import { paintFrame } from "./source_view.js";

/** @typedef {{frame: number, delay: ?string}} Step `delay` is set where the entry lists one a step. */

const MOST_SHOWN = 600;

export class FrameOrder {
  /** @type {Step[]} */
  #steps = [];
  /** @type {?import("./types.js").Source} */
  #source = null;
  #at = 0;
  #dragged = -1;
  #drawn = "";
  #id = "";
  #row = make("div", {
    class: "frames",
    role: "listbox",
    "aria-orientation": "horizontal",
    "data-say-label": "order",
    onkeydown: (event) => this.#press(event),
    ondragover: (event) => this.#dragged >= 0 && event.preventDefault(),
    ondrop: (event) => this.#drop(event),
    ondragend: () => (this.#dragged = -1),
  });
  #help = make("p", { class: "muted" });
  #earlier = button("earlier", () => this.#move(this.#at, this.#at - 1));
  #later = button("later", () => this.#move(this.#at, this.#at + 1));
  #repeat = button("repeat", () => this.#splice(this.#at + 1, 0, this.#steps[this.#at]));
  #leaveOut = button("leave_out", () => this.#splice(this.#at, 1));
  #reset = button("reset", () => this.#onEdit({ order: null }));
  #add;
  #onEdit;
  #onChoose;

  /**
   * @param {(changes: import("./types.js").Changes) => void} onEdit
   * @param {() => void} onAddFrames
   * @param {(frame: number) => void} onChoose
   */
  constructor(onEdit, onAddFrames, onChoose) {
    this.#onEdit = onEdit;
    this.#onChoose = onChoose;
    this.#add = button("more_frames", onAddFrames);
    const buttons = [this.#earlier, this.#later, this.#repeat, this.#leaveOut, this.#reset, this.#add];
    const head = make("header", {}, worded("h2", "order"), make("div", { class: "tools" }, ...buttons));
    this.element = make("section", { class: "card order" }, head, this.#row, this.#help);
  }

  /**
   * @param {?import("./types.js").Part} part Null to hide the row.
   * @param {?import("./types.js").Source} source Null while it loads.
   */
  show(part, source) {
    const count = source?.frames ?? part?.animation?.source_frames ?? 0;
    this.element.hidden = !part || !count;
    if (!part) return;
    const { order, delay } = part.settings;
    // While an order is being typed, the row waits for the program to read it.
    if (part.id === this.#id && order && !order.items) return;
    if (part.id !== this.#id) this.#at = this.#row.scrollLeft = 0;
    this.#id = part.id;
    this.#source = source;
    const frames = order?.items?.map(Number).filter((frame) => frame < count) ?? [...Array(count).keys()];
    const delays = delay?.items ?? [];
    const hasDelays = delays.length > 1 && delays.length === frames.length;
    this.#steps = frames.map((frame, i) => ({ frame, delay: hasDelays ? delays[i] : null }));
    this.#reset.disabled = order?.from !== "own";
    this.#add.hidden = part.source !== "frames";
    this.#draw();
  }

  #draw() {
    const shown = this.#steps.length <= MOST_SHOWN ? this.#steps : [];
    const focus = document.activeElement;
    const hadFocus = this.#row.contains(focus);
    const drawing = JSON.stringify([say("frame"), this.#source?.picture, shown]);
    if (drawing !== this.#drawn)
      this.#row.replaceChildren(...shown.map(({ frame }, i) => this.#tile(frame, i)));
    this.#at = Math.max(0, Math.min(this.#at, shown.length - 1));
    setText(this.#help, say(this.#steps.length > MOST_SHOWN ? "order_long" : "order_help"));
    this.#earlier.disabled = this.#at === 0;
    this.#later.disabled = this.#at >= shown.length - 1;
    this.#repeat.disabled = !shown.length;
    this.#leaveOut.disabled = shown.length < 2;
    // A button that has done all it can is disabled, and would drop the focus.
    const lostFocus = this.element.contains(focus) && focus?.matches(":disabled");
    this.#row.querySelectorAll("button").forEach((tile, i) => {
      const isNew = tile.ariaSelected !== "true";
      tile.ariaSelected = String(i === this.#at);
      tile.tabIndex = i === this.#at ? 0 : -1;
      if (i !== this.#at) return;
      if (hadFocus || lostFocus) tile.focus({ preventScroll: true });
      if (isNew) reveal(this.#row, tile);
    });
    this.#drawn = drawing;
  }

  /**
   * @param {number} frame
   * @param {number} at
   */
  #tile(frame, at) {
    const picture = make("span");
    if (this.#source) paintFrame(picture, this.#source, frame);
    const attributes = {
      type: "button",
      class: "frame",
      role: "option",
      draggable: "true",
      "aria-label": say("frame_number", frame),
      onclick: () => this.#choose(at),
      ondragstart: (/** @type {DragEvent} */ event) => {
        this.#dragged = at;
        event.dataTransfer?.setData("application/x-packgen-frame", String(at));
      },
    };
    return make("button", attributes, make("span", { class: "original" }, picture), String(frame));
  }

  /**
   * A frame takes the place of the tile that it lands on, or goes between two.
   * @param {DragEvent} event
   */
  #drop(event) {
    const from = this.#dragged;
    this.#dragged = -1;
    if (from < 0) return;
    event.preventDefault();
    const boxes = [...this.#row.children].map((tile) => tile.getBoundingClientRect());
    const passed = boxes.filter((box) => box.right <= event.clientX).length;
    const isOnTile = event.clientX >= boxes[passed]?.left;
    const to = isOnTile || passed <= from ? passed : passed - 1;
    if (to !== from) this.#move(from, to);
  }

  /** @param {number} at */
  #choose(at) {
    this.#at = at;
    this.#draw();
    this.#onChoose(this.#steps[this.#at].frame);
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    /** @type {Record<string, number>} */
    const targets = {
      ArrowLeft: this.#at - 1,
      ArrowRight: this.#at + 1,
      Home: 0,
      End: this.#steps.length - 1,
    };
    if (event.key === "Delete" || event.key === "Backspace") this.#leaveOut.click();
    else if (!(event.key in targets)) return;
    else if (event.shiftKey) this.#move(this.#at, targets[event.key]);
    else this.#choose(targets[event.key]);
    event.preventDefault();
  }

  /**
   * @param {number} from
   * @param {number} to
   */
  #move(from, to) {
    if (to >= 0 && to < this.#steps.length) this.#splice(to, 0, ...this.#steps.splice(from, 1));
  }

  /**
   * @param {number} at
   * @param {number} removed
   * @param {...Step} added
   */
  #splice(at, removed, ...added) {
    const steps = this.#steps;
    steps.splice(at, removed, ...added);
    this.#at = at;
    const delays = steps.flatMap((step) => step.delay ?? []);
    this.#onEdit({
      order: steps.map((step) => String(step.frame)),
      ...(delays.length ? { delay: delays } : {}),
    });
  }
}
