// The preview: shows the animations that src/studio/preview.c wrote into the page.
import { Chat } from "../common/chat.js";
import { Copying } from "../common/copying.js";
import { Details } from "../common/details.js";
import { byId, formatBytes } from "../common/dom.js";
import { Gallery } from "../common/gallery.js";
import { say } from "../common/language.js";
import { linkedId, linkTo, offerLanguages } from "../common/page.js";
import { Player } from "../common/player.js";
import { listProblems } from "../common/problems.js";
import { describeRun } from "../common/shape.js";
import { Stage } from "../common/stage.js";

/**
 * @type {{name: string, bytes: number, shaders: import("../common/types.js").Shaders,
 *   animations: import("../common/types.js").Animation[]}}
 */
const { name, bytes, shaders, animations } = JSON.parse(byId("data").textContent ?? "");
const items = animations.map((animation) => ({
  id: animation.id,
  name: animation.name,
  category: animation.category ?? "",
  warnings: animation.warnings.length,
  animation,
}));

const player = new Player(shaders, async (address) => (await fetch(address)).blob());
const gallery = new Gallery(player, ([id]) => {
  linkTo(id);
  render();
});
const chat = new Chat(player);
const stage = new Stage(player);
const details = new Details(player, stage);
const copying = new Copying(async () => animations.find((one) => one.id === chosen().yaml_of) ?? chosen());

function chosen() {
  return animations.find((one) => one.id === linkedId()) ?? animations[0];
}

function render() {
  const animation = chosen();
  const { id, keywords, shown, frame_width, frame_height, loop_us } = animation;
  document.title = `${name} · packgen ${say("preview")}`;
  byId("summary").textContent = `${name}.zip · ${say("summary", animations.length, formatBytes(bytes))}`;
  byId("name").textContent = animation.name;
  byId("keywords").textContent = keywords.join(" ");
  byId("result-facts").textContent = describeRun(shown.length, frame_width, frame_height, loop_us / 1000);
  listProblems(byId("warnings"), animation.warnings);
  stage.show(animation);
  copying.show(animation);
  details.show(animation);
  chat.show(animations, animation);
  gallery.show(items);
  gallery.choose([id]);
}

offerLanguages(render);
byId("gallery").append(gallery.element);
byId("browse").append(chat.element);
byId("warnings").before(stage.element, stage.controls, copying.element);
byId("inspect").append(details.element);
addEventListener("popstate", render);
render();
