// A run of typing is one edit. Each field is emptied and filled key by key, and the manifest is read after each key.
import assert from "node:assert/strict";
import { test } from "node:test";
import { act, field, manifestOf, openSettings, openStudio, problemsAt, settle, type } from "./studio.js";
import { eventually, names, picture, project, tile } from "./support.js";

const MANIFEST = `pack:
  name: fun  # on the server
  releases: [26.1]  # ours
defaults:
  permission: false
animations:
  - gif: cats/*.gif  # all of them
  # Tom is small.
  - gif: cats/tom.gif
    # Really.
    height: 14  # fits the tab list
  - name: bop  # typed daily
    gif: even.gif
    keywords: [":bop:"]  # short
    permission: vip.b  # paid
    delay: [1000, 100, 200, 300]  # a pause first
    background: "#ffffff"  # scanned
    start: 0.25  # skips a flash
    char: U+F123  # on old signs
  - {name: old, gif: even.gif, g: 20}
  - {name: fast, gif: even.gif, speed: 16}
  - {name: paced, gif: even.gif, fps: 12.5}
  - name: hero
    sheet: square.png
    cut: 2x2  # from the artist
    states:
      back: {row: 0}  # faces away
      run: {row: 1}
`;
const FILES = project(MANIFEST, { "cats/tom.gif": picture("even.gif"), "cats/kit.gif": picture("even.gif") });

const unquoted = (text) => text.replaceAll('"', "");

/** The emoji, the tab, the field, what is typed in it, and what the manifest has before and after. */
const RUNS = [
  ["tom", "Emoji", "Height", "20", "height: 14", "height: 20"],
  ["tom", "Pattern", "Files", "cats/t*", "cats/*.gif", "cats/t*"],
  ["bop", "Emoji", "Name", "olden", "name: bop", "name: olden"],
  ["bop", "Emoji", "Keywords", ":a:, b", '[":bop:"]', '[":a:", b]'],
  ["bop", "Emoji", "Permission", "vip.a", "vip.b", "vip.a"],
  ["bop", "Emoji", "Delay in ms", "5,6,7,8", "[1000, 100, 200, 300]", "[5, 6, 7, 8]"],
  ["bop", "Emoji", "Clear background", "#00ff00", "#ffffff", "#00ff00"],
  ["bop", "Emoji", "Start, in seconds", "0.5", "0.25", "0.5"],
  ["bop", "Emoji", "Character", "U+F200", "U+F123", "U+F200"],
  ["old", "Emoji", "G code", "25", "g: 20", "g: 25"],
  ["fast", "Emoji", "Speed", "auto", "speed: 16", "speed: auto"],
  ["paced", "Emoji", "Frames a second", "2.5", "fps: 12.5", "fps: 2.5"],
  ["hero_back", "Emoji", "Name", "runs", "back: {", "runs: {"],
  ["hero_back", "All states", "Columns × rows", "1x2", "cut: 2x2", "cut: 1x2"],
  ["bop", "Pack settings", "Name", "more", "name: fun", "name: more"],
  ["bop", "Pack settings", "Client versions", "26.2", "26.1", "26.2"],
];

test("every kind of field is retyped through the empty field, and only its value changes", async (t) => {
  const { page } = await openStudio(t, FILES);
  assert.ok(await field(page, "Character").isHidden(), "rare settings start folded");
  await page.locator("#entry summary").click();
  for (const [emoji, tab, label, text, before, after] of RUNS) {
    await tile(page, emoji).click();
    await openSettings(page, tab);
    const input = field(page, label);
    await input.press("End");
    let typed = await input.inputValue();
    for (const key of [...Array(typed.length).fill("Backspace"), ...text]) {
      typed = key === "Backspace" ? typed.slice(0, -1) : typed + key;
      await page.keyboard.press(key);
      await settle(page);
      const now = await page.evaluate(() => {
        const { value, ariaInvalid } = document.activeElement;
        return { value, isWrong: ariaInvalid === "true", errors: !document.getElementById("errors").hidden };
      });
      assert.deepEqual([label, now.value, now.errors], [label, typed, false]);
      if (!typed || now.isWrong) assert.equal(await manifestOf(page), MANIFEST, `${label}: ${typed}`);
    }
    await input.blur();
    await settle(page);
    assert.equal(unquoted(await manifestOf(page)), unquoted(MANIFEST.replace(before, after)));
    await act(page, "Undo");
    assert.equal(await manifestOf(page), MANIFEST);
    assert.ok(await page.getByRole("button", { name: "Undo" }).isDisabled(), label);
  }
});

test("leaving a field settles it, and nothing else of the entry is lost", async (t) => {
  const { page } = await openStudio(t, FILES);
  await tile(page, "tom").click();
  await field(page, "Height").fill("tall");
  await settle(page);
  assert.match(await problemsAt(page, "Height"), /tall/);
  await page.keyboard.press("Escape");
  await settle(page);
  assert.deepEqual([await field(page, "Height").inputValue(), await problemsAt(page, "Height")], ["14", ""]);
  await type(page, "Height", "");
  assert.equal(await manifestOf(page), MANIFEST.replace(/ +height: 14.*\n/, ""));
  await act(page, "Undo");

  // A link changes the choice, and the field keeps the focus.
  await field(page, "Height").fill("15");
  await page.evaluate(() => (location.hash = "old"));
  await eventually(() => field(page, "Name").inputValue(), "old");
  await act(page, "Undo");

  await tile(page, "old").click();
  await type(page, "G code", "");
  assert.equal(await manifestOf(page), MANIFEST.replace("g: 20", "mode: grid"));
  await act(page, "Undo");

  await tile(page, "bop").click();
  await field(page, "Order").pressSequentially("3, 0");
  await field(page, "Order").press("Enter");
  await eventually(() => field(page, "Delay in ms").inputValue(), "300, 1000");
  await act(page, "Reset");
  assert.equal(await manifestOf(page), MANIFEST);

  const open = page.getByLabel("Everyone may use it");
  for (const step of ["check", "uncheck"]) {
    await open[step]();
    await settle(page);
  }
  assert.equal(await manifestOf(page), MANIFEST);
  await tile(page, "old").click({ modifiers: ["Control"] });
  for (const key of ["x", "Backspace", "Tab"]) await field(page, "Permission").press(key);
  await settle(page);
  assert.equal(await manifestOf(page), MANIFEST);
  await tile(page, "kit").click();
  await open.uncheck();
  await settle(page);
  assert.equal(await open.isChecked(), false);
  assert.equal(await field(page, "Permission").inputValue(), "emoji.gif.<name>");

  await type(page, "Name", "kitten");
  await page.getByText("no longer follows its pattern").waitFor();
});

test("a reply that comes in the middle of a Chinese word leaves the field alone", async (t) => {
  const { page } = await openStudio(t, project([{ gif: "even.gif" }]));
  const keyboard = await page.context().newCDPSession(page);
  await field(page, "Name").focus();
  await keyboard.send("Input.imeSetComposition", { text: "mao", selectionStart: 3, selectionEnd: 3 });
  await page.evaluate(() => dispatchEvent(new Event("focus")));
  await settle(page);
  assert.deepEqual([await field(page, "Name").inputValue(), await names(page)], ["mao", ["even"]]);
  await keyboard.send("Input.insertText", { text: "猫" });
  await eventually(() => names(page), ["猫"]);
});
