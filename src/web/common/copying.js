// The buttons that copy an emoji's ready-made texts.
import { button, make, setText, withCode, worded } from "./dom.js";
import { say, sayIfKnown } from "./language.js";

/** @typedef {import("./types.js").Animation} Animation */
/** @typedef {{label: string, text: string, note?: string}} Snippet */

/**
 * @param {Animation} animation
 * @returns {Snippet[]}
 */
function snippetsOf({ keywords, color, mode, minimessage, tellraw, tellraw_fits_chat, paste }) {
  const isOnePlugin = paste.every(({ plugin }) => plugin === paste[0].plugin);
  const places = paste.map(({ use, plugin, text }) => {
    const whose = isOnePlugin ? "" : ` · ${sayIfKnown(`plugins_${plugin}`, plugin ?? "")}`;
    return { label: sayIfKnown(`paste_${use}`, use) + whose, text };
  });
  return [
    { label: say("copy_keyword"), text: keywords[0] },
    ...places,
    { label: say("copy_color"), text: mode === "sprite" ? "" : (color ?? "#ffffff") },
    { label: say("copy_minimessage"), text: minimessage },
    { label: say("copy_tellraw"), text: tellraw, note: tellraw_fits_chat ? "" : say("tellraw_long") },
  ].filter((snippet) => snippet.text);
}

/**
 * @param {HTMLElement} element It is in view, and its text is copied.
 * @returns {Promise<boolean>} False if the user must copy it by hand; it is then selected.
 */
export async function copyFrom(element) {
  try {
    await navigator.clipboard.writeText(element.textContent ?? "");
    return true;
  } catch {
    // A page that came over plain HTTP has no clipboard.
    getSelection()?.selectAllChildren(element);
    return document.execCommand("copy");
  }
}

export class Copying {
  #shown = "";
  #buttons = make("div", { class: "tools" });
  #status = make("p", { class: "muted", role: "status" });
  #text = make("pre", { hidden: true });
  #getYaml;

  element = make(
    "div",
    { class: "copying", role: "group", "data-say-label": "copy" },
    this.#buttons,
    this.#text,
    this.#status,
  );

  /** @param {() => Promise<{yaml?: string, note?: string}>} getYaml Of the emoji that is shown. */
  constructor(getYaml) {
    this.#getYaml = getYaml;
  }

  /** @param {?Animation} animation */
  show(animation) {
    const snippets = animation ? snippetsOf(animation) : [];
    const shown = JSON.stringify([animation?.pages, snippets]);
    if (shown === this.#shown) return;
    this.#shown = shown;
    this.element.hidden = !animation;
    this.#text.hidden = true;
    setText(this.#status, "");
    this.#buttons.replaceChildren(
      worded("h2", "copy"),
      ...snippets.map((one) => make("button", { type: "button", onclick: () => this.#copy(one) }, one.label)),
      button("copy_yaml", async () => {
        const { yaml = "", note } = await this.#getYaml();
        await this.#copy({ label: "", text: yaml, note: sayIfKnown(`yaml_${note}`, "") });
      }),
    );
  }

  /** @param {Snippet} snippet */
  async #copy({ text, note = "" }) {
    this.#text.textContent = text;
    this.#text.hidden = false;
    const message = say((await copyFrom(this.#text)) ? "copied" : "copy_by_hand");
    this.#status.replaceChildren(message, " ", ...withCode(note));
  }
}
