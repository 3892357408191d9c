// What only the one-file page does: the core as WebAssembly, the browser's storage, and real folders.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readdirSync, readFileSync, truncateSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { launch } from "./browser.js";
import { act, download, drop, field, openStudio, reload, save, settle, type, unzip } from "./studio.js";
import { build, eventually, folder, names, openContext, picture, press, project, python, writeFolder } from "./support.js";

const PAGE = process.env.PACKGEN_PAGE;
const MANIFEST = "# mine\nanimations:\n  - gif: even.gif\n";

const warning = (page) => page.locator("#place-warning").textContent();

/** The page from a static host of its own. `asked` lists what the browser wanted of it. */
async function openHosted(t, options) {
  const asked = [];
  const host = createServer((request, response) => {
    asked.push(request.url);
    response.setHeader("Content-Type", "text/html").end(readFileSync(PAGE));
  });
  await once(host.listen(0, "127.0.0.1"), "listening");
  t.after(() => host.close().closeAllConnections());
  const url = `http://127.0.0.1:${host.address().port}/tools/packgen.html`;
  const page = await (await openContext(t, (other) => other.startsWith(url), options)).newPage();
  page.on("dialog", (dialog) => dialog.accept());
  await page.goto(url);
  await settle(page);
  return { page, asked };
}

/** No test can answer the browser's dialog, so it gives a folder of the browser's own disk, which acts the same. */
function pickWithoutAsking() {
  window.showDirectoryPicker = async () => (await navigator.storage.getDirectory()).getDirectoryHandle("表情", { create: true });
}

function writeOnDisk(page, files) {
  const list = Object.entries(files).map(([name, contents]) => [name, [...Buffer.from(contents)]]);
  return page.evaluate(async (all) => {
    const place = await window.showDirectoryPicker();
    for (const [name, bytes] of all) {
      const stream = await (await place.getFileHandle(name, { create: true })).createWritable();
      await stream.write(new Uint8Array(bytes));
      await stream.close();
    }
  }, list);
}

async function readDisk(page) {
  const list = await page.evaluate(async () => {
    const found = [];
    const visit = async (place, above) => {
      for await (const [name, entry] of place.entries()) {
        if (entry.kind === "directory") await visit(entry, `${above}${name}/`);
        else found.push([above + name, [...new Uint8Array(await (await entry.getFile()).arrayBuffer())]]);
      }
    };
    await visit(await window.showDirectoryPicker(), "");
    return found;
  });
  return Object.fromEntries(list.map(([path, bytes]) => [path, Buffer.from(bytes)]));
}

const manifestOnDisk = async (page) => String((await readDisk(page))["manifest.yml"]);

async function openRealFolder(t) {
  const { page } = await openHosted(t, { prepare: pickWithoutAsking });
  await writeOnDisk(page, project(MANIFEST));
  await press(page, "Open a folder…");
  await eventually(() => names(page), ["even"]);
  await settle(page);
  return page;
}

test("a project with Chinese names gives the zip of the program, with progress", async (t) => {
  const place = join(writeFolder({}), "我的 项目");
  python(fileURLToPath(new URL("../portable/sample.py", import.meta.url)), place);
  const { page } = await openStudio(t);
  await page.evaluate(() => {
    window.told = [];
    const listen = Object.getOwnPropertyDescriptor(MessageEvent.prototype, "data").get;
    Object.defineProperty(MessageEvent.prototype, "data", {
      get() {
        const data = listen.call(this);
        if (data.progress) setTimeout(() => window.told.push(data.progress));
        return data;
      },
    });
  });
  await drop(page, place);
  await eventually(async () => (await names(page)).includes("巫师"), true);
  const zip = readFileSync(await download(page, "Download pack"));
  build(place);
  assert.ok(zip.equals(readFileSync(join(place, "dist/emoji.zip"))));
  assert.ok((await page.evaluate(() => window.told)).some(([done, total]) => done > 0 && total > 1));
});

