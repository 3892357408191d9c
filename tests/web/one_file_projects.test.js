// The projects that the one-file page keeps in the browser.
import assert from "node:assert/strict";
import { copyFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { characters, fromMenu, inList, listed, openHosted, PAGE, warning } from "./one_file.js";
import { act, download, drop, field, openStudio, reload, settle, type, unzip } from "./studio.js";
import { build, eventually, expectToFitPhone, names, openContext, PHONE, press, project, writeFolder } from "./support.js";

const status = (page) => page.locator("#saved").textContent();
const warnsOfClosing = (page) => page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));

async function add(page, name) {
  await drop(page, `${name}.gif`);
  await eventually(async () => (await names(page)).includes(name), true);
  await settle(page);
}

async function openBackup(page, zip) {
  await drop(page, zip);
  await press(page, "Open the project");
  await settle(page);
}

test("work is simply kept, with its undo, and nothing offers to save or discard it", async (t) => {
  const { page, kill, restart } = await openStudio(t);
  await add(page, "even");
  await download(page, "Download pack");
  await type(page, "Height", "20");
  await add(page, "long");
  await act(page, "Undo");
  assert.equal(await warnsOfClosing(page), false);
  await kill();

  const again = await restart();
  assert.deepEqual([await names(again), await status(again)], [["even"], "Kept in this browser"]);
  await again.getByText("Project", { exact: true }).click();
  assert.doesNotMatch(`${await again.title()} ${await again.locator("body").innerText()}`, /save|discard|•/i);
  assert.equal(await again.locator(".unsaved, .banner:visible").count(), 0);
  assert.match(await again.locator("#place").innerText(), /Clearing its data, closing a private window/);
  await act(again, "Redo");
  assert.deepEqual(await characters(again), { even: 0, long: 1 });
  await download(again, "Download pack");
  await act(again, "Undo");
  await act(again, "Undo");
  assert.equal(await field(again, "Height").inputValue(), "");
  await reload(again);
  await add(again, "uneven");
  const { animations } = build(unzip(await download(again, "Download a backup")), "--locked");
  assert.deepEqual(animations.map(({ name, text }) => [name, text]), [["even", "\ue800"], ["uneven", "\ue802"]]);
});

test("New and the demo replace nothing, and deleting asks first", async (t) => {
  const { page } = await openStudio(t, null, PHONE);
  await add(page, "even");
  await fromMenu(page, "New project");
  await fromMenu(page, "New project");
  await reload(page);
  assert.deepEqual([await names(page), await listed(page)], [[], ["emoji | 1 emoji: even | In this browser"]]);
  await add(page, "long");
  await fromMenu(page, "Start from the demo");
  const demo = await names(page);
  assert.ok(demo.length > 2 && !demo.includes("long"));
  assert.equal((await listed(page)).length, 3);
  await inList(page, "1 emoji: even", "Open");
  assert.deepEqual(await names(page), ["even"]);

  await inList(page, "1 emoji: even", "Delete…");
  await expectToFitPhone(page);
  await page.keyboard.press("Enter");
  await page.getByText("Delete this project?").waitFor({ state: "detached" });
  assert.equal(await page.locator("#projects li").count(), 3);
  await press(page.locator("#projects li", { hasText: "1 emoji: even" }), "Delete…");
  await press(page, "Delete it");
  await eventually(() => page.locator("#projects li").count(), 2);
  await reload(page);
  assert.deepEqual(await names(page), demo);
});

test("an older backup opens beside its project, and neither gives away a character of the other", async (t) => {
  const { page } = await openStudio(t);
  await add(page, "even");
  const backup = await download(page, "Download a backup");
  await add(page, "long");
  await download(page, "Download pack");

  await openBackup(page, backup);
  assert.deepEqual(await names(page), ["even"]);
  await add(page, "uneven");
  await download(page, "Download pack");
  await add(page, "long");
  assert.deepEqual(await characters(page), { even: 0, uneven: 2, long: 1 });
  await inList(page, "2 emoji: even, long", "Open");
  await add(page, "boxed");
  assert.deepEqual(await characters(page), { even: 0, long: 1, boxed: 3 });

  // The characters of a deleted project stay taken.
  for (const text of ["even, uneven", "even, long"]) {
    await inList(page, text, "Delete…");
    await press(page, "Delete it");
    await page.locator("#projects li", { hasText: text }).waitFor({ state: "detached" });
    await press(page, "Close");
  }
  await drop(page, backup);
  await eventually(() => names(page), ["even"]);
  await add(page, "banner");
  assert.deepEqual(await characters(page), { even: 0, banner: 3 });
});

test("a project with no emoji left is not replaced either, and a drop that fails leaves the tab on it", async (t) => {
  const { page } = await openStudio(t);
  await add(page, "even");
  await act(page, "Delete emoji");
  await drop(page, writeFolder({ "manifest.yml": "#".repeat(17 << 20) }));
  await page.getByText("larger than the limit of 16 MiB").waitFor();
  await act(page, "Undo");
  assert.deepEqual(await listed(page), ["emoji | 1 emoji: even | In this browser"]);
  await act(page, "Redo");
  await drop(page, writeFolder(project("- long.gif")));
  await eventually(() => names(page), ["long"]);
  assert.deepEqual(await listed(page), ["emoji | 1 emoji: long | In this browser", "emoji | No emoji | In this browser"]);
});

