import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import {
  BLUE,
  eventually,
  expectFrames,
  expectNoMarkup,
  expectToFitPhone,
  folder,
  GREEN,
  HOSTILE,
  NOTHING,
  open,
  packgen,
  PHONE,
  pixelAt,
  RED,
  writeManifest,
  YELLOW,
} from "./support.js";

const MARK = "ff2e87ff";

function preview(name, animations) {
  packgen("preview", writeManifest(name, animations), "-o", join(folder, name));
  return pathToFileURL(join(folder, name, "preview.html")).href;
}

const url = preview("modes", [
  { name: "uneven", gif: "uneven.gif", keywords: [":uneven:", ":jumpy:"] },
  { name: "grid", gif: "even.gif", g: 20, speed: 6, tier: 3, size: 128 },
  { name: "legacy", gif: "even.gif", g: 2 },
  { name: "paged", gif: "even.gif", size: 200, pages: 4 },
  { name: "crowded", gif: "even.gif", size: 200, pages: 2 },
  { name: HOSTILE, gif: "even.gif" },
]);
const tile = (page, name) => page.getByRole("option").filter({ hasText: name });
const picture = (page, name) => tile(page, name).locator(".picture");

test("every mode plays its frames on time, on one canvas", async (t) => {
  const page = await open(t, url);
  await expectFrames(picture(page, "uneven"), { 950: RED, 1050: GREEN, 1250: BLUE, 1550: YELLOW, 2050: RED });
  await expectFrames(picture(page, "grid"), { 100: RED, 300: GREEN, 500: BLUE, 700: YELLOW });
  await expectFrames(picture(page, "legacy"), { 500: RED, 1500: GREEN, 3500: YELLOW });
  await expectFrames(picture(page, "paged"), { 250: RED, 750: GREEN, 1250: BLUE, 1750: YELLOW });
  assert.equal(await page.locator("canvas").count(), 1);

  await page.evaluate(async () => {
    const canvas = document.querySelector("canvas");
    const context = canvas.getContext("webgl2").getExtension("WEBGL_lose_context");
    canvas.addEventListener("webglcontextlost", () => setTimeout(() => context.restoreContext()));
    context.loseContext();
  });
  await expectFrames(picture(page, "uneven"), { 1050: GREEN });
});

test("pause and the slider hold a frame, and the sheet marks its cell", async (t) => {
  const page = await open(t, url);
  const stage = page.locator(".stage .picture");
  await expectFrames(stage, { 1100: GREEN });
  await eventually(() => page.locator(".counter").textContent(), "2 / 4");
  await page.getByRole("button", { name: "Pause" }).click();
  await expectFrames(picture(page, "uneven"), { 1300: BLUE });
  assert.equal(await pixelAt(stage), GREEN);
  await page.getByRole("slider").press("End");
  await expectFrames(stage, { 1300: YELLOW });
  await page.getByRole("button", { name: "Play" }).click();
  await expectFrames(stage, { 1300: BLUE });

  await tile(page, "grid").click();
  await page.getByRole("slider").fill("1");
  const sheet = page.getByRole("img", { name: "Sheet 1" });
  await sheet.scrollIntoViewIfNeeded();
  const topEdges = async () => [await pixelAt(sheet, 0.25, 0.004), await pixelAt(sheet, 0.75, 0.004)];
  await eventually(topEdges, [RED, MARK]);

  await tile(page, "crowded").click();
  assert.match(await page.locator(".warning").textContent(), /2 of 4 frames are dropped/);
});

test("chat shows a typed keyword at its true size, and search finds it", async (t) => {
  const page = await open(t, url);
  await page.getByLabel("Type a message").fill("a :jumpy: b :nope: <b>c</b>");
  const glyph = page.locator(".said [role=img]");
  assert.equal(await page.locator(".said").textContent(), "<You> a  b :nope: <b>c</b>");
  await page.getByLabel("Type a message").fill(":uneven:");
  for (const scale of [1, 4]) {
    await page.getByRole("radio", { name: String(scale), exact: true }).check();
    const [box, line] = [await glyph.boundingBox(), await page.locator(".said").boundingBox()];
    assert.deepEqual([box.height, line.height, line.y - box.y], [11 * scale, 9 * scale, 2 * scale]);
    await expectFrames(glyph, { 1100: GREEN });
  }
  const ground = () => page.locator(".ground").evaluate((element) => getComputedStyle(element).background);
  const dark = await ground();
  await page.getByRole("radio", { name: "Light" }).check();
  assert.notEqual(await ground(), dark);

  await page.getByRole("searchbox").fill("JUMP");
  assert.deepEqual(await page.getByRole("option").locator(".name").allTextContents(), ["uneven"]);
  await page.getByRole("searchbox").fill("absent");
  assert.ok(await page.getByText("No emoji matches.").isVisible());
});

