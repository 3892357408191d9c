import assert from "node:assert/strict";
import { test } from "node:test";
import { act, choose, expectSamePack, field, manifestOf, openStudio, reload, settle, type } from "./studio.js";
import { eventually, names, press } from "./support.js";

const TYPEFACE = "/usr/share/fonts/truetype/dejavu/DejaVuSans-Bold.ttf";

const sizes = (page) =>
  page.locator("dialog img").evaluateAll((all) => all.map((one) => `${one.naturalWidth}x${one.naturalHeight}`));

async function add(page) {
  await page.locator("dialog").getByRole("button", { name: "Add", exact: true }).click();
  await page.locator("dialog").waitFor({ state: "detached" });
  await settle(page);
}

test("a rank tag is made from a preset, with a live result, and edited in the form", async (t) => {
  const { page } = await openStudio(t);
  await press(page, "Make a rank tag");
  await eventually(() => sizes(page), ["33x7", "33x7", "33x7", "33x7", "33x8", "30x7"]);
  await page.keyboard.type("MOD");
  await eventually(() => sizes(page), ["21x7", "21x7", "21x7", "21x7", "21x8", "18x7"]);
  await page.getByLabel("Green").check();
  await add(page);
  await eventually(() => names(page), ["MOD"]);
  assert.match(await manifestOf(page), /text: MOD\b[^]*plate: "#1c8a3a"[^]*effect: bounce/);

  await type(page, "Plate colour", "dark_red, gold");
  await field(page, "Shine").check();
  await settle(page);
  assert.match(await manifestOf(page), /plate: \[dark_red, gold\][^]*effect: \[shine, bounce\]/);
  await act(page, "Prefix");
  assert.equal(await page.locator("#copy pre").textContent(), '/lp group GROUP meta setprefix "<global:gif_mod> "');

  await press(page, "Rank tag");
  await page.keyboard.insertText("Админ");
  await page.locator("dialog").getByText(/letters have no "А"/).waitFor();
  await page.keyboard.press("Enter");
  assert.ok(await page.locator("dialog").isVisible());
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    page.locator("dialog").getByRole("button", { name: "Choose…" }).click(),
  ]);
  await chooser.setFiles(TYPEFACE);
  await eventually(async () => (await sizes(page)).at(-1).endsWith("x32"), true);
  await eventually(() => page.locator(".tag-problem").textContent(), "");
  await add(page);
  await eventually(() => names(page), ["MOD", "Админ"]);

  await page.locator("#library").getByText("MOD", { exact: true }).click();
  await choose(page, "Choose…", TYPEFACE);
  await eventually(async () => (await manifestOf(page)).split("typeface: DejaVuSans-Bold.ttf").length, 3);
  await settle(page);
  await reload(page);
  const report = await expectSamePack(page);
  assert.deepEqual(
    report.animations.map((one) => [one.frame_height / one.height, one.keywords, one.text.length]),
    [
      [4, [], 1],
      [4, [], 1],
    ],
  );
});

test("the dialog fits a phone, and Cancel adds nothing", async (t) => {
  const { page } = await openStudio(t, null, { viewport: { width: 360, height: 640 }, locale: "zh-CN" });
  await press(page, "制作称号");
  await page.keyboard.type("A VERY LONG RANK NAME");
  await eventually(async () => (await sizes(page))[0], "116x7");
  const overflow = (element) => element.scrollWidth - element.clientWidth;
  assert.equal(await page.locator("dialog .content").evaluate(overflow), 0);
  assert.equal(await page.locator("html").evaluate(overflow), 0);
  await page.keyboard.press("Escape");
  await settle(page);
  assert.doesNotMatch(await manifestOf(page), /text:/);
});
