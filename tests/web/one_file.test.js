// What only the one-file page does: the core as WebAssembly, with its limits.
import assert from "node:assert/strict";
import { readFileSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { launch } from "./browser.js";
import { openHosted, PAGE } from "./one_file.js";
import { download, drop, field, openStudio, settle, type } from "./studio.js";
import { build, eventually, folder, names, picture, press, project, python, writeFolder } from "./support.js";

const MANIFEST = "# mine\nanimations:\n  - gif: even.gif\n";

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

test("from a static host it asks for nothing more, and holds its manual and licences", async (t) => {
  const { page, asked } = await openHosted(t);
  await drop(page, "even.gif");
  await eventually(() => names(page), ["even"]);
  await download(page, "Download pack");
  const [manual] = await Promise.all([page.waitForEvent("popup"), press(page, "Manual")]);
  await manual.getByRole("article").getByRole("link", { name: "other text shaders", exact: true }).click();
  assert.match(await manual.locator(":target").textContent(), /^\s*Packs with a text shader of their own/);
  assert.ok(Math.abs((await manual.locator(":target").boundingBox()).y) < 100);
  await manual.close();
  await press(page, "Licences");
  const text = await page.locator("#licences pre").textContent();
  for (const name of ["libyaml", "libzip", "zlib", "giflib", "libwebp", "jansson", "libstb", "wasi-libc"]) {
    assert.match(text, new RegExp(`==== ${name}.*====\\s+[^=]{200}`));
  }
  assert.deepEqual(asked, ["/tools/packgen.html"]);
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
