import assert from "node:assert/strict";
import { test } from "node:test";
import {
  act,
  choose,
  drop,
  expectSamePack,
  field,
  openSettings,
  openStudio,
  problemsAt,
  result,
  save,
  settle,
  type,
} from "./studio.js";
import {
  BLUE,
  eventually,
  expectFrames,
  GREEN,
  isInView,
  names,
  NOTHING,
  picture,
  pixelAt,
  press,
  project,
  RED,
  tile,
  YELLOW,
} from "./support.js";

const EVEN = { 250: RED, 750: GREEN, 1250: BLUE, 1750: YELLOW };
const TENTHS = { 50: RED, 150: GREEN, 250: BLUE, 350: YELLOW };
const frame = (page, number) => page.getByRole("option", { name: `Frame ${number}`, exact: true });
const expectOrder = (page, order) => eventually(() => field(page, "Order").inputValue(), order);

async function setMode(page, name) {
  await page.getByRole("radio", { name }).check();
  await settle(page);
}

/** What an empty field shows, and where the page says that it comes from. */
async function inherited(page, label) {
  const box = page.locator(".field.inherited").filter({ has: page.getByLabel(label, { exact: true }) });
  return [await field(page, label).getAttribute("placeholder"), await box.locator(".origin").textContent()];
}

test("the result follows its pace, and a look at another mode erases nothing", async (t) => {
  const manifest = "- gif: even.gif\n  delay: [100, 100, 100, 100]\n  size: 32\n  pages: 2\n";
  const { page, saved } = await openStudio(t, project(manifest));
  await expectFrames(result(page), TENTHS);
  await setMode(page, "Legacy");
  assert.ok(await field(page, "Delay in ms").isHidden());
  await setMode(page, "Timeline");
  await save(page);
  assert.deepEqual(
    (await saved()).replace("  mode: timeline\n", "").split("\n").sort(),
    manifest.split("\n").sort(),
  );

  await type(page, "Frames a second", "2");
  await expectFrames(result(page), EVEN);
  assert.equal(await field(page, "Delay in ms").inputValue(), "");
  await setMode(page, "Grid");
  await type(page, "Frame size", "128");
  await type(page, "Speed", "6");
  const [{ mode, speed }] = (await expectSamePack(page)).animations;
  assert.deepEqual([mode, speed], ["grid", 6]);
});

test("defaults, patterns and states are edited, and what they give looks inherited", async (t) => {
  const manifest = `defaults: {height: 14}
animations:
  - gif: cats/*.gif
    permission: cats.<name>
  - name: hero
    sheet: square.png
    cut: 2x2
    states:
      walk: {row: 0}
      run: {row: 1}
`;
  const cats = { "cats/tom.gif": picture("even.gif"), "cats/kit.gif": picture("uneven.gif") };
  const { page } = await openStudio(t, project(manifest, cats));
  assert.deepEqual(await inherited(page, "Height"), ["14", "from defaults"]);
  assert.deepEqual(await inherited(page, "Permission"), ["cats.<name>", "from pattern"]);
  await type(page, "Height", "30");
  await openSettings(page, "Pattern");
  await type(page, "Permission", "pets.<name>");
  await openSettings(page, "Defaults");
  await type(page, "Height", "16");

  await tile(page, "hero_run").click();
  assert.deepEqual(await inherited(page, "Columns × rows"), ["2x2", "from all states"]);
  await expectFrames(result(page), { 50: BLUE, 150: YELLOW });
  await openSettings(page, "All states");
  await type(page, "Height", "12");
  await press(page, "Add a state");
  await page.getByLabel("Name of the state").fill("all");
  await page.keyboard.press("Enter");
  await tile(page, "hero_all").waitFor();

  const { animations } = await expectSamePack(page);
  assert.deepEqual(Object.fromEntries(animations.map((one) => [one.name, [one.height, one.permission]])), {
    kit: [30, "pets.kit"],
    tom: [16, "pets.tom"],
    hero_walk: [12, "emoji.gif.hero_walk"],
    hero_run: [12, "emoji.gif.hero_run"],
    hero_all: [12, "emoji.gif.hero_all"],
  });
});

