// A form of manifest keys for one or several parts. It checks nothing: the program's messages show at the fields.
import { button, make, setText, withCode } from "../common/dom.js";
import { say, sayIfKnown, sayMessage } from "../common/language.js";
import { listProblems, sayingOf } from "../common/problems.js";
import { CONTROLS } from "./controls.js";
import { applies, placeholderOf, settingOf } from "./fields.js";

/** @typedef {import("./types.js").Part} Part */
/** @typedef {import("./types.js").Problem & {part: Part}} Found */
/**
 * @typedef {object} Row
 * @property {import("./controls.js").Field} field
 * @property {import("./controls.js").Control} control
 * @property {HTMLElement} box
 * @property {HTMLElement} origin Says where an inherited value comes from.
 * @property {HTMLElement} unset
 * @property {?HTMLInputElement} off The box that stands for `false`.
 * @property {HTMLElement} result Says what a value with `<name>` and the like comes to.
 * @property {HTMLElement} help
 * @property {HTMLElement} problems
 */
/**
 * @typedef {object} Listeners
 * @property {(parts: Part[], key: string, ...rest: Parameters<import("./controls.js").Emit>) => void} edit
 * @property {(id: string, changes: import("./types.js").Changes) => void} fix
 */

const MOST_PROBLEMS = 5;
/** For the tip, and a message between it and its field. */
const TIP_ROOM = 180;

export class Form {
  /** @type {Row[]} */
  #rows = [];
  /** @type {Part[]} */
  #parts = [];
  #subject = "";
  #general = make("ul", { class: "problems", "aria-live": "polite" });
  #tip = make("p", { class: "tip", "aria-hidden": "true" });
  #on;

