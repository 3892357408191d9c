// The control for each kind of manifest key.
import { button, make, segments, setText } from "../common/dom.js";
import { say, sayIfKnown } from "../common/language.js";

/** @typedef {(value: import("./types.js").Changes[string], run?: import("./store.js").Run) => void} Emit */
/**
 * What a control shows.
 * @typedef {object} Shown
 * @property {string} own The value that is given here; empty if none is.
 * @property {string} effective The value that counts: that one, an inherited one or the default.
 * @property {string[]} [items] Of the effective value.
 * @property {string} placeholder
 * @property {boolean} refill Whether it replaces even what the user is typing.
 * @property {boolean} isHeld Whether what the user is typing has changed nothing.
 */
/** @typedef {{element: HTMLElement, extras?: HTMLElement[], set: (shown: Shown) => void, isTyping?: () => boolean}} Control */
/**
 * @typedef {object} Field
 * @property {import("./types.js").Key} key
 * @property {keyof typeof CONTROLS} control
 * @property {boolean} wide
 * @property {() => void} [choose] Of a file: opens the dialog.
 */
/** @typedef {(field: Field, emit: Emit, id: string) => Control} Maker */

/**
 * @template {"span" | "option"} Tag
 * @param {Tag} tag
 * @param {import("./types.js").Key} key
 * @param {string} choice
 */
function choiceLabel(tag, key, choice) {
  return make(tag, { "data-say": `${key.name}_${choice}`, value: tag === "option" && choice }, choice);
}

/**
 * All that is typed until the field is left, or Enter is pressed, is one run. Escape takes the run back.
 * @type {Maker}
 */
function text({ key }, emit, id) {
  let [run, before, isComposing, isHeld] = ["", "", false, false];
  const start = () => (run ||= String(Math.random()));
  const send = () => emit(element.value.trim() || null, { run: start(), typing: true });
  /** @param {boolean} keep */
  const end = (keep) => {
    // A field that was empty, as for emoji whose values differ, must not erase them by being empty again.
    keep &&= element.value.trim() !== before;
    const ended = run;
    run = "";
    if (ended) emit((keep && element.value.trim()) || null, { run: ended, typing: !keep });
  };
  /** @param {KeyboardEvent} event */
  const press = (event) => {
    if (!run || event.isComposing) return;
    // A run that has changed nothing has no step, and Undo would take back an earlier one.
    const isUndo = isHeld && event.key === "z" && (event.ctrlKey || event.metaKey);
    if (event.key !== "Enter" && event.key !== "Escape" && !isUndo) return;
    event.preventDefault();
    event.stopPropagation();
    end(event.key === "Enter");
  };
  const words = key.choices.map((value) => make("option", { value }));
  /** @type {HTMLInputElement} */
  const element = make("input", {
    type: "text",
    autocomplete: "off",
    spellcheck: "false",
    list: words.length > 0 && `${id}-words`,
    // Half a Chinese word is no value.
    oninput: () => isComposing || send(),
    oncompositionstart: () => (isComposing = Boolean(start())),
    oncompositionend: () => {
      isComposing = false;
      send();
    },
    onkeydown: press,
    // A visit to another window, to copy a value, does not leave the field.
    onblur: () => document.activeElement === element || end(true),
  });
  return {
    element,
    extras: words.length ? [make("datalist", { id: `${id}-words` }, ...words)] : [],
    isTyping: () => Boolean(run),
    set(shown) {
      isHeld = shown.isHeld;
      if (shown.refill && !isComposing) run = "";
      if (!run) element.value = before = shown.own;
      element.placeholder = shown.placeholder;
    },
  };
}

/** @type {Maker} */
function menu({ key }, emit) {
  const other = make("option", { value: "", hidden: true });
  const options = key.choices.map((choice) => choiceLabel("option", key, choice));
  /** @type {HTMLSelectElement} */
  const element = make(
    "select",
    { autocomplete: "off", onchange: () => emit(element.value) },
    ...options,
    other,
  );
  return {
    element,
    set({ effective, placeholder }) {
      setText(other, effective || placeholder);
      element.value = key.choices.includes(effective) ? effective : "";
    },
  };
}

/** @type {Maker} */
function radios({ key }, emit, id) {
  const choices = key.choices.toSorted((a, b) => Number(b === key.fallback) - Number(a === key.fallback));
  /** @type {[string, HTMLElement][]} */
  const options = choices.map((choice) => [choice, choiceLabel("span", key, choice)]);
  const { element, set } = segments(id, `key_${key.name}`, options, emit);
  return { element, set: ({ effective }) => set(effective) };
}

/** @type {Maker} */
function checks({ key }, emit) {
  const boxes = key.choices.map((value) => make("input", { type: "checkbox", value, autocomplete: "off" }));
  const labels = boxes.map((box) => make("label", {}, box, " ", choiceLabel("span", key, box.value)));
  const onchange = () => emit(boxes.filter((box) => box.checked).map((box) => box.value));
  return {
    element: make(
      "div",
      { class: "checklist", role: "group", "data-say-label": `key_${key.name}`, onchange },
      ...labels,
    ),
    set({ effective, items = [effective] }) {
      for (const box of boxes) box.checked = items.includes(box.value);
    },
  };
}

/** @type {Maker} */
function file({ key, choose }, emit) {
  const name = make("span", { class: "file" });
  const clear = button("clear", () => emit(null));
  const parts = [name, button("choose_file", () => choose?.()), clear];
  return {
    element: make("div", { class: "tools", role: "group", "data-say-label": `key_${key.name}` }, ...parts),
    set({ own, effective }) {
      setText(name, (effective !== "false" && effective) || sayIfKnown(`empty_${key.name}`, say("none")));
      clear.hidden = !own;
    },
  };
}

export const CONTROLS = { text, menu, radios, checks, file };
