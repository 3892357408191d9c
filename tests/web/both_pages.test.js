// What the preview and the studio share is tested in each.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { isOneFile, openStudio } from "./studio.js";
import {
  BLUE,
  build,
  chosenNames,
  copy,
  eventually,
  expectFrames,
  expectToFitPhone,
  GREEN,
  isInView,
  names,
  open,
  PHONE,
  picture,
  pixelAt,
  preview,
  project,
  RED,
  tile,
  writeFolder,
  YELLOW,
} from "./support.js";

const LONG = "noto_face_with_hand_over_mouth_and_tears";
const MANIFEST = `defaults:
  permission: emoji.<name>
animations:
  - {name: noto_fire, gif: uneven.gif, hover: Hot}
  - {name: ${LONG}, gif: even.gif, height: 60}
  - {name: one, gif: long.gif, order: [5]}
  - {name: crowded, gif: noise.gif, size: 200, colors: lossless, pages: 2}
  - {name: banner, gif: banner.gif, height: 30, pages: auto, keywords: false}
  - {name: sprite, gif: uneven.gif, mode: sprite}
  - {name: kitchen, gif: even.gif}
  - {gif: cats/*.gif, height: 14}
`;
const FILES = project(MANIFEST, {
  "cats/tom.gif": picture("even.gif"),
  "cats/kit.gif": picture("uneven.gif"),
});
const PAGES = {
  preview: (t, options) => open(t, preview(writeFolder(FILES)), options),
  studio: async (t, options) => (await openStudio(t, FILES, options)).page,
};
const stage = (page) => page.locator(".stage .picture:not(.original)");