test("each tab stays on its project, and a page at another path has them all", async (t) => {
  const copy = join(writeFolder({}), "newer.html");
  copyFileSync(PAGE, copy);
  const context = await openContext(t, (url) => url.startsWith("file:"));
  const [first, second] = [await context.newPage(), await context.newPage()];
  await first.goto(pathToFileURL(PAGE).href);
  await settle(first);
  await add(first, "even");
  await second.goto(pathToFileURL(copy).href);
  await eventually(() => names(second), ["even"]);
  await fromMenu(second, "New project");
  await add(second, "long");
  await type(first, "Height", "20");
  await type(second, "Height", "30");
  await reload(first);
  assert.deepEqual([await names(first), await field(first, "Height").inputValue()], [["even"], "20"]);

  await inList(second, "even", "Delete…");
  await press(second, "Delete it");
  await eventually(() => second.locator("#projects li").count(), 1);
  await field(first, "Height").fill("21");
  await first.getByText("your last change was not made").waitFor();
  assert.deepEqual([await names(first), await listed(first)], [[], ["emoji | 1 emoji: long | In this browser"]]);
});

test("with no storage it says so, and still holds several projects and gives their backups", async (t) => {
  const withoutStorage = () => {
    window.Blob = class extends Blob {
      constructor(parts, options) {
        const isWorker = options?.type === "text/javascript";
        super(isWorker ? ["self.IDBFactory.prototype.open = null;", ...parts] : parts, options);
      }
    };
  };
  const { page } = await openStudio(t, null, { prepare: withoutStorage });
  assert.match(await warning(page), /cannot keep your work/);
  await add(page, "even");
  assert.deepEqual([await status(page), await warnsOfClosing(page)], ["Not kept", true]);
  await fromMenu(page, "New project");
  assert.match(await warning(page), /A project that you had open before is not kept/);
  assert.equal(await warnsOfClosing(page), true);
  await inList(page, "even", "Open");
  assert.ok(readFileSync(await download(page, "Download a backup")).includes("even.gif"));
});

test("full storage shows in the status, and what it refused is stored once there is room", async (t) => {
  const { page, newTab } = await openHosted(t);
  const session = await page.context().newCDPSession(page);
  const { origin } = new URL(page.url());
  await session.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 1 });
  await add(page, "even");
  assert.deepEqual([await status(page), await warnsOfClosing(page)], ["Not kept", true]);
  assert.ok(await page.locator("#place-warning").getByText("Download a backup", { exact: true }).isVisible());
  await session.send("Storage.overrideQuotaForOrigin", { origin });
  await type(page, "Height", "20");
  assert.deepEqual([await status(page), await warning(page)], ["Kept in this browser", ""]);
  const other = await newTab();
  assert.deepEqual([await names(other), await field(other, "Height").inputValue()], [["even"], "20"]);
});

test("an open project outlasts the clearing of the browser's data, and a newer page's project is left alone", async (t) => {
  const { page } = await openHosted(t);
  await add(page, "even");
  const session = await page.context().newCDPSession(page);
  await session.send("Storage.clearDataForOrigin", { origin: new URL(page.url()).origin, storageTypes: "indexeddb" });
  await type(page, "Height", "20");
  await reload(page);
  assert.deepEqual([await names(page), await field(page, "Height").inputValue()], [["even"], "20"]);

  await page.evaluate(async () => {
    const opening = indexedDB.open("packgen");
    await new Promise((resolve) => (opening.onsuccess = resolve));
    const writing = opening.result.transaction("facts", "readwrite");
    const key = `/entries/${sessionStorage.getItem("packgen-project")}`;
    const facts = writing.objectStore("facts");
    facts.get(key).onsuccess = ({ target }) => facts.put({ ...target.result, format: 2 }, key);
    await new Promise((resolve) => (writing.oncomplete = resolve));
  });
  await page.reload();
  await page.getByText("A newer packgen.html has stored this project").waitFor();
  await fromMenu(page, "Start from the demo");
  assert.deepEqual((await listed(page)).slice(1), ["emoji | 1 emoji: even | In this browser"]);
});

test("work that could not be stored is not given up for another tab's", async (t) => {
  const canFail = () => {
    const inWorker = `const put = IDBObjectStore.prototype.put;
      IDBObjectStore.prototype.put = function (value, key) {
        if (self.isFull) throw new DOMException("", "QuotaExceededError");
        return put.call(this, value, key);
      };`;
    window.Blob = class extends Blob {
      constructor(parts, options) {
        super(options?.type === "text/javascript" ? [inWorker, ...parts] : parts, options);
      }
    };
  };
  const { page, newTab } = await openStudio(t, null, { prepare: canFail });
  const setFull = (isFull) => page.workers()[0].evaluate((value) => (self.isFull = value), isFull);
  await add(page, "even");
  await setFull(true);
  await add(page, "long");
  await add(await newTab(), "uneven");
  await setFull(false);
  await type(page, "Height", "20");
  await reload(page);
  assert.deepEqual(await listed(page), [
    "emoji | 2 emoji: even, long | In this browser",
    "emoji | 2 emoji: even, uneven | In this browser",
  ]);
  assert.deepEqual(await names(page), ["even", "long"]);
});
