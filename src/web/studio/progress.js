// Says what long work is doing, with a button that gives it up. Short work is over before this shows.
import { button, make, setText } from "../common/dom.js";
import { say, sayIfKnown } from "../common/language.js";

/**
 * @typedef {object} Work
 * @property {string} what Its words are `work_` and this.
 * @property {string} [subject] A file's name.
 * @property {boolean} [mayCancel]
 * @property {number} [done]
 * @property {number} [total] With none, the bar only says that work goes on.
 */

export class Progress {
  #text = make("span");
  #bar = make("progress", { "data-say-label": "working" });
  #cancel;

  /** @param {() => void} cancel */
  constructor(cancel) {
    this.#cancel = button("cancel", cancel);
    this.element = make("div", { id: "progress", role: "status", hidden: true }, this.#text, this.#bar, this.#cancel);
  }

  /** @param {?Work} work Null when there is none. */
  show(work) {
    this.element.hidden = !work;
    if (!work) return;
    const { what, subject = "", mayCancel, done = 0, total } = work;
    const doing = sayIfKnown(`work_${what}`, say("working"), subject);
    setText(this.#text, total && !subject ? say("work_count", doing, done, total) : doing);
    if (total) this.#bar.value = done / total;
    else this.#bar.removeAttribute("value");
    this.#cancel.hidden = !mayCancel;
  }
}