for (const [name, openPage] of Object.entries(PAGES)) {
  describe(name, { skip: isOneFile && name === "preview" }, () => {
    test("the gallery shows whole names, and searches and filters", async (t) => {
      const page = await openPage(t);
      assert.deepEqual(await chosenNames(page), ["noto_fire"]);
      const isCut = (label) =>
        label.scrollWidth > label.clientWidth || label.scrollHeight > label.clientHeight + 2;
      assert.equal(await tile(page, LONG).locator(".name").evaluate(isCut), false);
      for (const [query, found] of [
        ["noto fire", ["noto_fire"]],
        ["：noto_fire：", ["noto_fire"]],
        ["absent", []],
      ]) {
        await page.getByRole("searchbox").fill(query);
        assert.deepEqual(await names(page), found);
      }
      await page.getByRole("searchbox").fill("");
      assert.deepEqual(await page.locator(".list h3").allTextContents(), ["No category · 7", "cats · 2"]);
      await page.locator(".filters select").selectOption("cats");
      assert.deepEqual(await names(page), ["kit", "tom"]);
      await page.locator(".filters select").selectOption("All categories");
      await page.getByLabel("With warnings (1)").check();
      assert.deepEqual(await page.locator(".tile:has(.badge) .name").allTextContents(), ["crowded"]);
      assert.deepEqual(await names(page), ["crowded"]);
    });

    test("search leads to the exact name, and what is chosen can be seen and worked", async (t) => {
      const page = await openPage(t, { viewport: { width: 1280, height: 650 } });
      const search = page.getByRole("searchbox");
      await search.fill("kit");
      assert.deepEqual(await names(page), ["kit", "kitchen"]);
      await search.press("Enter");
      assert.deepEqual(await chosenNames(page), ["kit"]);
      await search.fill("");
      await page.evaluate(() => (location.hash = "noto_fire"));
      await eventually(() => isInView(tile(page, "noto_fire")), true);

      const ground = page.locator(".ground");
      const overflow = () => ground.evaluate((one) => [one.scrollWidth > one.clientWidth, one.tabIndex]);
      await eventually(overflow, [false, -1]);
      await page.getByRole("radio", { name: "4", exact: true }).check();
      assert.deepEqual(await overflow(), [true, 0]);

      await tile(page, "sprite").click();
      const slider = page.getByRole("slider");
      await slider.press("End");
      assert.equal(await page.locator(".counter").textContent(), "Frame 3");
      assert.ok((await page.locator(".pages > div").boundingBox()).width >= 48);
      await page.locator(".pages").evaluate((one) => one.scrollIntoView({ block: "end" }));
      assert.deepEqual([await isInView(slider), await isInView(page.locator(".pages"))], [true, true]);
    });

    test("banners and sprites play, and counts are those that players see", async (t) => {
      const page = await openPage(t);
      await tile(page, "sprite").click();
      await expectFrames(stage(page), { 950: RED, 1050: GREEN, 1250: BLUE, 1550: YELLOW });
      await tile(page, "banner").click();
      const banner = page.locator(".chat").getByRole("img", { name: "banner" });
      await banner.scrollIntoViewIfNeeded();
      const row = () => Promise.all([0.02, 0.3, 0.45, 0.55, 0.7, 0.98].map((x) => pixelAt(banner, x)));
      await eventually(row, [YELLOW, YELLOW, YELLOW, RED, RED, RED]);
      await tile(page, "one").click();
      assert.equal(await page.locator("#result-facts").textContent(), "A still of 16×16");
      assert.doesNotMatch(await page.locator(".facts").textContent(), /37|fps/);
    });

    test("chat shows true sizes and hover text, holds a tall emoji, and wraps at 320 units", async (t) => {
      const page = await openPage(t);
      const input = page.getByLabel("Type a message");
      await input.fill("a :noto_fire: :nope: <b>c</b>");
      const [glyph, lines] = [page.locator(".said [role=img]"), page.locator(".said p")];
      assert.equal(await lines.textContent(), "<You> a  :nope: <b>c</b>");
      for (const scale of [4, 1]) {
        await page.getByRole("radio", { name: String(scale), exact: true }).check();
        const [box, line] = [await glyph.boundingBox(), await lines.boundingBox()];
        assert.deepEqual([box.height, line.height, line.y - box.y], [11 * scale, 9 * scale, 2 * scale]);
      }
      await expectFrames(glyph, { 1100: GREEN });
      await glyph.hover();
      assert.equal(
        await glyph.evaluate((one) => getComputedStyle(one.parentNode, "::after").content),
        '"Hot"',
      );

      // "<You> " takes 32 units, and each letter 6.
      await input.fill("m".repeat(48));
      assert.equal(await lines.count(), 1);
      await input.fill("m".repeat(49));
      assert.deepEqual(await lines.allTextContents(), ["<You>", ` ${"m".repeat(49)}`]);
      await input.fill(`:${LONG}:`);
      const [tall, ground] = [await glyph.boundingBox(), await page.locator(".ground").boundingBox()];
      assert.equal(tall.height, 60);
      assert.ok(tall.y >= ground.y && tall.y + tall.height <= ground.y + ground.height);
    });

    test("a link, Back and the language keep the choice, the chat line and the picture together", async (t) => {
      const page = await openPage(t);
      const shown = async () => [
        ...(await chosenNames(page)),
        await page.locator(".said [role=img]").getAttribute("aria-label"),
        await stage(page).getAttribute("aria-label"),
        await page.locator(".chat input[type=text]").inputValue(),
      ];
      await page.getByRole("radio", { name: "3", exact: true }).check();
      await page.evaluate(() => (location.hash = "crowded"));
      await eventually(shown, ["crowded", "crowded", "crowded", "It is! :crowded: Take a look"]);
      await page.getByRole("radio", { name: "中文" }).check();
      await eventually(shown, ["crowded", "crowded", "crowded", "装好了！:crowded: 快看"]);
      assert.doesNotMatch(await page.locator(".warning:visible span").textContent(), /frames/);
      await page.goBack();
      await eventually(shown, ["noto_fire", "noto_fire", "noto_fire", "装好了！:noto_fire: 快看"]);

      await page.goto("about:blank");
      await page.goBack();
      await page.locator(".said p").waitFor();
      assert.ok(await page.getByRole("radio", { name: "3", exact: true }).isChecked());
      assert.equal((await page.locator(".said p").boundingBox()).height, 27);
    });

    test("the copy buttons are in view, and give what builds", async (t) => {
      const page = await openPage(t);
      assert.ok(await isInView(page.getByRole("button", { name: "YAML" })));
      const sameness = ({ animations }) =>
        animations.map((one) => [one.name, one.height, one.permission]).sort();
      const report = build(writeFolder(FILES));
      assert.equal(await copy(page, "Keyword"), ":noto_fire:");
      assert.equal(await copy(page, "MiniMessage"), report.animations[0].minimessage);
      assert.equal(await copy(page, "/tellraw"), report.animations[0].tellraw);

      const replaced = MANIFEST.replace(/.*noto_fire.*\n/, await copy(page, "YAML"));
      await page.getByText("paste it over the entry").waitFor();
      await tile(page, "tom").click();
      const added = replaced + (await copy(page, "YAML"));
      await page.getByText("paste it at the end").waitFor();
      assert.deepEqual(sameness(build(writeFolder({ ...FILES, "manifest.yml": added }))), sameness(report));

      await tile(page, "banner").click();
      const { tab_list, hologram, prefix } = report.animations[4].paste.craftengine;
      assert.equal(await copy(page, "Tab list"), tab_list);
      assert.equal(await copy(page, "Hologram"), hologram);
      assert.equal(await copy(page, "Prefix"), prefix);
    });

    test("on a Chinese phone it fits, and the chosen emoji is in view", async (t) => {
      const page = await openPage(t, { locale: "zh-CN", ...PHONE });
      await tile(page, "tom").click();
      await expectFrames(stage(page), { 750: GREEN });
      assert.ok(await isInView(stage(page)));
      assert.ok(await isInView(page.getByRole("button", { name: "YAML" })));
      await expectToFitPhone(page);
      await page.getByRole("radio", { name: "EN" }).check();
      await tile(page, LONG).click();
      await expectToFitPhone(page);
    });
  });
}
