// The pane of settings: a tab each for the chosen emoji, the groups that they belong to, defaults and the pack.
import { arrange, button, byId, make, setText, withCode } from "../common/dom.js";
import { say } from "../common/language.js";
import { askForText } from "./dialogs.js";
import { chooseFiles } from "./drops.js";
import { groupsOf, withSourceFields } from "./fields.js";
import { Form } from "./form.js";
import { chooseTypeface } from "./new_tag.js";
import { noticeNews } from "./notices.js";
import { isFaulty } from "./store.js";

/** @typedef {import("./types.js").Part} Part */
/** @typedef {Part["kind"]} Tab */

/** @type {Tab[]} */
const TABS = ["emoji", "states", "pattern", "defaults", "pack"];

export class Settings {
  /** @type {Tab} */
  #tab = "emoji";
  /** @type {Part[]} That the open tab edits. */
  #parts = [];
  #buttons = TABS.map((tab) =>
    make("button", { type: "button", role: "tab", "data-say": `tab_${tab}`, onclick: () => this.open(tab) }),
  );
  #about = make("p", { class: "about" });
  #addState = button("add_state", () => this.#askForState());
  #join = button("join_frames", () => this.#store.ask("read", { ids: this.#ids(), as: "frames" }));
  // The second click of a double click would fall on the next emoji.
  #remove = make("button", {
    type: "button",
    id: "remove",
    onclick: (event) => event.detail > 1 || this.#delete(),
  });
  #store;
  #onChange;
  #entryForm;
  #packForm;

  /**
   * @param {import("./store.js").Store} store
   * @param {import("./types.js").Setup} setup
   * @param {import("./intake.js").Intake} intake
   * @param {() => void} onChange
   */
  constructor(store, setup, intake, onChange) {
    this.#store = store;
    this.#onChange = onChange;
    /** @type {import("./form.js").Listeners} */
    const listeners = {
      edit(parts, key, value, run) {
        const ids = parts.map((part) => part.id);
        if (key === "kind") store.ask("read", { ids, as: value });
        else store.edit(ids, { [key === "files" ? String(parts[0].source) : key]: value }, run);
      },
      fix: (id, changes) => store.edit([id], changes),
    };
    const chooseFile = (/** @type {string} */ as) =>
      chooseFiles("one", (files) => intake.take(files, { as }));
    const entryGroups = groupsOf(withSourceFields(setup.keys), () => chooseTypeface(store, this.#ids()));
    this.#entryForm = new Form("entry", entryGroups, listeners);
    this.#packForm = new Form("pack", groupsOf(setup.pack_keys, chooseFile), listeners);
    const actions = make("div", { class: "tools actions" }, this.#addState, this.#join, this.#remove);
    byId("entry").append(this.#about, this.#entryForm.element, actions);
    byId("pack").append(this.#packForm.element);
  }

  /** @param {Tab} tab */
  open(tab) {
    this.#tab = tab;
    this.#onChange();
  }

  /** Another emoji was chosen. Defaults and the pack's settings concern that one too, but the user is after its own. */
  follow() {
    this.#tab = "emoji";
  }

  /**
   * @param {Part[]} chosen
   * @param {?import("./types.js").Animation} built What the first last built.
   */
  show(chosen, built) {
    const all = this.#store.parts;
    /** @type {(part?: Part) => Part[]} */
    const line = (part) => (part ? [part, ...line(all.get(part.parent ?? ""))] : []);
    // Typing a pattern can take the chosen emoji away, and must not take the field with it.
    const typedIn = this.#tab === "pattern" && this.#entryForm.isTyping ? all.get(this.#parts[0].id) : undefined;
    const isLost = typedIn && !line(chosen[0]).includes(typedIn);
    const near = [
      ...(isLost ? line(typedIn) : chosen.length === 1 ? line(chosen[0]) : chosen),
      ...line(all.get("defaults")),
      ...line(all.get("pack")),
    ];
    const partsOf = (/** @type {Tab} */ tab) => near.filter((part) => part.kind === tab);
    const tabs = TABS.filter((tab) => partsOf(tab).length);
    const tab = tabs.includes(this.#tab) ? this.#tab : chosen.length ? tabs[0] : "pack";
    arrange(
      byId("tabs"),
      tabs.map((one) => this.#buttons[TABS.indexOf(one)]),
    );
    TABS.forEach((one, i) => {
      this.#buttons[i].ariaSelected = String(one === tab);
      this.#buttons[i].classList.toggle("faulty", partsOf(one).some(isFaulty));
    });
    this.#parts = partsOf(tab).map((part) => this.#store.edited(part));
    byId("pack").hidden = tab !== "pack";
    byId("entry").hidden = tab === "pack";
    const [first] = this.#parts;
    const isAlone = this.#parts.length === 1;
    const form = tab === "pack" ? this.#packForm : this.#entryForm;
    form.show(this.#parts, tab === "emoji" && isAlone ? built : null, this.#store);

    const about = this.#describe(tab);
    if (this.#about.textContent !== about.replaceAll("`", ""))
      this.#about.replaceChildren(...withCode(about));
    this.#addState.hidden = !isAlone || tab === "defaults";
    this.#join.hidden =
      isAlone || !this.#parts.every((part) => part.source === "gif" && part.animation?.source_frames === 1);
    this.#remove.hidden = tab === "defaults";
    setText(
      this.#remove,
      isAlone
        ? say(first.kind === "emoji" ? "remove" : "remove_group")
        : say("remove_several", this.#parts.length),
    );
  }

  /** @param {Tab} tab */
  #describe(tab) {
    const [first] = this.#parts;
    if (this.#parts.length > 1) return say("about_several", this.#parts.length);
    if (tab === "defaults" || tab === "pattern" || tab === "states") return say(`about_${tab}`, first.name);
    const parent = this.#store.parts.get(first.parent ?? "");
    return parent && first.state !== null ? say("state_of", parent.name) : "";
  }

  #ids() {
    return this.#parts.map((part) => part.id);
  }

  async #askForState() {
    const [{ id, state, parent }] = this.#parts;
    const name = await askForText({
      title: "add_state",
      label: "state_name",
      help: say("state_help"),
      answer: "add",
    });
    if (name) this.#store.ask("add-state", { id: state === null ? id : parent, name });
  }

  #delete() {
    const [ids, names] = [this.#ids(), this.#parts.map((part) => part.name)];
    this.#store.run(async () => {
      // A key that is held down asks again before the first answer has come.
      if (!ids.every((id) => this.#store.parts.has(id))) return;
      await this.#store.post("remove", { ids });
      const what = ids.length > 1 ? say("count", ids.length) : names[0];
      noticeNews(say("removed", what));
    });
  }
}