test("from a static host it asks for nothing more, and holds its licences", async (t) => {
  const { page, asked } = await openHosted(t);
  await drop(page, "even.gif");
  await eventually(() => names(page), ["even"]);
  await download(page, "Download pack");
  await press(page, "Licences");
  const text = await page.locator("#licences pre").textContent();
  for (const name of ["libyaml", "libzip", "zlib", "giflib", "libwebp", "jansson", "libstb", "wasi-libc"]) {
    assert.match(text, new RegExp(`==== ${name}.*====\\s+[^=]{200}`));
  }
  assert.deepEqual(asked, ["/tools/packgen.html"]);
});

test("with no storage it says so, and still gives the pack", async (t) => {
  const withoutStorage = () => {
    window.Blob = class extends Blob {
      constructor(parts, options) {
        const isWorker = options?.type === "text/javascript";
        super(isWorker ? ['Object.defineProperty(self, "indexedDB", {});self.IDBFactory.prototype.open = null;', ...parts] : parts, options);
      }
    };
  };
  const { page } = await openStudio(t, null, { prepare: withoutStorage });
  assert.match(await warning(page), /cannot keep your work/);
  await drop(page, "even.gif");
  await eventually(() => names(page), ["even"]);
  assert.ok(readFileSync(await download(page, "Download pack")).includes("even_gif.png"));
});

test("a full disk is named, and what it refused is stored once there is room", async (t) => {
  const { page } = await openHosted(t);
  const session = await page.context().newCDPSession(page);
  const { origin } = new URL(page.url());
  await session.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 1 });
  await drop(page, "even.gif");
  await eventually(() => names(page), ["even"]);
  assert.match(await warning(page), /cannot keep your work/);
  await session.send("Storage.overrideQuotaForOrigin", { origin });
  await type(page, "Height", "20");
  assert.equal(await warning(page), "");
  await reload(page);
  assert.deepEqual([await names(page), await field(page, "Height").inputValue()], [["even"], "20"]);
});

test("a file past the limit is named, and sizes that wrap at 32 bits end in a message", async (t) => {
  const webp = Buffer.from("RIFF\x24\0\0\0WEBPVP8X\x0a\0\0\0\x02\0\0\0\0\0\0\0\0\0JUNK\xf8\xff\xff\xff\0\0\0\0\0\0", "latin1");
  const place = writeFolder({ "huge.gif": picture("even.gif"), "loop.webp": webp });
  truncateSync(join(place, "huge.gif"), 5 * 2 ** 30);
  const { page } = await openStudio(t, project(MANIFEST));
  await drop(page, join(place, "huge.gif"), join(place, "loop.webp"));
  await eventually(() => page.locator("#taken .left-out").count(), 2);
  assert.match(await page.locator("#taken").textContent(), /huge\.gif.*64.*loop\.webp/);
  assert.deepEqual(await names(page), ["even"]);
});

test("when memory runs out it says so, and the work goes on", async (t) => {
  const browser = await launch(["--js-flags=--wasm-max-mem-pages=1024"]);
  t.after(() => browser.close());
  const page = await browser.newPage({ locale: "en" });
  await page.goto(pathToFileURL(PAGE).href);
  await settle(page);
  await drop(page, "even.gif");
  await eventually(() => names(page), ["even"]);
  await type(page, "Height", "20");
  const large = join(folder, "vast.png");
  python("-c", "import sys; from PIL import Image; Image.new('RGBA', (6000, 6000), 'red').save(sys.argv[1])", large);
  await drop(page, large);
  await eventually(async () => /memory/.test(await page.locator("body").innerText()), true);
  await settle(page);
  assert.deepEqual([await names(page), await field(page, "Height").inputValue()], [["even"], "20"]);
  await type(page, "Height", "21");
  const { text } = await page.evaluate(async () => (await window.packgenSend("GET", "/api/manifest")).json());
  assert.match(text, /height: 21/);
});