test("several are changed at once, and a rename keeps the character and follows <name>", async (t) => {
  const animations = ["a", "b", "c"].map((name, i) => ({ name, gif: "even.gif", height: 10 + i }));
  const defaults = { keywords: [";<name>;"], permission: "emoji.<name>" };
  const { page } = await openStudio(t, project({ defaults, animations }));
  const [{ text }] = (await expectSamePack(page)).animations;
  await field(page, "Name").fill("");
  await field(page, "Name").pressSequentially("zed");
  await tile(page, "c").click({ modifiers: ["Control"] });
  assert.equal(await field(page, "Height").getAttribute("placeholder"), "mixed");
  await type(page, "Height", "20");

  const built = (await expectSamePack(page)).animations;
  assert.deepEqual(
    built.map((one) => one.height),
    [20, 11, 20],
  );
  assert.deepEqual([built[0].text, built[0].keywords, built[0].permission], [text, [";zed;"], "emoji.zed"]);
});

test("an error shows at the field that was edited, and its advice works when typed", async (t) => {
  const manifest = [{ sheet: "square.png", cut: "2x2" }, { gif: "even.gif" }];
  const { page } = await openStudio(t, project(manifest));
  for (const [label, wrong, right] of [
    ["Name", "even", ""],
    ["Keywords", ":even:", ""],
    ["Columns × rows", "3x3", "2x2"],
    ["Row, from 0", "5", ""],
    ["Cells to use", "9", ""],
    ["Height", "tall", ""],
    ["Order", "up", "[0, 1, 2, 1]"],
  ]) {
    await type(page, label, wrong);
    assert.deepEqual([label, await field(page, label).getAttribute("aria-invalid")], [label, "true"]);
    assert.doesNotMatch(await problemsAt(page, label), /^$|\bline \d/);
    assert.equal(await page.locator(".tile[aria-selected=false] .faulty").count(), 0);
    assert.ok(await page.getByRole("button", { name: "Download for the server" }).isDisabled());
    await type(page, label, right);
    assert.equal(await page.locator("#settings .error").count(), 0);
  }
  await expectFrames(result(page), { ...TENTHS, 350: GREEN });

  await type(page, "Columns × rows", "1x2");
  await page.getByText("their order was cleared").waitFor();
  assert.equal(await field(page, "Order").inputValue(), "");
});

test("Chinese commas separate keywords, and a keyword with a comma survives an edit", async (t) => {
  const { page } = await openStudio(t, project([{ gif: "even.gif", keywords: ["o,o"] }]));
  await type(page, "Keywords", `${await field(page, "Keywords").inputValue()}，:猫:、:cat:`);
  assert.deepEqual((await expectSamePack(page)).animations[0].keywords, ["o,o", ":猫:", ":cat:"]);
});

test("frames are put in order by mouse and keyboard, and one that is left out sets no size", async (t) => {
  const { page } = await openStudio(t);
  await drop(page, "frame10.png", "frame1.png", "frame2.png");
  await expectFrames(result(page), { 50: RED, 150: GREEN, 250: BLUE });
  await frame(page, 2).dragTo(frame(page, 0));
  await expectOrder(page, "2, 0, 1");
  const [row, last] = [await page.locator(".frames").boundingBox(), await frame(page, 1).boundingBox()];
  const gap = { x: last.x - row.x - 3, y: 20 };
  await frame(page, 2).dragTo(page.locator(".frames"), { targetPosition: gap });
  await expectOrder(page, "0, 2, 1");
  await frame(page, 2).press("Shift+ArrowRight");
  await press(page, "Repeat");
  await expectOrder(page, "0, 1, 2, 2");
  await frame(page, 0).click();
  await page.keyboard.press("Backspace");
  await expectOrder(page, "1, 2, 2");
  assert.equal(await page.locator(":focus").getAttribute("aria-label"), "Frame 1");

  await choose(page, "Add frames", "large.png");
  await expectOrder(page, "1, 2, 2, 3");
  await eventually(() => page.locator("#result-facts").textContent(), "3 frames at 40×40 · 0.40 s");
  await frame(page, 3).click();
  await act(page, "Leave out");
  assert.equal(await page.locator("#result-facts").textContent(), "2 frames at 16×16 · 0.30 s");
  await expectSamePack(page);
});

