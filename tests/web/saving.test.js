import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { act, drop, field, isOneFile, openStudio, pressDelivery, reload, result, save, settle, type } from "./studio.js";
import {
  build,
  expectFrames,
  GREEN,
  names,
  press,
  project,
  tile,
  writeFolder,
} from "./support.js";

const MANIFEST = `# Our emoji
defaults:
  permission: emoji.<name>   # members only

animations:
  - name: 'wave'
    gif: even.gif
    # The old favourite
  - name: jump
    gif: uneven.gif
    permission: vip.jump
`;
const TALLER = MANIFEST.replace("vip.jump\n", "vip.jump\n    height: 20\n");
const SERVER_ONLY = { skip: isOneFile && "the one file has no server" };
const status = (page) => page.locator("#saved").textContent();

async function makeTaller(page) {
  await tile(page, "jump").click();
  await type(page, "Height", "20");
}

function warnsOfClosing(page) {
  return page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));
}

test("an edit is marked as unsaved, and Ctrl-S adds one line to the manifest", async (t) => {
  const { page, saved } = await openStudio(t, project(MANIFEST));
  assert.equal(await field(page, "Name").inputValue(), "wave");
  assert.deepEqual([await status(page), await warnsOfClosing(page)], ["Saved", false]);
  await makeTaller(page);
  assert.deepEqual([await status(page), await warnsOfClosing(page)], ["Unsaved changes", true]);
  assert.deepEqual(await page.locator(".tile:has(.unsaved) .name").allTextContents(), ["jump"]);
  assert.equal(await saved(), MANIFEST);

  await save(page);
  assert.equal(await saved(), TALLER);
  assert.deepEqual([await status(page), await warnsOfClosing(page)], ["Saved", false]);
  assert.equal(await page.locator(".unsaved").count(), 0);

  await type(page, "Height", "tall");
  await act(page, "Save");
  assert.equal(await saved(), TALLER.replace("20", "tall"));
});

test("unsaved work survives a reload and a kill, and can be discarded", async (t) => {
  const { page, saved, kill, restart } = await openStudio(t, project(MANIFEST));
  await makeTaller(page);
  await reload(page);
  assert.equal(await field(page, "Height").inputValue(), "20");
  await drop(page, "long.gif");
  await settle(page);
  await kill();

  const again = await restart();
  assert.deepEqual(await names(again), ["wave", "jump", "long"]);
  await tile(again, "jump").click();
  assert.equal(await field(again, "Height").inputValue(), "20");
  assert.equal(await saved(), MANIFEST);
  await press(again.locator("#recovered"), "Discard unsaved changes");
  await settle(again);
  assert.deepEqual([await names(again), await status(again)], [["wave", "jump"], "Saved"]);
  await act(again, "Undo");
  assert.deepEqual(await names(again), ["wave", "jump", "long"]);
});

for (const [answer, kept, other] of [
  ["Save mine", TALLER, `${MANIFEST}# Theirs\n`],
  ["Take the one on disk", `${MANIFEST}# Theirs\n`, TALLER],
]) {
  test(`a conflict loses neither version: ${answer}`, SERVER_ONLY, async (t) => {
    const { page, place, saved, changeOnDisk } = await openStudio(t, project(MANIFEST));
    await makeTaller(page);
    await changeOnDisk(`${MANIFEST}# Theirs\n`);
    await save(page);
    assert.equal(await saved(), `${MANIFEST}# Theirs\n`);
    await act(page, "Compare");
    assert.deepEqual(await page.locator("dialog mark").allTextContents(), ["    height: 20", "# Theirs"]);
    await press(page, "Close");

    await act(page, answer);
    assert.equal(await saved(), kept);
    const backup = await page.locator("#notices code").textContent();
    assert.equal(readFileSync(join(place, backup.split("/").at(-1)), "utf8"), other);
    assert.ok(await page.locator("#conflict").isHidden());
  });
}

test("a second tab that is behind changes nothing, and catches up", async (t) => {
  const { page, newTab, saved } = await openStudio(t, project(MANIFEST));
  const behind = await newTab();
  await act(page, "Delete emoji");
  await type(behind, "Name", "renamed");
  await behind.getByText("your last change was not made").waitFor();
  assert.deepEqual([await names(behind), await field(behind, "Name").inputValue()], [["jump"], "jump"]);
  await save(behind);
  assert.doesNotMatch(await saved(), /renamed|wave/);
});

test(
  "an edit that does not arrive is taken back, also from another project's tab",
  SERVER_ONLY,
  async (t) => {
    const { page, kill, restart } = await openStudio(t, project(MANIFEST));
    await kill();
    await type(page, "Height", "20");
    await page.getByText("The studio is not answering").waitFor();
    assert.deepEqual([await field(page, "Height").inputValue(), await status(page)], ["", "Saved"]);

    const other = await restart(writeFolder(project([{ gif: "long.gif" }])));
    await type(page, "Name", "renamed");
    await page.getByText("This tab can change nothing").waitFor();
    await reload(other);
    assert.deepEqual(await names(other), ["long"]);
  },
);

test("undo and redo restore each change exactly, and a double click deletes one emoji", async (t) => {
  const { page, saved } = await openStudio(t, project(MANIFEST));
  await tile(page, "jump").click();
  await field(page, "Height").pressSequentially("20");
  await page.getByRole("button", { name: "Delete emoji" }).dblclick({ delay: 100 });
  await settle(page);
  assert.deepEqual(await names(page), ["wave"]);

  await act(page, "Undo");
  assert.equal(await field(page, "Permission").inputValue(), "vip.jump");
  await page.keyboard.press("Control+z");
  await settle(page);
  assert.deepEqual([await field(page, "Height").inputValue(), await status(page)], ["", "Saved"]);
  assert.ok(await page.getByRole("button", { name: "Undo" }).isDisabled());
  await page.keyboard.press("Control+Shift+z");
  await save(page);
  assert.equal(await saved(), TALLER);
});

test("an empty studio asks where to save, and Build writes what the command does", SERVER_ONLY, async (t) => {
  const { page } = await openStudio(t);
  await drop(page, "even.gif");
  await expectFrames(result(page), { 750: GREEN });
  const place = join(writeFolder({}), "my emoji");
  await pressDelivery(page, "Build");
  await page.getByRole("dialog").getByLabel("Folder").fill(place);
  assert.ok(!existsSync(place));
  await page.keyboard.press("Enter");
  await page.getByText(`files are in ${join(place, "dist")}`).waitFor();

  const elsewhere = writeFolder({});
  const { zip } = build(place, "--locked", "-o", elsewhere);
  assert.deepEqual(readFileSync(join(place, "dist", zip)), readFileSync(join(elsewhere, zip)));
  assert.deepEqual(readdirSync(join(place, "dist")), readdirSync(elsewhere));
});
