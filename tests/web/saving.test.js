import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fromMenu, openInFolder } from "./one_file.js";
import {
  act,
  download,
  drop,
  expectSamePack,
  field,
  isOneFile,
  openStudio,
  pressDelivery,
  reload,
  result,
  save,
  settle,
  type,
} from "./studio.js";
import {
  build,
  eventually,
  expectFrames,
  GREEN,
  names,
  picture,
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

/** Either studio on a folder of these files. `onDisk` gives those that lie directly in it. */
async function openFolder(t, files) {
  const studio = await (isOneFile ? openInFolder : openStudio)(t, files);
  const { place } = studio;
  const filesThere = () => readdirSync(place, { withFileTypes: true }).filter((entry) => entry.isFile());
  const disk = {
    onDisk: async () => Object.fromEntries(filesThere().map(({ name }) => [name, readFileSync(join(place, name))])),
    putOnDisk: async (more) => Object.entries(more).forEach(([name, data]) => writeFileSync(join(place, name), data)),
    ...studio,
  };
  return { ...disk, saved: async () => String((await disk.onDisk())["manifest.yml"]) };
}

/** What `packgen build` makes of the files: each emoji's character, as a number from U+E800. */
function charactersIn(files) {
  const { animations } = build(writeFolder(files), "--locked");
  return Object.fromEntries(animations.map(({ name, text }) => [name, text.codePointAt(0) - 0xe800]));
}

async function add(page, name) {
  await drop(page, `${name}.gif`);
  await tile(page, name).waitFor();
  await settle(page);
}

async function makeTaller(page) {
  await tile(page, "jump").click();
  await type(page, "Height", "20");
}

function warnsOfClosing(page) {
  return page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));
}

test("an edit is marked as unsaved, and Ctrl-S adds one line to the manifest", async (t) => {
  const { page, saved } = await openFolder(t, project(MANIFEST));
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
  const { page, saved, kill, restart } = await openFolder(t, project(MANIFEST));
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
  assert.deepEqual(await again.locator("#recovered button").allTextContents(), ["Dismiss"]);
  await fromMenu(again, "Discard unsaved changes");
  assert.deepEqual([await names(again), await status(again)], [["wave", "jump"], "Saved"]);
  await act(again, "Undo");
  assert.deepEqual(await names(again), ["wave", "jump", "long"]);
});

for (const [answer, kept, other] of [
  ["Save mine", TALLER, `${MANIFEST}# Theirs\n`],
  ["Take the one on disk", `${MANIFEST}# Theirs\n`, TALLER],
]) {
  test(`a conflict loses neither version: ${answer}`, async (t) => {
    const { page, saved, onDisk, putOnDisk } = await openFolder(t, project(MANIFEST));
    await makeTaller(page);
    await putOnDisk({ "manifest.yml": `${MANIFEST}# Theirs\n` });
    await save(page);
    assert.equal(await saved(), `${MANIFEST}# Theirs\n`);
    await act(page, "Compare");
    assert.deepEqual(await page.locator("dialog mark").allTextContents(), ["    height: 20", "# Theirs"]);
    await press(page, "Close");

    await act(page, answer);
    assert.equal(await saved(), kept);
    const backup = await page.locator("#notices code").textContent();
    assert.equal(String((await onDisk())[backup]), other);
    assert.ok(await page.locator("#conflict").isHidden());
  });
}

test("the version that gives way to the one on disk keeps its new picture", async (t) => {
  const { page, kill, restart, onDisk, putOnDisk } = await openFolder(t, project(MANIFEST));
  await add(page, "long");
  await kill();
  await putOnDisk({ "manifest.yml": TALLER });
  const again = await restart();
  await act(again, "Take the one on disk");
  assert.deepEqual([await names(again), await status(again)], [["wave", "jump"], "Saved"]);
  const files = await onDisk();
  const { animations } = build(writeFolder({ ...files, "manifest.yml": files["manifest.yml.mine"] }));
  assert.deepEqual(animations.map(({ name }) => name), ["wave", "jump", "long"]);
});