test("source and result show the same frame, under one number, and the chosen frame stays in view", async (t) => {
  const { page } = await openStudio(
    t,
    project([{ gif: "uneven.gif", play: "reverse" }, { gif: "long.gif" }]),
  );
  const source = page.locator("#source .picture");
  const seen = async () => [
    await colorOf(source),
    await pixelAt(result(page)),
    await page.locator(".counter").textContent(),
  ];
  await expectFrames(result(page), { 600: BLUE });
  await eventually(seen, [BLUE, BLUE, "Frame 2"]);
  await press(page, "Pause");
  await expectFrames(tile(page, "uneven").locator(".picture"), { 1500: RED });
  assert.deepEqual(await seen(), [BLUE, BLUE, "Frame 2"]);
  await page.getByRole("slider").press("ArrowRight");
  await eventually(seen, [GREEN, GREEN, "Frame 1"]);
  await frame(page, 3).click();
  await result(page).scrollIntoViewIfNeeded();
  await eventually(seen, [YELLOW, YELLOW, "Frame 3"]);

  await tile(page, "long").click();
  await frame(page, 0).click();
  await page.keyboard.press("Shift+End");
  await settle(page);
  assert.equal(await page.locator(":focus").getAttribute("aria-label"), "Frame 0");
  assert.ok(await isInView(frame(page, 0)));
});

/** The colour in the middle of an element that the canvas does not paint. */
async function colorOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  const png = await locator
    .page()
    .screenshot({ clip: { x: x + width / 2, y: y + height / 2, width: 1, height: 1 } });
  return locator.page().evaluate(
    async (bytes) => {
      const context = new OffscreenCanvas(1, 1).getContext("2d");
      context.drawImage(await createImageBitmap(new Blob([new Uint8Array(bytes)])), 0, 0);
      return [...context.getImageData(0, 0, 1, 1).data].map((n) => n.toString(16).padStart(2, "0")).join("");
    },
    [...png],
  );
}

test("a button takes the advice on a background and on dropped frames", async (t) => {
  const manifest = [{ gif: "boxed.gif" }, { gif: "even.gif", g: 20, size: 200 }];
  const { page } = await openStudio(t, project(manifest));
  await eventually(() => pixelAt(result(page), 0.5, 0.1), "ffffffff");
  await act(page, "Apply");
  assert.equal(await field(page, "Clear background").inputValue(), "auto");
  await eventually(() => pixelAt(result(page), 0.5, 0.1), NOTHING);
  await field(page, "Trim margins").selectOption("Yes");
  await eventually(() => pixelAt(result(page), 0.5, 0.1), RED);

  await page.getByLabel("With warnings (1)").check();
  assert.deepEqual(await names(page), ["even"]);
  await tile(page, "even").click();
  await act(page, "Apply");
  await expectFrames(result(page), EVEN);
  assert.equal(await page.locator(".badge").count(), 0);
});

test("one press keeps every frame where the plugin has room for only one glyph", async (t) => {
  const animations = [{ gif: "noise.gif", size: 200, colors: "lossless", pages: 1 }];
  const { page } = await openStudio(t, project({ pack: { plugins: ["nexo"] }, animations }));
  assert.match(await page.locator("#copy .warning").textContent(), /frames are dropped/);
  await act(page, "Apply");
  assert.match(await page.locator("#result-facts").textContent(), /^4 frames/);
  assert.equal(await page.locator(".badge").count(), 0);
});

test("every key of the table has a worded field, and the newer ones reach the pack", async (t) => {
  const { page } = await openStudio(t, project([{ gif: "even.gif" }]));
  const labels = await page.locator("#settings :is(.caption label, legend)").allTextContents();
  assert.deepEqual(
    labels.filter((label) => !/^[A-Z]/.test(label)),
    [],
  );
  await page.locator("#entry summary").click();
  const typed = { Height: "source", Pages: "auto", "Start, in seconds": "0.5", "End, in seconds": "1.5" };
  for (const [label, text] of Object.entries({ ...typed, Category: "Fun", "Hover text": "Hi <b>" })) {
    await type(page, label, text);
  }
  await expectFrames(result(page), { 250: GREEN, 750: BLUE, 1250: GREEN });
  await openSettings(page, "Pack settings");
  await page.locator("#pack summary").click();
  await type(page, "First character", "U+F100");
  const [{ height, category, hover, text }] = (await expectSamePack(page)).animations;
  assert.deepEqual([height, category, hover, text], [16, "Fun", "Hi <b>", "\uf100"]);

  await openSettings(page, "Emoji");
  await page.getByLabel("Nobody types it").check();
  await page
    .getByRole("button", { name: /^Hologram/ })
    .first()
    .waitFor();
  await setMode(page, "Sprite");
  await expectFrames(result(page), { 250: GREEN, 750: BLUE });
});
