// The choice of the server's plugin, beside the download. It is a short way to the pack's `plugins`.
import { byId, make, worded } from "../common/dom.js";

/** They work beside another plugin, and so are no answer to "which one?". */
const COMPANIONS = ["geyser", "discordsrv"];
const [NONE, SEVERAL] = ["none", "several"];

export class PluginChoice {
  #menu = /** @type {HTMLSelectElement} */ (byId("plugin"));
  #store;
  #fallback;

  /**
   * @param {import("./store.js").Store} store
   * @param {import("./types.js").Setup} setup
   */
  constructor(store, setup) {
    this.#store = store;
    this.#fallback = setup.pack_keys.find((key) => key.name === "plugins")?.fallback ?? "";
    const plugins = setup.plugins.filter((plugin) => !COMPANIONS.includes(plugin));
    this.#menu.append(
      ...plugins.map((value) => make("option", { value, "data-say": `plugins_${value}` }, value)),
      worded("option", "no_plugin", { value: NONE }),
      worded("option", "several_plugins", { value: SEVERAL, hidden: true }),
    );
    this.#menu.onchange = () => this.#choose();
  }

  get #plugins() {
    const pack = this.#store.parts.get("pack");
    const given = pack && this.#store.edited(pack).settings.plugins;
    return given ? (given.items ?? []) : [this.#fallback];
  }

  /** Those of the pack's plugins of which a server has only one. */
  get chatPlugins() {
    return this.#plugins.filter((plugin) => !COMPANIONS.includes(plugin));
  }

  show() {
    const chosen = this.chatPlugins;
    this.#menu.value = chosen.length > 1 ? SEVERAL : (chosen[0] ?? NONE);
  }

  #choose() {
    const kept = this.#plugins.filter((plugin) => COMPANIONS.includes(plugin));
    this.#store.edit(["pack"], { plugins: this.#menu.value === NONE ? kept : [this.#menu.value, ...kept] });
  }
}