  element = make("div", { class: "form" }, this.#general);

  /**
   * @param {string} name Keeps its ids apart from another form's.
   * @param {import("./fields.js").Group[]} groups
   * @param {Listeners} listeners
   */
  constructor(name, groups, listeners) {
    this.#on = listeners;
    for (const [i, group] of groups.entries()) {
      const title = { "data-say": `group_${group.name}` };
      const rows = group.fields.map((field) => this.#newRow(`${name}-${field.key.name}`, field));
      this.#rows.push(...rows);
      const fields = make("fieldset", {}, ...rows.flatMap((row) => [row.box, row.problems]));
      if (i && !group.isFolded) fields.prepend(make("legend", title, group.name));
      const summary = make("summary", {}, make("span", title, group.name), make("small"));
      this.element.append(group.isFolded ? make("details", { class: "folded" }, summary, fields) : fields);
    }
    this.element.append(this.#tip);
    for (const scrolling of ["wheel", "touchmove"]) {
      addEventListener(scrolling, () => setText(this.#tip, ""), { passive: true });
    }
  }

  /**
   * @param {string} id
   * @param {import("./controls.js").Field} field
   * @returns {Row}
   */
  #newRow(id, field) {
    const { name, choices } = field.key;
    /** @type {import("./controls.js").Emit} */
    const emit = (value, run) => this.#on.edit(this.#parts, name, value, run);
    const control = CONTROLS[field.control](field, emit, id);
    const help = make("p", { class: "help", id: `${id}-help`, hidden: name !== "mode" });
    const problems = make("ul", { class: "problems", id: `${id}-problems`, "aria-live": "polite" });
    control.element.id = id;
    control.element.setAttribute("aria-describedby", `${problems.id} ${help.id}`);
    const origin = make("span", { class: "origin" });
    const result = make("p", { class: "help result" });
    const unset = button("unset", () => emit(null), { class: "link" });
    const onchange = () => emit(off?.checked ? "false" : true);
    const hasOff = choices.includes("false") && sayIfKnown(`off_${name}`, "");
    /** @type {?HTMLInputElement} */
    const off = hasOff ? make("input", { type: "checkbox", autocomplete: "off", onchange }) : null;
    const explain = () => {
      this.#tip.replaceChildren(...withCode(help.hidden ? (help.textContent ?? "") : ""));
      this.#tip.classList.toggle("above", box.getBoundingClientRect().bottom > innerHeight - TIP_ROOM);
    };
    /** @type {HTMLElement} */
    const box = make(
      "div",
      {
        class: field.wide ? "field wide" : "field",
        onfocusin: explain,
        onfocusout: () => setText(this.#tip, ""),
      },
      make(
        "div",
        { class: "caption" },
        make("label", { for: id, "data-say": `key_${name}` }, name),
        origin,
        unset,
      ),
      control.element,
      ...(control.extras ?? []),
      result,
      off ? make("label", { class: "off" }, off, " ", make("span", { "data-say": `off_${name}` })) : "",
      help,
    );
    return { field, control, box, origin, unset, off, result, help, problems };
  }

  get isTyping() {
    return this.#rows.some((row) => row.control.isTyping?.());
  }

  /**
   * @param {Part[]} parts
   * @param {?import("./types.js").Animation} built What a single part last built.
   * @param {Pick<import("./store.js").Store, "refills" | "held">} store While `refills` and the parts stay the
   * same, what is being typed is left alone.
   */
  show(parts, built, { refills, held }) {
    const subject = JSON.stringify([refills, parts.map((part) => part.id)]);
    this.#parts = parts;
    const problems = parts.flatMap((part) => atFields(part).map((problem) => ({ ...problem, part })));
    const isNew = subject !== this.#subject;
    const placed = new Set();
    for (const row of this.#rows) {
      const { key } = row.field;
      const isFiles = key.name === "files" && parts[0].kind === "pattern";
      const atKey = problems.filter((problem) => problem.key === (isFiles ? parts[0].source : key.name));
      const isTyping = Boolean(row.control.isTyping?.());
      const own = isTyping && held ? held.map((problem) => ({ ...problem, fix: null, part: parts[0] })) : atKey;
      const isUseful = parts.every((part) => applies(key, part, parts.length === 1, part.animation ?? built));
      row.box.hidden = !isUseful && !own.length && !isTyping;
      if (!row.box.hidden) this.#fill(row, built, { refill: isNew, isHeld: held !== null });
      row.control.element.setAttribute("aria-invalid", String(own.some((problem) => problem.error)));
      if (this.#list(row.problems, own) && row.box.contains(document.activeElement)) {
        row.problems.scrollIntoView({ block: "nearest" });
      }
      for (const problem of atKey) placed.add(problem);
    }
    this.#list(
      this.#general,
      problems.filter((problem) => !placed.has(problem)),
    );
    for (const fieldset of this.element.querySelectorAll("fieldset")) {
      fieldset.hidden = !fieldset.querySelector(".field:not([hidden])");
    }
    for (const folded of this.element.querySelectorAll("details")) {
      const count = folded.querySelectorAll(".field.own:not([hidden])").length;
      folded.hidden = !folded.querySelector(".field:not([hidden])");
      setText(folded.children[0].children[1], count ? say("some_set", count) : "");
      if (folded.querySelector(".problems li")) folded.open = true;
    }
    this.#subject = subject;
  }

  /**
   * @param {Row} row
   * @param {?import("./types.js").Animation} built
   * @param {{refill: boolean, isHeld: boolean}} typing
   */
  #fill({ field, control, box, origin, unset, off, result, help }, built, typing) {
    const { key } = field;
    const [first] = this.#parts;
    const settings = this.#parts.map((part) => settingOf(part, key.name));
    const texts = this.#parts.map(
      (part, i) =>
        (key.name === "mode" && settings[i]?.from !== "own" ? part.mode : settings[i]?.text) ??
        key.fallback ??
        "",
    );
    const isMixed = texts.some((text) => text !== texts[0]);
    const isOwn = settings.some((setting) => setting?.from === "own");
    const inherited = isOwn || isMixed ? undefined : settings[0];
    const effective = isMixed ? "" : texts[0];
    const handedDown =
      inherited?.text === "false" ? sayIfKnown(`false_${key.name}`, "false") : inherited?.text;
    const placeholder = isMixed ? say("mixed") : (handedDown ?? placeholderOf(key, first, built));
    const isTemplate = built && /<\w+>/.test(effective) && key.group === "chat";
    setText(result, isTemplate ? `→ ${placeholderOf(key, first, built)}` : "");
    control.set({ own: isOwn ? effective : "", effective, items: settings[0]?.items, placeholder, ...typing });
    box.classList.toggle("own", isOwn);
    box.classList.toggle("inherited", Boolean(inherited));
    setText(origin, inherited ? sayIfKnown(`from_${inherited.from}`, "") : "");
    // An emptied text field says the same, unless its parts disagree.
    unset.hidden =
      !isOwn || key.name === "kind" || field.control === "file" || (field.control === "text" && !isMixed);
    if (off)
      Object.assign(off, {
        checked: effective === "false",
        indeterminate: isMixed && texts.includes("false"),
      });
    const topic =
      key.name === "mode" ? effective : first.kind === "pack" && key.name === "name" ? "pack_name" : key.name;
    setText(help, sayIfKnown(`help_${topic}`, sayMessage(key.help)));
    box.title = help.hidden ? (help.textContent ?? "").replaceAll("`", "") : "";
  }

  /**
   * @param {HTMLElement} list
   * @param {Found[]} problems
   */
  #list(list, problems) {
    const items = problems.slice(0, MOST_PROBLEMS).map(({ error, message, fix, part }) => ({
      error,
      message,
      subject: this.#parts.length > 1 ? part.name : "",
      action: fix && button("apply", () => this.#on.fix(part.id, fix)),
    }));
    // The same words may be about another emoji, or come with other advice.
    const advice = JSON.stringify(
      problems.slice(0, MOST_PROBLEMS).map(({ part, fix }) => fix && [part.id, fix]),
    );
    if (list.dataset.advice !== advice) list.replaceChildren();
    list.dataset.advice = advice;
    return listProblems(list, items);
  }
}

/**
 * Errors come first. Warnings about the picture are left to show beside it.
 * @param {Part} part
 */
function atFields({ problems, animation }) {
  const others = problems.filter((problem) => !animation?.warnings.map(sayingOf).includes(sayingOf(problem)));
  return others.sort((a, b) => Number(b.error) - Number(a.error));
}