test("a file that appears under a dropped file's name is not moved unasked", async (t) => {
  const { page, onDisk, putOnDisk } = await openFolder(t, project(MANIFEST));
  for (const [name, answer, other] of [["long", "Save mine", "theirs"], ["boxed", "Take the one on disk", "mine"]]) {
    const file = `${name}.gif`;
    await add(page, name);
    await putOnDisk({ [file]: picture("banner.gif") });
    const before = await onDisk();
    await save(page);
    assert.match(await page.locator("#conflict").innerText(), new RegExp(`another picture was put on disk as ${file}`));
    assert.deepEqual(await onDisk(), before);
    await act(page, answer);
    assert.equal(await page.locator("#notices code").textContent(), `${file}.${other}`);
    await save(page);
    const [files, both] = [await onDisk(), [picture(file), picture("banner.gif")]];
    assert.deepEqual([files[file], files[`${file}.${other}`]], other === "theirs" ? both : both.reverse());
  }
  assert.deepEqual(Object.keys(charactersIn(await onDisk())), ["wave", "jump", "long", "boxed"]);
});

test("delivering saves, and what was delivered keeps its character when it is taken back", async (t) => {
  const { page, onDisk } = await openFolder(t, project(MANIFEST));
  await add(page, "long");
  await download(page, "Download for the server");
  await press(page, "Close");
  await settle(page);
  assert.deepEqual([await status(page), charactersIn(await onDisk())], ["Saved", { wave: 0, jump: 1, long: 2 }]);
  await add(page, "banner");
  await download(page, "Download project");
  await fromMenu(page, "Discard unsaved changes");
  for (let step = 0; step < 3; step++) await act(page, "Undo");
  await add(page, "boxed");
  await download(page, "Download pack");
  assert.deepEqual(charactersIn(await onDisk()), { wave: 0, jump: 1, boxed: 4 });
});

test("New and the demo leave a saved project as it is", async (t) => {
  const { page, onDisk } = await openFolder(t, project(MANIFEST));
  await save(page);
  const before = await onDisk();
  await fromMenu(page, "New project");
  assert.deepEqual(await names(page), []);
  await act(page, "Try the demo");
  await page.keyboard.press("Control+s");
  if (!isOneFile) {
    await page.getByRole("dialog").getByLabel("Folder").fill(join(writeFolder({}), "demo"));
    await page.keyboard.press("Enter");
    await eventually(() => status(page), "Saved");
  }
  await settle(page);
  assert.deepEqual(await onDisk(), before);
});

test("a new project, and the demo, can stand beside a delivered one on its server", async (t) => {
  const { page } = await openStudio(t, project([{ gif: "even.gif" }]));
  const delivered = async () => {
    const { zip, animations } = await expectSamePack(page);
    return [zip, animations[0].text];
  };
  assert.deepEqual(await delivered(), ["emoji.zip", "\ue800"]);
  await fromMenu(page, "New project");
  await drop(page, "uneven.gif");
  await settle(page);
  assert.deepEqual(await delivered(), ["emoji_2.zip", "\uec00"]);
  await fromMenu(page, "Start from the demo");
  if (!isOneFile) await press(page, "Go on without saving");
  await tile(page, "wizard").waitFor();
  assert.deepEqual(await delivered(), ["emoji_3.zip", "\uf000"]);
});

test("two emoji that were saved under one name keep their characters when one is renamed later", async (t) => {
  const { page, kill, restart, onDisk } = await openFolder(t, project(MANIFEST));
  await save(page);
  await tile(page, "jump").click();
  await type(page, "Name", "wave");
  await save(page);
  await kill();
  const again = await restart();
  await again.locator(".tile").first().click();
  await type(again, "Name", "first");
  await save(again);
  assert.deepEqual(charactersIn(await onDisk()), { first: 0, wave: 1 });
});

test("a second tab that is behind changes nothing, and catches up", async (t) => {
  const { page, newTab, saved } = await openFolder(t, project(MANIFEST));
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
    const { page, kill, restart } = await openFolder(t, project(MANIFEST));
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
  const { page, saved } = await openFolder(t, project(MANIFEST));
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
