// The three steps from nothing to the server: add pictures, choose the plugin, download.
import { button, byId, make, worded } from "../common/dom.js";
import { standalone } from "./transport.js";

/** They work beside another plugin, and so are no answer to "which one?". */
const COMPANIONS = ["geyser", "discordsrv"];
const [NONE, SEVERAL] = ["none", "several"];

export class Guide {
  #isWanted = standalone;
  /** @type {string[]} */
  #plugins = [];
  #download;
  #menu;
  #steps;
  #store;
  #fallback;

  /**
   * @param {import("./store.js").Store} store
   * @param {import("./types.js").Setup} setup
   * @param {() => void} addPictures
   * @param {() => void} download
   */
  constructor(store, setup, addPictures, download) {
    this.#store = store;
    this.#fallback = setup.pack_keys.find((key) => key.name === "plugins")?.fallback ?? "";
    const plugins = setup.plugins.filter((plugin) => !COMPANIONS.includes(plugin));
    this.#menu = make(
      "select",
      { id: "plugin", autocomplete: "off", onchange: () => this.#choose() },
      ...plugins.map((value) => make("option", { value, "data-say": `plugins_${value}` }, value)),
      worded("option", "no_plugin", { value: NONE }),
      worded("option", "several_plugins", { value: SEVERAL, hidden: true }),
    );
    this.#download = button("step_download", download, { class: "primary" });
    this.#steps = [
      make("li", {}, button("step_add", addPictures)),
      make("li", {}, worded("label", "step_plugin", { for: "plugin" }), this.#menu),
      make("li", {}, this.#download),
    ];
    byId("guide").append(...this.#steps);
  }

  /** @param {boolean} hasEmoji The steps show once the project has been empty. */
  show(hasEmoji) {
    this.#isWanted ||= !hasEmoji;
    byId("guide").hidden = !this.#isWanted;
    const pack = this.#store.parts.get("pack");
    const given = pack && this.#store.edited(pack).settings.plugins;
    this.#plugins = given ? (given.items ?? []) : [this.#fallback];
    const main = this.#plugins.filter((plugin) => !COMPANIONS.includes(plugin));
    this.#menu.value = main.length > 1 ? SEVERAL : (main[0] ?? NONE);
    this.#steps[0].classList.toggle("done", hasEmoji);
    this.#download.disabled = !hasEmoji || this.#store.project.errors > 0;
  }

  #choose() {
    const kept = this.#plugins.filter((plugin) => COMPANIONS.includes(plugin));
    this.#store.edit(["pack"], { plugins: this.#menu.value === NONE ? kept : [this.#menu.value, ...kept] });
  }
}
