import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";
import {
  BLUE,
  drop,
  eventually,
  expectFrames,
  expectNoMarkup,
  expectToFitPhone,
  folder,
  GREEN,
  HOSTILE,
  open,
  packgen,
  PHONE,
  python,
  RED,
  writeManifest,
  YELLOW,
} from "./support.js";

async function openStudio(t, words = [], options = {}) {
  const server = spawn(process.env.PACKGEN, ["studio", "--port", "0", ...words]);
  const exit = once(server, "exit");
  t.after(async () => {
    server.kill("SIGINT");
    assert.deepEqual(await exit, [0, null]);
  });
  const [url] = await Promise.race([once(createInterface(server.stdout), "line"), exit]);
  const page = await open(t, url, options);
  await settle(page);
  return page;
}

const settle = (page) => page.locator("main[aria-busy=false]").waitFor();
const result = (page) => page.locator("#result .picture");
const field = (page, label) => page.locator("#entry").getByLabel(label, { exact: true });
const names = (page) => page.locator(".tile .name").allTextContents();
const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

async function type(page, label, text) {
  await field(page, label).fill(text);
  await settle(page);
}

async function download(page, label) {
  const [file] = await Promise.all([page.waitForEvent("download"), press(page, label)]);
  return file.path();
}

async function choose(page, label, ...files) {
  const [dialog] = await Promise.all([page.waitForEvent("filechooser"), press(page, label)]);
  await dialog.setFiles(files.map((file) => join(folder, file)));
}

/** Downloads both zips and builds the project. Returns the report. */
async function expectSamePack(page) {
  const sha1 = createHash("sha1")
    .update(readFileSync(await download(page, "Download pack")))
    .digest("hex");
  const project = mkdtempSync(join(folder, "project-"));
  python("-m", "zipfile", "-e", await download(page, "Download project"), project);
  const report = JSON.parse(packgen("build", project, "--locked", "--json"));
  assert.equal(report.sha1, sha1);
  return report;
}

test("a dropped GIF plays, follows its speed, survives a reload and rebuilds the same pack", async (t) => {
  const page = await openStudio(t);
  assert.ok(await page.getByRole("button", { name: "Download pack" }).isDisabled());
  await drop(page, "even.gif");
  await expectFrames(result(page), { 250: RED, 750: GREEN, 1250: BLUE, 1750: YELLOW });
  await eventually(() => page.locator("#source img").evaluate((image) => image.naturalWidth), 16);

  await type(page, "Frames a second", "10");
  await expectFrames(result(page), { 50: RED, 150: GREEN, 250: BLUE, 350: YELLOW });

  await page.getByRole("radio", { name: "Grid" }).check();
  await type(page, "Frame size", "128");
  await type(page, "Speed", "6");
  await expectFrames(result(page), { 100: RED, 300: GREEN, 500: BLUE, 700: YELLOW });
  await field(page, "Speed").fill("");
  await field(page, "Speed").pressSequentially("12");
  await page.reload();
  await expectFrames(result(page), { 50: RED, 150: GREEN, 250: BLUE, 350: YELLOW });
  assert.equal(await field(page, "Speed").inputValue(), "12");

  const [{ name, mode, speed }] = (await expectSamePack(page)).animations;
  assert.deepEqual([name, mode, speed], ["even", "grid", 12]);
});

test("loose frames are put in order, follow their speed and rebuild the same pack", async (t) => {
  const page = await openStudio(t);
  await drop(page, "step10.png", "step1.png", "step2.png");
  await expectFrames(result(page), { 50: RED, 150: GREEN, 250: BLUE });
  const frame = (number) => page.getByRole("option", { name: `Frame ${number}` });
  const expectOrder = (order) => eventually(() => field(page, "Order").inputValue(), order);

  await frame(2).dragTo(frame(0));
  await expectOrder("2, 0, 1");
  await frame(2).press("Shift+ArrowRight");
  await expectOrder("0, 2, 1");
  await press(page, "Repeat");
  await press(page, "Later");
  await expectOrder("0, 2, 1, 2");
  await frame(0).click();
  await press(page, "Leave out");
  await choose(page, "Add frames", "step11.png");
  await expectOrder("2, 1, 2, 3");

  await type(page, "Delay in ms", "500");
  await expectFrames(result(page), { 250: BLUE, 750: GREEN, 1250: BLUE, 1750: YELLOW });
  const [{ name, steps, loop_ms }] = (await expectSamePack(page)).animations;
  assert.deepEqual([name, steps, loop_ms], ["step", 4, 2000]);
});

test("a sheet is cut, errors show at their field, and a deletion can be undone", async (t) => {
  const page = await openStudio(t);
  await drop(page, "square.png");
  await page.getByRole("radio", { name: "Sheet to cut" }).check();
  await type(page, "Columns × rows", "2x2");
  await expectFrames(result(page), { 50: RED, 150: GREEN, 250: BLUE, 350: YELLOW });

  await type(page, "Height", "tall");
  assert.equal(await field(page, "Height").getAttribute("aria-invalid"), "true");
  assert.match(await page.locator("#entry-height-problems").textContent(), /height cannot be "tall"/);
  assert.ok(await page.getByRole("button", { name: "Download pack" }).isDisabled());
  await type(page, "Height", "20");
  assert.equal(await page.locator("#entry .error").count(), 0);

  await press(page, "Delete emoji");
  await page.getByText("Drop pictures here").waitFor();
  await press(page, "Undo");
  await eventually(() => names(page), ["square"]);
  assert.equal(await field(page, "Height").inputValue(), "20");
});

test("names that hold HTML stay text, and a bad file stops no other", async (t) => {
  const page = await openStudio(t);
  const tag = "<img src=x onerror=window.hacked=1>";
  writeFileSync(join(folder, "notes.txt"), "no picture");
  await drop(page, [`${tag}.gif`, "even.gif"], [`${tag}.png`, "notes.txt"], "uneven.gif");
  await eventually(() => names(page), [tag, "uneven"]);
  assert.ok((await page.locator("#notices .error").textContent()).startsWith(`${tag}.png: `));
  await type(page, "Name", HOSTILE);
  await type(page, "Height", tag);
  await page.reload();
  await eventually(() => names(page), [HOSTILE, "uneven"]);
  await expectNoMarkup(page);
  await type(page, "Height", "");
  assert.equal((await expectSamePack(page)).animations[0].name, HOSTILE);
});

test("a manifest opens on a Chinese phone, and its pack's settings can be changed", async (t) => {
  const manifest = writeManifest("own", [{ gif: "*even.gif" }]);
  const page = await openStudio(t, [manifest], { locale: "zh-CN", ...PHONE });
  assert.deepEqual(await names(page), ["even", "uneven"]);
  await page.getByText("资源包设置").click();
  await page.locator("#pack").getByLabel("名称").fill("party");
  await page.getByRole("checkbox", { name: "Nexo" }).check();
  await choose(page, "选择…", "step1.png");
  await page.getByText("sources/step1.png").waitFor();
  await expectToFitPhone(page);

  await page.getByRole("radio", { name: "EN" }).click();
  await result(page).scrollIntoViewIfNeeded();
  await expectFrames(result(page), { 750: GREEN });
  await expectToFitPhone(page);
  assert.ok(await page.locator("input[value=nexo]").isChecked());
  assert.equal((await expectSamePack(page)).zip, "party.zip");
});
