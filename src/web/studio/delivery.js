// Gets the pack to the server: the page's one main button, the report that follows it, and the menu beside it.
import { button, byId, formatBytes, make, withCode, worded } from "../common/dom.js";
import { say, sayIfKnown, sayMessage } from "../common/language.js";
import { listProblems } from "../common/problems.js";
import { showDialog } from "./dialogs.js";
import { noticeNews } from "./notices.js";
import { PluginChoice } from "./plugin_choice.js";
import { request } from "./requests.js";
import { stepList } from "./steps.js";
import { standalone } from "./transport.js";

/** @typedef {import("./types.js").Delivery} Report */

const DOWNLOAD_GRACE_MS = 60_000;
/** More warnings than this start folded, so that the steps stay in view. */
const MOST_WARNINGS = 2;

export class Delivery {
  #store;
  #plugins;

  /**
   * Each download waits for the edits before it, so a zip holds all that the page shows.
   * @param {import("./store.js").Store} store
   * @param {import("./types.js").Setup} setup
   * @param {import("./saving.js").Saving} saving
   */
  constructor(store, setup, saving) {
    this.#store = store;
    this.#plugins = new PluginChoice(store, setup);
    byId("deliver").onclick = () => this.#deliver();
    byId("download-pack").onclick = () => store.run(() => this.#download("pack", `${store.project.name}.zip`));
    byId("download-datapack").onclick = () =>
      store.run(() => this.#download("datapack", `${store.project.name}_datapack.zip`));
    byId("download-project").onclick = () =>
      store.run(() => this.#download("project", `${store.project.name}-project.zip`));
    byId("build").hidden = standalone;
    byId("build").onclick = () =>
      store.run(async () => {
        const folder = (await saving.withPlace("build"))?.built_in;
        if (folder) noticeNews(say("built_in", folder), true);
      });
    const more = byId("more-downloads");
    addEventListener("click", ({ target }) => {
      if (target !== more.firstElementChild) more.removeAttribute("open");
    });
    addEventListener("keydown", ({ key }) => {
      if (key === "Escape") more.removeAttribute("open");
    });
  }

  /** @param {boolean} hasEmoji Without any, the main action is to add some. */
  show(hasEmoji) {
    const cannotBuild = !hasEmoji || this.#store.project.errors > 0;
    for (const id of ["deliver", "download-pack", "download-datapack", "build"]) {
      byId(id).toggleAttribute("disabled", cannotBuild);
    }
    byId("download-project").toggleAttribute("disabled", !hasEmoji);
    byId("deliver").classList.toggle("primary", hasEmoji);
    this.#plugins.show();
  }

  async #deliver() {
    const { chatPlugins } = this.#plugins;
    const plugin = chatPlugins.length > 1 ? await askWhich(chatPlugins) : undefined;
    if (plugin === null) return;
    await this.#store.run(async () => {
      const { delivery } = await this.#store.post("deliver", { plugin });
      if (!delivery) return;
      await this.#download("server", delivery.zip, plugin);
      this.#report(delivery, plugin);
    });
  }

  /**
   * @param {string} what
   * @param {string} name
   * @param {string} [plugin]
   */
  async #download(what, name, plugin) {
    const body = { revision: this.#store.revision, plugin };
    const response = await request(`/api/download/${what}`, body, this.#store.tell("deliver"));
    const href = URL.createObjectURL(await response.blob());
    make("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_GRACE_MS);
    // From now on its characters are kept, which is a change to the project.
    await this.#store.follow();
  }

  /**
   * @param {Report} report
   * @param {string} [plugin]
   */
  #report(report, plugin) {
    const { name, path } = this.#store.project;
    const packButton = () =>
      make("button", { type: "button", onclick: () => this.#inDialog(() => this.#download("pack", `${name}.zip`)) }, `${say("download")} ${name}.zip`);
    const steps = stepList(report.steps, packButton);
    const finish = () => this.#inDialog(async () => {
      await this.#store.post("deliver/done", { id: report.id, plugin });
      steps.closest("dialog")?.close();
    });
    if (report.awaits_done) steps.append(make("li", {}, worded("p", "steps_done_help"), button("steps_done", finish)));
    showDialog("install_title", [
      make("p", {}, ...withCode(say("downloaded", report.zip, formatBytes(report.bytes)))),
      path ? "" : worded("p", "deliver_unsaved", { class: "caution" }),
      changesOf(report),
      warningsOf(report),
      steps,
      make("details", { class: "checks-list" }, worded("summary", "if_it_fails"), stepList(report.checks, packButton)),
    ]);
  }

  /**
   * A failure closes the dialog, which would cover its message.
   * @param {() => Promise<unknown>} job
   */
  #inDialog(job) {
    this.#store.run(() =>
      job().catch((error) => {
        document.querySelector("dialog")?.close();
        throw error;
      }),
    );
  }
}

/**
 * @param {string[]} plugins
 * @returns {Promise<?string>} Null if the user cancelled.
 */
async function askWhich(plugins) {
  const options = plugins.map((value) => make("option", { value }, sayIfKnown(`plugins_${value}`, value)));
  const menu = make("select", {}, ...options);
  const content = [make("label", {}, worded("span", "which_plugin"), menu)];
  return (await showDialog("deliver", content, ["download"])) && menu.value;
}

/** @param {Report} report */
function changesOf({ news, changes }) {
  if (news === "first") return "";
  const title = news === "changed" ? "changes" : changes.length ? "same_again" : "no_changes";
  const items = changes.map((change) => make("li", {}, sayMessage(change)));
  return make("section", { class: "changes" }, worded("h3", title), items.length ? make("ul", {}, ...items) : "");
}

/** @param {Report} report */
function warningsOf({ warnings }) {
  if (!warnings.length) return "";
  const list = make("ul", { class: "problems" });
  listProblems(
    list,
    warnings.map((message) => ({ message })),
  );
  if (warnings.length <= MOST_WARNINGS) return list;
  return make("details", { class: "warnings" }, make("summary", {}, say("warnings", warnings.length)), list);
}
