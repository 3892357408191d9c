// The studio: shows the program's state and sends it the user's edits. It converts nothing itself.
import { Chat } from "../common/chat.js";
import { Copying } from "../common/copying.js";
import { Details } from "../common/details.js";
import { button, byId, make, setText, worded } from "../common/dom.js";
import { Gallery } from "../common/gallery.js";
import { say, sayIfKnown } from "../common/language.js";
import { linkedId, offerLanguages } from "../common/page.js";
import { Player } from "../common/player.js";
import { listProblems } from "../common/problems.js";
import { describeRun } from "../common/shape.js";
import { Stage } from "../common/stage.js";
import { Advice } from "./advice.js";
import { Choice } from "./choice.js";
import { Delivery } from "./delivery.js";
import { acceptDrops, chooseFiles } from "./drops.js";
import { FrameOrder } from "./frame_order.js";
import { Intake } from "./intake.js";
import { askForTag } from "./new_tag.js";
import { clearNotices, noticeError, noticeNews } from "./notices.js";
import { Progress } from "./progress.js";
import { getJson, getPicture, isRefusal } from "./requests.js";
import { Saving } from "./saving.js";
import { Settings } from "./settings.js";
import { SourceView } from "./source_view.js";
import { isFaulty, Store } from "./store.js";
import { attach } from "./transport.js";

/** @typedef {import("./types.js").Part} Part */

const PICTURE_SOURCES = ["gif", "sheet", "frames"];

const progress = new Progress(() => store.cancel());
/** @type {Store} */
const store = new Store({ change: render, reply: hear, failure: fail, progress: (work) => progress.show(work) });
const choice = new Choice();
/** @type {Part[]} */
let chosen = [];

offerLanguages(() => {
  if (store.revision) intake.render();
  render();
});
attach({
  run: (job) => store.run(job),
  async reload(isAnother) {
    await store.catchUp(true);
    const first = [...store.parts.values()].find((part) => part.kind === "emoji");
    if (isAnother && first) choose([first.id]);
  },
});
/** @type {import("./types.js").Setup} */
const setup = await getJson("/api/setup").catch((error) => {
  fail(error);
  throw error;
});

const player = new Player(setup.shaders, getPicture);
const gallery = new Gallery(
  player,
  (ids) => {
    choose(ids);
    // On a phone the page scrolls as a whole, and the emoji would be out of sight.
    if (document.body.scrollHeight > innerHeight) byId("copy").scrollIntoView({ block: "nearest" });
  },
  true,
);
const stage = new Stage(player);
const sourceView = new SourceView(player, stage, render);
const chat = new Chat(player);
const details = new Details(player, stage);
const copying = new Copying(() => getJson(`/api/yaml/${encodeURIComponent(chosen[0].id)}`));
const advice = new Advice(store);
const intake = new Intake(store, setup.upload_limit);
const settings = new Settings(store, setup, intake, render);
const saving = new Saving(store);
const delivery = new Delivery(store, setup, saving);
const replace = button(
  "replace_picture",
  () => addFiles(chosen[0].source === "frames" ? "several" : "one", { as: "replacement", id: chosen[0].id }),
  { id: "replace" },
);
const frameOrder = new FrameOrder(
  (changes) => store.edit([chosen[0].id], changes),
  () => addFiles("several", { as: "more_frames", id: chosen[0].id }),
  (frame) => stage.stepTo(frame),
);

/** @param {string[]} ids */
function choose(ids) {
  choice.set(ids);
  settings.follow();
  render();
}

/**
 * @param {"one" | "several" | "folder"} what
 * @param {{as?: string, id?: string}} [reading]
 */
function addFiles(what, reading) {
  chooseFiles(what, (files) => intake.take(files, reading));
}

/**
 * @param {import("./types.js").State} reply
 * @param {string} action
 */
function hear(reply, action) {
  if (reply.parts.length) clearNotices();
  byId("offline").hidden = true;
  intake.hear(reply, action);
  if (reply.chosen?.length) choose(reply.chosen);
  for (const { code, keys } of reply.notes ?? []) {
    const labels = keys.map((key) => sayIfKnown(`key_${key}`, key)).join(say("comma"));
    noticeNews(sayIfKnown(`note_${code}`, code, labels));
  }
}

/** @param {Error} error */
function fail(error) {
  if (isRefusal(error, "offline") || isRefusal(error, "forbidden")) {
    byId("offline").children[0].setAttribute(
      "data-say",
      isRefusal(error, "offline") ? "offline" : "forbidden",
    );
    byId("offline").children[0].textContent = error.message;
    byId("offline").hidden = false;
  } else if (isRefusal(error, "cancelled")) {
    noticeNews(error.message);
  } else if (!isRefusal(error, "conflict")) {
    noticeError(error.message);
  }
}