test("the keyboard reaches an emoji, and the buttons copy what the build gives", async (t) => {
  const page = await open(t, url, { permissions: ["clipboard-read", "clipboard-write"] });
  await page.getByRole("searchbox").press("Tab");
  await page.keyboard.press("ArrowRight");
  const copy = async (name) => {
    await page.getByRole("button", { name, exact: true }).press("Enter");
    const shown = await page.locator(".copying pre").textContent();
    await eventually(() => page.evaluate(() => navigator.clipboard.readText()), shown);
    return shown;
  };
  const build = (manifest, name) => {
    const report = JSON.parse(packgen("build", manifest, "--json", "-o", join(folder, name)));
    const sheet = "craftengine/emoji/resourcepack/assets/minecraft/textures/font/anim/grid_gif.png";
    return {
      ...report.animations.find((one) => one.id === "grid"),
      png: readFileSync(join(folder, name, sheet)),
    };
  };
  const built = build(join(folder, "modes.yml"), "original");
  assert.equal(await copy("Keyword"), ":grid:");
  assert.equal(await copy("Colour code"), "#fd1400");
  assert.equal(await copy("MiniMessage"), built.minimessage);
  assert.equal(await copy("/tellraw"), built.tellraw);
  assert.deepEqual(
    build(writeManifest("pasted", `animations:\n${await copy("YAML")}`), "pasted").png,
    built.png,
  );

  await page.getByRole("option", { selected: true }).press("End");
  assert.equal(await page.locator("#name").textContent(), HOSTILE);
  await expectNoMarkup(page);
});

test("500 emoji scroll by within a bounded number of textures", async (t) => {
  const prepare = () => {
    const gl = WebGL2RenderingContext.prototype;
    const { createTexture, deleteTexture } = gl;
    window.textures = { made: 0, live: 0, most: 0 };
    gl.createTexture = function () {
      window.textures.made++;
      window.textures.most = Math.max(window.textures.most, ++window.textures.live);
      return createTexture.call(this);
    };
    gl.deleteTexture = function (texture) {
      if (texture) window.textures.live--;
      deleteTexture.call(this, texture);
    };
  };
  const viewport = { width: 1300, height: 1000 };
  const page = await open(t, preview("many", [{ gif: "many/*.png" }]), { prepare, viewport });
  const hex = (number) => number.toString(16).padStart(2, "0");
  for (const number of [...Array.from({ length: 8 }, (_, i) => 56 * i), 499, 0]) {
    const shown = page.locator(".tile .picture").nth(number);
    await shown.evaluate((element) => element.scrollIntoView());
    await expectFrames(shown, { 0: `${hex(number % 250)}${number < 250 ? "00" : "c8"}5aff` });
  }
  const { made, most } = await page.evaluate(() => window.textures);
  assert.ok(made > 256 && most < 256, `made ${made} textures and held ${most}`);
  assert.equal(await pixelAt(page.locator(".chat h2")), NOTHING);
});

test("without WebGL it says so, and on a Chinese phone it fits and speaks Chinese", async (t) => {
  const prepare = () => (HTMLCanvasElement.prototype.getContext = () => null);
  const page = await open(t, url, { prepare, locale: "zh-CN", ...PHONE });
  assert.match(await page.getByRole("alert").textContent(), /不支持 WebGL/);
  await tile(page, "script").click();
  await expectToFitPhone(page);
  await page.getByRole("radio", { name: "EN" }).click();
  await page.getByText("This browser has no WebGL 2").waitFor();
  assert.equal(await page.locator("#name").textContent(), HOSTILE);
});
