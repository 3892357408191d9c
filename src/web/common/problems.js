// The build's errors and warnings as a list.
import { make, withCode } from "./dom.js";
import { sayMessage, saySentence } from "./language.js";

/** @typedef {{error?: boolean, message: import("./language.js").Message, subject?: string, action?: ?HTMLElement}} Item */

/**
 * Equal for two problems that say the same.
 * @param {{message: import("./language.js").Message}} problem
 */
export function sayingOf({ message }) {
  return JSON.stringify(message);
}

/**
 * Leaves an unchanged list alone, so that a screen reader says it once. Returns whether it changed.
 * @param {HTMLElement} list
 * @param {Item[]} problems
 */
export function listProblems(list, problems) {
  const items = problems.map(({ error, message, subject, action }) =>
    make(
      "li",
      { class: error ? "error" : "warning" },
      make(
        "span",
        {},
        subject ? make("b", {}, `${subject}: `) : "",
        ...withCode(subject ? sayMessage(message) : saySentence(message)),
      ),
      action ?? "",
    ),
  );
  if (list.textContent === items.map((item) => item.textContent).join("")) return false;
  list.replaceChildren(...items);
  return true;
}
