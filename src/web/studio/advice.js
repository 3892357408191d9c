// The chosen emoji's warnings, beside its picture, each with a button that takes the advice.
import { button, make } from "../common/dom.js";
import { listProblems, sayingOf } from "../common/problems.js";

/** @typedef {import("./types.js").Part} Part */
/** @typedef {import("./types.js").Problem} Problem */

export class Advice {
  element = make("ul", { class: "problems" });
  /** @type {Part[]} */
  #parts = [];
  #store;

  /** @param {import("./store.js").Store} store */
  constructor(store) {
    this.#store = store;
  }

  /** @param {Part[]} parts Of several, it shows the first one's, and a button serves all that got the same advice. */
  show(parts) {
    this.#parts = parts;
    const items = warningsOf(parts[0]).map(({ message, fix }) => ({
      message,
      action: fix && button(parts.length > 1 ? "apply_to_chosen" : "apply", () => this.#apply(sayingOf({ message }))),
    }));
    listProblems(this.element, items);
  }

  /** @param {string} saying */
  #apply(saying) {
    const fix = warningsOf(this.#parts[0]).find((warning) => sayingOf(warning) === saying)?.fix;
    const isSame = (/** @type {Problem} */ warning) => JSON.stringify(warning.fix) === JSON.stringify(fix);
    const ids = this.#parts.filter((part) => warningsOf(part).some(isSame)).map((part) => part.id);
    if (fix) this.#store.edit(ids, fix);
  }
}

/**
 * Those about the picture. The others stand at their fields.
 * @param {Part} [part]
 */
function warningsOf(part) {
  return part?.animation?.warnings ?? [];
}
