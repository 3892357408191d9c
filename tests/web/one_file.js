// What the tests of the one-file page share: a static host, its list of projects, and a stand-in for real folders.
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { settle } from "./studio.js";
import { openContext, press } from "./support.js";

export const PAGE = process.env.PACKGEN_PAGE;
export const FOLDER = "表情";

export const warning = (page) => page.locator("#place-warning span").textContent();

/**
 * No test can answer the browser's dialogs, so they give a folder of the browser's own disk. The permission has
 * lapsed while that disk has a file called "lapsed".
 */
function standInForDialogs() {
  if (!isSecureContext) return;
  const root = () => navigator.storage.getDirectory();
  window.showDirectoryPicker = async () => (await root()).getDirectoryHandle(window.folderName ?? "表情", { create: true });
  FileSystemHandle.prototype.requestPermission = async () => (await root()).removeEntry("lapsed").catch(() => {});
  const inWorker = `FileSystemHandle.prototype.queryPermission = async () =>
    (await navigator.storage.getDirectory()).getFileHandle("lapsed").then(() => "prompt", () => "granted");`;
  window.Blob = class extends Blob {
    constructor(parts, options) {
      super(options?.type === "text/javascript" ? [inWorker, ...parts] : parts, options);
    }
  };
}

/** The page from a static host of its own. `asked` lists what the browser wanted of it. */
export async function openHosted(t, options) {
  const asked = [];
  const host = createServer((request, response) => {
    asked.push(request.url);
    response.setHeader("Content-Type", "text/html").end(readFileSync(PAGE));
  });
  await once(host.listen(0, "127.0.0.1"), "listening");
  t.after(() => host.close().closeAllConnections());
  const url = `http://127.0.0.1:${host.address().port}/tools/packgen.html`;
  const context = await openContext(t, (other) => other.startsWith(url), { prepare: standInForDialogs, ...options });
  async function newTab() {
    const page = await context.newPage();
    page.on("dialog", (dialog) => dialog.accept());
    await page.goto(url);
    await page.locator("main[aria-busy=false]").waitFor({ state: "attached" });
    return page;
  }
  return { page: await newTab(), newTab, asked, context };
}

export function writeOnDisk(page, files) {
  const list = Object.entries(files).map(([name, contents]) => [name, [...Buffer.from(contents)]]);
  return page.evaluate(async (all) => {
    for (const [path, bytes] of all) {
      let place = await window.showDirectoryPicker();
      for (const name of path.split("/").slice(0, -1)) place = await place.getDirectoryHandle(name, { create: true });
      const stream = await (await place.getFileHandle(path.split("/").at(-1), { create: true })).createWritable();
      await stream.write(new Uint8Array(bytes));
      await stream.close();
    }
  }, list);
}

export async function readDisk(page) {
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

export const letPermissionLapse = (page) =>
  page.evaluate(async () => void (await (await navigator.storage.getDirectory()).getFileHandle("lapsed", { create: true })));

export async function fromMenu(page, name) {
  await page.getByText("Project", { exact: true }).click();
  await press(page.locator("#menu"), name);
  await settle(page);
}

/** The page on a real folder of these files, with the means that openStudio gives. */
export async function openInFolder(t, files) {
  const { page, newTab, context } = await openHosted(t);
  await writeOnDisk(page, files);
  await fromMenu(page, "Open a folder…");
  // The disk can be reached while the studio's page is closed.
  const onlooker = await context.newPage();
  await onlooker.route(page.url(), (route) => route.fulfill({ contentType: "text/html", body: "" }));
  await onlooker.goto(page.url());
  await page.bringToFront();
  return {
    page,
    newTab,
    onDisk: () => readDisk(onlooker),
    putOnDisk: (more) => writeOnDisk(onlooker, more),
    kill: () => page.close(),
    restart: newTab,
  };
}

async function showList(page) {
  await press(page.locator("#place"), "Your projects…");
  await page.locator("#projects").waitFor();
}

/** Each row of the list, without its time. */
export async function listed(page) {
  await showList(page);
  const rows = await page.locator("#projects .about").evaluateAll((all) =>
    all.map((about) => [...about.children].map((part) => part.textContent.split(" · ")[0]).join(" | ")),
  );
  await press(page, "Close");
  return rows;
}

/** Presses a button in the row of the list that has this text. */
export async function inList(page, text, name) {
  await showList(page);
  await press(page.locator("#projects li", { hasText: text }), name);
  await settle(page);
}

/** The character that the page shows for each emoji, as a number from U+E800. */
export async function characters(page) {
  const { parts } = await page.evaluate(async () => (await window.packgenSend("GET", "/api/state")).json());
  const built = parts.filter(({ animation }) => animation);
  return Object.fromEntries(built.map(({ name, animation }) => [name, animation.text.codePointAt(0) - 0xe800]));
}
