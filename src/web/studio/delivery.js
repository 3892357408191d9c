// Gets the pack to the server: Build, the downloads, and each plugin's zip with its next steps.
import { byId, formatBytes, make, withCode, worded } from "../common/dom.js";
import { say, sayIfKnown, sayMessage } from "../common/language.js";
import { listProblems } from "../common/problems.js";
import { showDialog } from "./dialogs.js";
import { request } from "./requests.js";
import { standalone } from "./transport.js";

/** @typedef {import("./types.js").Result} Result */

const DOWNLOAD_GRACE_MS = 60_000;

export class Delivery {
  #store;
  #onProgress;

  /**
   * Each waits for the edits before it, so a zip holds all that the page shows.
   * @param {import("./store.js").Store} store
   * @param {import("./saving.js").Saving} saving
   * @param {(done: number, total: number) => void} onProgress
   */
  constructor(store, saving, onProgress) {
    this.#store = store;
    this.#onProgress = onProgress;
    byId("build").hidden = standalone;
    byId("install").hidden = !standalone;
    byId("build").onclick = () =>
      store.run(async () => this.#report((await saving.withPlace("build"))?.result));
    byId("install").onclick = () => this.install(false);
    byId("download-pack").onclick = () => store.run(() => this.#download("pack", `${this.#packName()}.zip`));
    byId("download-project").onclick = () =>
      store.run(() => this.#download("project", `${this.#packName()}-project.zip`));
  }

  /** @param {boolean} hasEmoji */
  show(hasEmoji) {
    const cannotBuild = !hasEmoji || this.#store.project.errors > 0;
    for (const id of ["build", "install", "download-pack"]) byId(id).toggleAttribute("disabled", cannotBuild);
    byId("download-project").toggleAttribute("disabled", !hasEmoji);
  }

  /** @param {boolean} atOnce Whether the first zip is downloaded without a further click. */
  install(atOnce) {
    this.#store.run(async () => {
      const { result } = await this.#store.post("check");
      if (!result) return;
      const [first] = result.servers;
      if (atOnce) await this.#download(first ? `server/${first.plugin}` : "pack", first?.zip ?? result.zip);
      this.#report(result, atOnce);
    });
  }

  #packName() {
    return this.#store.project.name;
  }

  /**
   * @param {string} what
   * @param {string} name
   */
  async #download(what, name) {
    const response = await request(
      `/api/download/${what}`,
      { revision: this.#store.revision },
      this.#onProgress,
    );
    const href = URL.createObjectURL(await response.blob());
    make("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_GRACE_MS);
    // From now on its characters are kept, which is a change to save.
    await this.#store.follow();
  }

  /**
   * @param {string} what
   * @param {string} name
   * @param {boolean} isMain
   */
  #downloadButton(what, name, isMain) {
    const onclick = () => this.#store.run(() => this.#download(what, name));
    return make(
      "button",
      { type: "button", class: isMain && "primary", onclick },
      `${say("download")} ${name}`,
    );
  }

  /**
   * @param {Result} [result]
   * @param {boolean} hasFirst Whether the first zip has been downloaded.
   */
  #report(result, hasFirst = false) {
    if (!result) return;
    const { zip, datapack_zip, sha1, bytes, folder, warnings, base, steps, servers } = result;
    const problems = make("ul", { class: "problems" });
    listProblems(
      problems,
      warnings.map((message) => ({ message })),
    );
    const zips = servers.map((one) => ({
      ...one,
      title: sayIfKnown(`plugins_${one.plugin}`, one.plugin),
      what: `server/${one.plugin}`,
    }));
    const offers = (
      zips.length || folder ? zips : [{ title: say("no_plugin"), what: "pack", zip, steps }]
    ).map((one, i) => {
      const fetcher = this.#downloadButton(one.what, one.zip, !hasFirst || i > 0);
      const head = make("header", {}, make("h3", {}, one.title), fetcher);
      if ("needs_pack" in one && one.needs_pack) head.append(this.#downloadButton("pack", zip, false));
      return make("section", { class: "offer" }, head, stepList(one.steps));
    });
    const lead = folder
      ? say("built_in", zip, formatBytes(bytes), folder)
      : hasFirst
        ? say("downloaded", servers[0]?.zip ?? zip, formatBytes(bytes))
        : say("pack_facts", zip, formatBytes(bytes));
    const items = base.map((line) => make("li", {}, ...withCode(sayMessage(line))));
    showDialog(folder ? "built" : "install_title", [
      make("p", {}, ...withCode(lead)),
      problems,
      base.length
        ? make("section", {}, worded("h3", "key_base"), make("ul", { class: "steps" }, ...items))
        : "",
      folder ? make("section", {}, worded("h3", "next_steps"), stepList(steps)) : "",
      folder && offers.length ? worded("p", "or_panel", { class: "muted" }) : "",
      ...offers,
      make(
        "section",
        { class: "offer aside" },
        make(
          "header",
          {},
          worded("span", "datapack_alone", { class: "muted" }),
          this.#downloadButton("datapack", datapack_zip, false),
        ),
      ),
      make("p", { class: "muted" }, `${zip} · SHA-1 `, make("code", {}, sha1)),
    ]);
  }
}

/** @param {import("./types.js").NextStep[]} steps */
function stepList(steps) {
  const list = make("ol", { class: "steps" });
  for (const { message, is_detail: isDetail } of steps) {
    const words = withCode(sayMessage(message));
    const step = isDetail && list.lastElementChild;
    if (step) step.append(make("p", {}, ...words));
    else list.append(make("li", {}, ...words));
  }
  return list;
}