/** Goes to the next part that has an error. */
function showNextError() {
  const faulty = [...store.parts.values()].filter(isFaulty);
  const next = faulty[faulty.indexOf(chosen[0]) + 1] ?? faulty[0];
  if (!next) return;
  if (next.kind !== "pack" && next.kind !== "defaults") choice.set([next.id]);
  settings.open(next.kind);
  byId("settings")
    .querySelector("section:not([hidden]) .problems .error")
    ?.scrollIntoView({ block: "center" });
}

function renderHeader() {
  const { name, errors, unsaved } = store.project;
  const count = choice.items.length;
  document.title = `${unsaved ? "• " : ""}${name} · packgen ${say("studio")}`;
  setText(byId("summary"), count ? say("summary", count, name) : "");
  byId("errors").hidden = !errors || !count;
  setText(byId("errors"), say("errors", errors));
  saving.show();
  delivery.show(count > 0);
}

/** @param {Part} part */
function renderWork(part) {
  const built = choice.builtOf(part);
  const isEmoji = part.kind === "emoji";
  sourceView.show(isEmoji ? part : null);
  // What was built knows only the size that is left after trimming.
  const whole = sourceView.source;
  const source = built && whole && describeRun(whole.frames, whole.width, whole.height, built.source_loop_ms);
  const result =
    built && describeRun(built.shown.length, built.frame_width, built.frame_height, built.loop_us / 1000);
  setText(byId("source-facts"), source ?? "");
  setText(byId("result-facts"), (part.animation && result) || say("no_result"));
  byId("comparison").classList.toggle("stale", !part.animation);
  replace.hidden = !isEmoji || chosen.length > 1 || !PICTURE_SOURCES.includes(part.source ?? "");
  stage.show(built);
  copying.show(built);
  copying.element.inert = !part.animation;
  frameOrder.show(isEmoji && part.source !== "text" && chosen.length === 1 ? store.edited(part) : null, sourceView.source);
  details.show(built);
  chat.show(
    choice.items.flatMap((item) => item.animation ?? []),
    built,
  );
}

/** A manifest that cannot be read lists no emoji, and must not look like an empty one. */
function renderWelcome() {
  const errors = store.parts.get("pack")?.problems.filter((one) => one.error && !one.key) ?? [];
  listProblems(byId("unreadable"), errors);
  byId("welcome").classList.toggle("unreadable", errors.length > 0);
}

function render() {
  if (!store.revision) return;
  chosen = choice.update(store.parts);
  document.querySelector("main")?.setAttribute("aria-busy", String(store.busy));
  player.giveWay(store.busy);
  byId("welcome").hidden = byId("no-emoji").hidden = chosen.length > 0;
  gallery.element.hidden = byId("several").hidden = byId("work").hidden = !chosen.length;
  renderHeader();
  gallery.show(choice.items);
  gallery.choose(chosen.map((part) => part.id));
  settings.show(chosen, choice.builtOf(chosen[0]));
  advice.show(chosen);
  if (chosen.length) renderWork(chosen[0]);
  else renderWelcome();
}

/** @type {HTMLInputElement} */
const several = make("input", {
  type: "checkbox",
  autocomplete: "off",
  onchange: () => (gallery.adding = several.checked),
});
byId("adding").append(
  button("add_animations", () => addFiles("several", { as: "gif" })),
  button("add_frames", () => addFiles("several", { as: "frames" })),
  button("add_sheet", () => addFiles("several", { as: "sheet" })),
  button("add_folder", () => addFiles("folder")),
  button("add_tag", () => askForTag(store)),
);
byId("several").append(
  make("label", { class: "chip" }, several, worded("span", "choose_several")),
  button("choose_all", () => gallery.chooseAllShown(), { class: "link" }),
);
byId("starts").append(
  button("add_pictures", () => addFiles("several"), { class: "primary" }),
  button("choose_folder", () => addFiles("folder")),
  button("make_tag", () => askForTag(store)),
  button("try_demo", () => store.ask("demo")),
);
byId("offline").append(
  button("try_again", () => (store.revision ? store.run(() => store.catchUp(true)) : location.reload())),
);
byId("several").before(gallery.element);
byId("middle").prepend(intake.element);
document.body.append(progress.element);
sourceView.element.append(replace);
byId("source").append(sourceView.element);
byId("result").append(stage.element);
byId("comparison").append(stage.controls);
byId("work").append(
  make("section", { id: "copy", class: "card" }, advice.element, copying.element),
  chat.element,
  frameOrder.element,
  details.element,
);
byId("errors").onclick = showNextError;
acceptDrops((files) => intake.take(files));
addEventListener("popstate", () => choose([linkedId()]));
addEventListener("focus", () => store.busy || store.run(() => store.catchUp()));
await store.run(() => store.catchUp());
