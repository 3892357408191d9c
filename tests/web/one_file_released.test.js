// What the page of commit 4945ab2 stored in a browser opens whole.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { characters, FOLDER, inList, letPermissionLapse, listed, openHosted, writeOnDisk } from "./one_file.js";
import { act, download, drop, field, reload, settle, type, unzip } from "./studio.js";
import { eventually, names, press } from "./support.js";

const STORED = fileURLToPath(new URL("../released/4945ab2-draft", import.meta.url));
const SHOWN = JSON.parse(readFileSync(join(STORED, "shown.json")));
/** The drafts of /project/manifest.yml and /folders/abc/表情/manifest.yml. */
const [OWN_DRAFT, FOLDER_DRAFT] = ["/state/1b42c93b4f4dc36d-1", "/state/af11585e317dbb07-1"];

const filesIn = (place, there) =>
  readdirSync(place, { withFileTypes: true }).flatMap((entry) => {
    const [from, to] = [join(place, entry.name), `${there}/${entry.name}`];
    return entry.isDirectory() ? filesIn(from, to) : [[to, readFileSync(from)]];
  });
const SAVED = filesIn(join(STORED, "project"), "/project");
const draftIn = (folder) => filesIn(join(STORED, "draft"), folder);
const manifest = (page) => page.evaluate(async () => (await (await window.packgenSend("GET", "/api/manifest")).json()).text);

/** Stores the files as that page did, with its real folder open if `inFolder`, and opens today's page on them. */
async function storeAsReleased(page, files, inFolder = false) {
  await page.evaluate(
    async ([all, hasFolder]) => {
      const folders = hasFolder ? [{ id: "abc", handle: await window.showDirectoryPicker() }] : [];
      const opening = indexedDB.open("packgen", 1);
      await new Promise((resolve) => (opening.onsuccess = resolve));
      const writing = opening.result.transaction(["files", "facts"], "readwrite");
      for (const [path, bytes] of all) writing.objectStore("files").put(new Uint8Array(bytes), path);
      writing.objectStore("facts").put({ folders, open: folders[0]?.id ?? null }, "places");
      writing.objectStore("facts").put("10ge3pjovlr7m", "version");
      await new Promise((resolve) => (writing.oncomplete = resolve));
    },
    [files.map(([path, bytes]) => [path, [...bytes]]), inFolder],
  );
  await page.reload();
  await page.locator("main[aria-busy=false]").waitFor({ state: "attached" });
}

test("a saved project with unsaved work is one project, and Undo leads to what was saved", async (t) => {
  const { page } = await openHosted(t);
  await storeAsReleased(page, [...SAVED, ...draftIn(OWN_DRAFT)]);
  await reload(page);
  assert.deepEqual(await names(page), Object.keys(SHOWN.characters));
  assert.equal((await listed(page)).length, 1);
  const copy = unzip(await download(page, "Download a backup"));
  assert.equal(String(readFileSync(join(copy, "manifest.yml"))), SHOWN.manifest);
  assert.ok(readFileSync(join(copy, "new/d.gif")).length);
  assert.match(String(readFileSync(join(copy, "manifest.lock"))), /"renamed".*U\+E800/);
  await act(page, "Undo");
  assert.equal(await manifest(page), String(readFileSync(join(STORED, "project/manifest.yml"))));
  assert.equal((await characters(page)).a, 0);
});

test("unsaved work on another project, the saved one, and the files of a replaced one are all there", async (t) => {
  const { page } = await openHosted(t);
  const asAnother = (record) => Buffer.from(String(record).replace('"lineage":"0","origin":"0"', '"lineage":"1","origin":"1"'));
  const draft = draftIn(OWN_DRAFT).map(([path, bytes]) => [path, path.endsWith("record") ? asAnother(bytes) : bytes]);
  await storeAsReleased(page, [...SAVED, ...draft, ["/project/.replaced/22340ed9-manifest.yml", Buffer.from("- old.gif")]]);
  assert.deepEqual([await manifest(page), await names(page)], [SHOWN.manifest, Object.keys(SHOWN.characters)]);
  await inList(page, "A project from an earlier", "Open");
  assert.deepEqual(await characters(page), { a: 0, b: 1, c: 2, tom: 3 });
  await press(page.locator("#place"), "Your projects…");
  const files = unzip(await download(page, "Download"));
  assert.equal(String(readFileSync(join(files, "replaced/22340ed9-manifest.yml"))), "- old.gif");
  assert.deepEqual(readFileSync(join(files, "cats/tom.gif")), readFileSync(join(STORED, "project/cats/tom.gif")));
});

test("a real folder has its unsaved work, and the copy that stayed in the browser gives none of its characters away", async (t) => {
  const { page } = await openHosted(t);
  await writeOnDisk(page, Object.fromEntries(filesIn(join(STORED, "project"), "").map(([path, bytes]) => [path.slice(1), bytes])));
  await letPermissionLapse(page);
  await storeAsReleased(page, [...SAVED, ...draftIn(FOLDER_DRAFT)], true);
  await page.getByText("needs your permission").waitFor();
  await inList(page, "A project from an earlier", "Open");
  await drop(page, "even.gif");
  await eventually(async () => (await names(page)).includes("even"), true);
  await settle(page);
  assert.deepEqual(await characters(page), { a: 0, b: 1, c: 2, tom: 3, even: 5 });
  await inList(page, FOLDER, "Open");
  assert.deepEqual([await manifest(page), await page.locator("#saved").textContent()], [SHOWN.manifest, "Unsaved changes"]);
  assert.equal(await field(page, "Name").inputValue(), "renamed");
  await type(page, "Keywords", "");
  assert.equal((await characters(page)).d, 4);
});
