// The one-file page and real folders. saving.test.js has what it shares there with `packgen studio`.
import assert from "node:assert/strict";
import { test } from "node:test";
import { characters, FOLDER, fromMenu, inList, letPermissionLapse, listed, openHosted, openInFolder, readDisk, warning, writeOnDisk } from "./one_file.js";
import { act, download, drop, field, save, settle, type } from "./studio.js";
import { build, eventually, names, press, project, writeFolder } from "./support.js";

const MANIFEST = "# mine\nanimations:\n  - gif: even.gif\n";

const obstacle = (page) => page.locator("#obstacle p").innerText();

test("a project moves to a folder with its undo, leaves no copy, and waits when the permission has lapsed", async (t) => {
  const { page, newTab } = await openHosted(t);
  await drop(page, "even.gif");
  await eventually(() => names(page), ["even"]);
  await type(page, "Height", "20");
  await writeOnDisk(page, { "manifest.yml": "theirs" });
  await fromMenu(page, "Move to a folder…");
  assert.match(await warning(page), /already has manifest\.yml/);
  assert.deepEqual(Object.keys(await readDisk(page)), ["manifest.yml"]);
  await page.evaluate(async () => (await window.showDirectoryPicker()).removeEntry("manifest.yml"));
  await fromMenu(page, "Move to a folder…");
  assert.equal(await page.locator("#saved").textContent(), "Saved");
  assert.deepEqual(build(writeFolder(await readDisk(page)), "--locked").animations.map(({ height }) => height), [20]);
  await act(page, "Undo");
  assert.equal(await field(page, "Height").inputValue(), "");
  await drop(page, "long.gif");
  await eventually(() => names(page), ["even", "long"]);
  await download(page, "Download pack");
  await letPermissionLapse(page);
  await page.close();

  const again = await newTab();
  assert.match(await obstacle(again), /needs your permission/);
  assert.ok(await again.locator("main").isHidden());
  await drop(again, "uneven.gif");
  await eventually(async () => /not open/.test(await warning(again)), true);
  assert.deepEqual(await listed(again), [`${FOLDER} | 2 emoji: even, long | In a folder`]);
  await act(again, "Open the folder");
  await drop(again, "uneven.gif");
  await eventually(() => names(again), ["even", "long", "uneven"]);
  assert.deepEqual(await characters(again), { even: 0, long: 1, uneven: 2 });
});

test("a folder that was moved is found again, with its unsaved work", async (t) => {
  const { page, onDisk } = await openInFolder(t, project(MANIFEST));
  await type(page, "Height", "20");
  const files = await onDisk();
  await page.evaluate(async (name) => {
    await (await navigator.storage.getDirectory()).removeEntry(name, { recursive: true });
    window.folderName = "moved";
  }, FOLDER);
  await page.keyboard.press("Control+s");
  await eventually(async () => /may have been moved/.test(await obstacle(page)), true);
  await writeOnDisk(page, { "even.gif": files["even.gif"] });
  await press(page, "Find the folder…");
  await eventually(async () => /“moved” has no manifest\.yml/.test(await warning(page)), true);
  await writeOnDisk(page, files);
  await press(page, "Find the folder…");
  await settle(page);
  await save(page);
  assert.equal(String((await readDisk(page))["manifest.yml"]), `${MANIFEST}    height: 20\n`);
  assert.deepEqual(await listed(page), ["moved | 1 emoji: even | In a folder"]);
});

test("another project leaves a folder and its unsaved work alone, and so does removing it from the list", async (t) => {
  const { page, onDisk } = await openInFolder(t, project(MANIFEST));
  const before = await onDisk();
  await type(page, "Height", "20");
  await fromMenu(page, "Start from the demo");
  assert.equal(await page.locator("#saved").textContent(), "Kept in this browser");
  await fromMenu(page, "Move to a folder…");
  assert.match(await warning(page), /belongs to another of your projects/);
  await fromMenu(page, "Open a folder…");
  assert.deepEqual([await names(page), await field(page, "Height").inputValue()], [["even"], "20"]);
  await inList(page, FOLDER, "Remove from the list");
  await press(page.getByRole("dialog", { name: "Remove this folder" }), "Remove from the list");
  await eventually(() => page.locator("#projects li").count(), 1);
  assert.deepEqual(await onDisk(), before);
});