test("a real folder is written only by Save, and is open again at the next visit", async (t) => {
  const page = await openRealFolder(t);
  await type(page, "Height", "20");
  await reload(page);
  assert.deepEqual(await readDisk(page), { "manifest.yml": Buffer.from(MANIFEST), "even.gif": picture("even.gif") });
  await save(page);
  assert.equal(await manifestOnDisk(page), `${MANIFEST}    height: 20\n`);
  const zip = readFileSync(await download(page, "Download pack"));
  const copy = writeFolder(await readDisk(page));
  build(copy, "--locked");
  assert.ok(zip.equals(readFileSync(join(copy, "dist/emoji.zip"))));
});

test("a manifest that changed in the real folder is not overwritten", async (t) => {
  const page = await openRealFolder(t);
  await type(page, "Height", "20");
  const theirs = `${MANIFEST}    height: 333\n`;
  await writeOnDisk(page, { "manifest.yml": theirs });
  await save(page);
  await page.locator("#conflict").waitFor();
  assert.equal(await manifestOnDisk(page), theirs);
});

test("another project never takes the place of a real folder's", async (t) => {
  const page = await openRealFolder(t);
  await page.getByText("Project", { exact: true }).click();
  await page.locator("#menu button", { hasText: "demo" }).click();
  await page.getByText("That would replace the project in the folder “表情”.").waitFor();
  await save(page);
  assert.equal(await manifestOnDisk(page), MANIFEST);
  await press(page, "Close the folder");
  await press(page, "Try the demo");
  await eventually(async () => (await names(page)).includes("wizard"), true);
});

test("the browser's project moves to a real folder, in which it replaces nothing", async (t) => {
  const { page } = await openHosted(t, { prepare: pickWithoutAsking });
  await drop(page, "even.gif");
  await eventually(() => names(page), ["even"]);
  await writeOnDisk(page, { "manifest.yml": "theirs" });
  await act(page, "Save to a folder…");
  await eventually(async () => /already has manifest\.yml/.test(await warning(page)), true);
  assert.deepEqual(Object.keys(await readDisk(page)), ["manifest.yml"]);
  await page.evaluate(async () => (await window.showDirectoryPicker()).removeEntry("manifest.yml"));
  await act(page, "Save to a folder…");
  await page.getByText("Save writes to the folder “表情”.").waitFor();
  assert.deepEqual(build(writeFolder(await readDisk(page)), "--locked").animations.map(({ name }) => name), ["even"]);
  // No copy stays in the browser, where it would become outdated.
  await act(page, "Close the folder");
  await eventually(() => names(page), []);
});

test("the project and the unsaved work that commit 4945ab2 kept in a browser open whole", async (t) => {
  const stored = fileURLToPath(new URL("../released/4945ab2-draft", import.meta.url));
  const filesIn = (place, there) =>
    readdirSync(place, { withFileTypes: true }).flatMap((entry) => {
      const [from, to] = [join(place, entry.name), `${there}/${entry.name}`];
      return entry.isDirectory() ? filesIn(from, to) : [[to, [...readFileSync(from)]]];
    });
  const files = [...filesIn(join(stored, "project"), "/project"), ...filesIn(join(stored, "draft"), "/state/1b42c93b4f4dc36d-1")];
  const { page } = await openHosted(t);
  await page.evaluate(async (all) => {
    const opening = indexedDB.open("packgen", 1);
    await new Promise((resolve) => (opening.onsuccess = resolve));
    const writing = opening.result.transaction("files", "readwrite");
    for (const [path, bytes] of all) writing.objectStore("files").put(new Uint8Array(bytes), path);
    await new Promise((resolve) => (writing.oncomplete = resolve));
  }, files);
  await reload(page);
  const { manifest, characters } = JSON.parse(readFileSync(join(stored, "shown.json")));
  await eventually(() => names(page), Object.keys(characters));
  const copy = unzip(await download(page, "Download project"));
  assert.equal(String(readFileSync(join(copy, "manifest.yml"))), manifest);
  assert.ok(readFileSync(join(copy, "new/d.gif")).length && /"renamed".*U\+E800/.test(readFileSync(join(copy, "manifest.lock"))));
});
