// Draws the program's steps as a numbered list, with a button to copy each command, path or line.
import { copyFrom } from "../common/copying.js";
import { button, make, withCode } from "../common/dom.js";
import { say, sayMessage } from "../common/language.js";

/** A longer run of lines to copy starts folded after this many. */
const MOST_LINES = 12;

/** @param {string} text */
function literal(text) {
  const code = make("code", {}, text);
  const copy = button("copy", async () => (copy.textContent = say((await copyFrom(code)) ? "copied_line" : "copy")), {
    class: "link",
    onblur: () => (copy.textContent = say("copy")),
  });
  return make("div", { class: "literal" }, code, copy);
}

/** @param {HTMLElement[]} lines */
function literals(lines) {
  const block = make("div", { class: "literals" }, ...lines.slice(0, MOST_LINES));
  if (lines.length <= MOST_LINES) return block;
  const rest = make("details", {}, make("summary", {}, say("more_lines", lines.length - MOST_LINES)));
  for (const line of lines.slice(MOST_LINES)) rest.append(line);
  block.append(rest);
  return block;
}

/**
 * @param {import("./types.js").NextStep[]} steps
 * @param {() => HTMLElement} packButton Makes the button that downloads the resource pack.
 */
export function stepList(steps, packButton) {
  const list = make("ol", { class: "steps" });
  /** @type {HTMLElement[]} */
  const lines = [];
  for (const [i, { message, form }] of steps.entries()) {
    const text = sayMessage(message);
    const step = list.lastElementChild;
    if (form === "step") list.append(make("li", {}, make("p", {}, ...withCode(text))));
    else if (form === "detail") step?.append(make("p", { class: "detail" }, ...withCode(text)));
    else if (form === "pack") step?.append(packButton());
    else lines.push(form === "literal" ? literal(text) : make("div", { class: "literal" }, make("code", {}, text)));
    if (lines.length && steps[i + 1]?.form !== form) step?.append(literals(lines.splice(0)));
  }
  return list;
}
