// Runs the studio for a test: `packgen studio`, or the one file that $PACKGEN_PAGE names. And what a user does there.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";
import { build, folder, openContext, press, python, writeFolder } from "./support.js";

export const isOneFile = Boolean(process.env.PACKGEN_PAGE);

/** Its home holds unsaved work. With nothing on its PATH, it leaves video to the browser. */
async function serve(t, home, words, port = "0") {
  const env = { HOME: home, TMPDIR: home, PATH: home };
  const server = spawn(resolve(process.env.PACKGEN), ["studio", "--port", port, ...words], {
    cwd: home,
    env,
  });
  const exit = once(server, "exit");
  t.after(async () => {
    if (server.killed) return;
    server.kill("SIGINT");
    assert.deepEqual(await exit, [0, null]);
  });
  const [url] = await Promise.race([once(createInterface(server.stdout), "line"), exit]);
  return { url, kill: () => server.kill("SIGKILL") && exit };
}

async function openServer(t, files, options) {
  const [home, place] = [writeFolder({}), files && writeFolder(files)];
  let server = await serve(t, home, place ? [place] : []);
  const { origin, port } = new URL(server.url);
  const context = await openContext(t, (url) => url.startsWith(`${origin}/`), options);
  const studio = {
    place,
    newTab: () => openTab(context, server.url),
    saved: async () => readFileSync(join(place, "manifest.yml"), "utf8"),
    kill: () => server.kill(),
    async restart(on = place) {
      server = await serve(t, home, [on], port);
      return studio.newTab();
    },
  };
  return { ...studio, page: await studio.newTab() };
}

async function openFile(t, files, options) {
  const url = pathToFileURL(process.env.PACKGEN_PAGE).href;
  const context = await openContext(t, (asked) => asked.startsWith(url), options);
  const page = await openTab(context, url);
  if (files) {
    const list = Object.entries(files).map(([path, contents]) => [
      path,
      Buffer.from(contents).toString("base64"),
    ]);
    await page.evaluate((all) => window.packgenOpen(all), list);
    await reload(page);
  }
  // A project in the browser is kept as it is shown.
  const readSaved = async () => (await (await window.packgenSend("GET", "/api/manifest")).json()).text;
  return {
    page,
    newTab: () => openTab(context, url),
    saved: () => context.pages()[0].evaluate(readSaved),
    // This gives the page no notice, and its worker ends with it.
    kill: () => page.close(),
    restart: () => openTab(context, url),
  };
}

async function openTab(context, url) {
  const page = await context.newPage();
  page.on("dialog", (dialog) => dialog.accept());
  await page.goto(url);
  await settle(page);
  return page;
}

/** `files` are a project's, as {path: contents}. With none, the studio starts empty. */
export function openStudio(t, files = null, options = {}) {
  return (isOneFile ? openFile : openServer)(t, files, options);
}

export const settle = (page) => page.locator("main[aria-busy=false]").waitFor();
export const result = (page) => page.locator("#result .picture");
export const field = (page, label) =>
  page.locator("#settings section:visible").getByLabel(label, { exact: true });
export const openSettings = (page, name) => page.getByRole("tab", { name }).click();

/** The manifest's text as the program has it now, saved or not. */
export function manifestOf(page) {
  return page.evaluate(async () => {
    const send = window.packgenSend ?? (await import("/web/studio/transport.js")).send;
    return (await (await send("GET", "/api/manifest")).json()).text;
  });
}

export async function reload(page) {
  await page.reload();
  await settle(page);
}

export async function type(page, label, text) {
  await field(page, label).fill(text);
  await field(page, label).blur();
  await settle(page);
}

/** Presses a button, and waits for the program's answer. */
export async function act(page, name) {
  await press(page, name);
  await settle(page);
}

export async function save(page) {
  await page.keyboard.press("Control+s");
  await settle(page);
}

/** The errors and warnings that stand under a field. */
export async function problemsAt(page, label) {
  return page.locator(`#${await field(page, label).getAttribute("id")}-problems`).textContent();
}

/** Drops files and folders as the desktop would. A path that is not absolute is one of the test's pictures. */
export async function drop(page, ...paths) {
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: paths.map((path) => resolve(folder, path)), dragOperationsMask: 1 };
  await page.evaluate(() => {
    window.dropped = new Promise((done) => addEventListener("drop", () => done(), { once: true }));
  });
  for (const step of ["dragEnter", "dragOver", "dragOver", "drop"]) {
    await session.send("Input.dispatchDragEvent", { type: step, x: 150, y: 300, data });
  }
  await page.evaluate(() => window.dropped);
}

export async function choose(page, label, ...paths) {
  const [dialog] = await Promise.all([page.waitForEvent("filechooser"), press(page, label)]);
  await dialog.setFiles(paths.map((path) => resolve(folder, path)));
}

/** Presses a button, after opening the menu of downloads if it is in there. */
export async function pressDelivery(page, label) {
  const inMenu = page.locator("#other-downloads").getByLabel(label, { exact: true });
  if (await inMenu.count()) await page.locator("#more-downloads summary").click();
  await press(page, label);
}

/** Gives the zip's path, which ends in the name that the page offers. */
export async function download(page, label) {
  const [file] = await Promise.all([page.waitForEvent("download"), pressDelivery(page, label)]);
  const path = join(writeFolder({}), file.suggestedFilename());
  await file.saveAs(path);
  return path;
}

export function unzip(path) {
  const made = writeFolder({});
  python("-m", "zipfile", "-e", path, made);
  return made;
}

/** Downloads both zips and builds the project. Returns the report. */
export async function expectSamePack(page) {
  const pack = readFileSync(await download(page, "Download pack"));
  const report = build(unzip(await download(page, "Download project")), "--locked");
  assert.equal(report.sha1, createHash("sha1").update(pack).digest("hex"));
  return report;
}
