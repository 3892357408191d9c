import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import {
  BLUE,
  copy,
  eventually,
  expectFrames,
  expectNoMarkup,
  expectToFitPhone,
  GREEN,
  HOSTILE,
  makePictures,
  NOTHING,
  open,
  PHONE,
  pixelAt,
  preview,
  project,
  RED,
  tile,
  writeFolder,
  YELLOW,
} from "./support.js";

const MARK = "ff2e87ff";

const modes = project([
  { name: "uneven", gif: "uneven.gif", keywords: [":uneven:", ":jumpy:"] },
  { name: "grid", gif: "even.gif", g: 20, speed: 6, tier: 3, size: 128 },
  { name: "legacy", gif: "even.gif", g: 2 },
  { name: "paged", gif: "even.gif", size: 200, pages: 4 },
  { name: "crowded", gif: "noise.gif", size: 200, colors: "lossless", pages: 2 },
  { name: HOSTILE, gif: "even.gif" },
]);
const url = preview(writeFolder(modes));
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
  await eventually(() => page.locator(".counter").textContent(), "Frame 1");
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

test("the keyboard reaches an emoji, and a name that holds HTML stays text", async (t) => {
  const page = await open(t, url);
  await page.getByLabel("With warnings").press("Tab");
  await page.keyboard.press("ArrowRight");
  assert.equal(await copy(page, "Colour code"), "#fd1400");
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
  const place = writeFolder(project([{ gif: "many/*.png" }]));
  makePictures(join(place, "many"), "500");
  const page = await open(t, preview(place), { prepare, viewport });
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
  await tile(page, HOSTILE).click();
  await expectToFitPhone(page);
  await page.getByRole("radio", { name: "EN" }).click();
  await page.getByText("This browser has no WebGL 2").waitFor();
  assert.equal(await page.locator("#name").textContent(), HOSTILE);
});
