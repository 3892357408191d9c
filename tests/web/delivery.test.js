// The one way to the server: the header, the download, and the report that follows it.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { test } from "node:test";
import {
  act,
  choose,
  download,
  drop,
  expectSamePack,
  openSettings,
  openStudio,
  problemsAt,
  settle,
  type,
  unzip,
} from "./studio.js";
import { expectToFitPhone, isInView, PHONE, picture, press, project, python, tile, writeFolder } from "./support.js";

const LAPTOP = { viewport: { width: 1366, height: 650 } };
const DELIVER = "Download for the server";

const pack = (settings, animations = ["even.gif"]) =>
  project({ pack: settings, defaults: { permission: false }, animations });
const steps = (page) => page.locator("dialog .content > .steps > li").allInnerTexts();
const stepWith = (page, words) => page.locator("dialog .content > .steps > li").filter({ hasText: words });
const toDelete = (page, heading) => stepWith(page, heading).locator(".literal code").allTextContents();
const changes = (page) => page.locator("dialog .changes").innerText();

/** Presses the main button, and gives the zip's path once the report is there. */
async function deliver(page) {
  const zip = await download(page, DELIVER);
  await page.getByRole("heading", { name: "Put it on the server" }).waitFor();
  return zip;
}

async function choosePlugin(page, label) {
  await page.getByLabel("Choose the plugin").selectOption(label);
  await settle(page);
}

/** The names of the buttons that are drawn as the main one. */
function primaries(page) {
  return page.locator("button:visible").evaluateAll((buttons) => {
    const accent = getComputedStyle(document.querySelector("input")).accentColor;
    return buttons.filter((one) => getComputedStyle(one).backgroundColor === accent).map((one) => one.textContent);
  });
}

function expectOrder(texts, ...patterns) {
  const places = patterns.map((pattern) => texts.findIndex((text) => pattern.test(text)));
  assert.ok(
    places.every((place, i) => place > (places[i - 1] ?? -1)),
    `${places} in ${texts.join("\n")}`,
  );
  assert.doesNotMatch(texts.join("\n"), /docs\/|dist\/|packgen (build|deploy|patch|verify)/);
}

test("a first visit has one main button at a time, and each plugin gets whole steps in order", async (t) => {
  const { page } = await openStudio(t, null, LAPTOP);
  assert.deepEqual(await primaries(page), ["Add pictures"]);
  assert.ok(await page.getByRole("button", { name: DELIVER }).isDisabled());
  await choose(page, "Add pictures", "even.gif");
  await tile(page, "even").waitFor();
  assert.deepEqual(await primaries(page), [DELIVER]);

  for (const [plugin, setting, reload] of [
    ["Nexo", /settings\.yml.*generate_gif_shaders: false/s, /\/nexo reload/],
    ["Oraxen", /settings\.yml.*TextEffects\.enabled: false/s, /\/oraxen reload all/],
    ["ItemsAdder", /config\.yml.*text_effects\.enabled: false/s, /\/iazip/],
  ]) {
    await choosePlugin(page, plugin);
    const zip = await deliver(page);
    assert.deepEqual(readdirSync(join(unzip(zip), "plugins")), [plugin]);
    expectOrder(await steps(page), new RegExp(`Upload ${basename(zip)}`), setting, reload, /Join the server/);
    assert.deepEqual(await primaries(page), []);
    await press(page, "Close");
  }
  assert.ok(existsSync(join(unzip(await download(page, "Download data pack")), "data")));
  const [{ keywords }] = (await expectSamePack(page)).animations;
  assert.deepEqual(keywords, [":even:"]);
});

test("a later visit is told what changed and what to delete, until the steps are done", async (t) => {
  const studio = await openStudio(t, pack({}, ["even.gif", { gif: "even.gif", name: "odd" }]));
  const first = unzip(await deliver(studio.page));
  await studio.kill();
  const page = await studio.restart();
  await tile(page, "odd").click();
  await act(page, "Delete emoji");
  const second = unzip(await deliver(page));
  assert.match(await changes(page), /Changes since your last download\s+Removed odd;/);
  const sheet = "plugins/CraftEngine/resources/emoji/resourcepack/assets/minecraft/textures/font/anim/odd_gif.png";
  assert.deepEqual(await toDelete(page, "Delete these"), [sheet]);
  assert.deepEqual([first, second].map((server) => existsSync(join(server, sheet))), [true, false]);
  await stepWith(page, "Delete these").getByRole("button", { name: "Copy" }).click();
  await page.getByRole("button", { name: "Copied" }).waitFor();
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), sheet);
  await press(page, "Close");

  await openSettings(page, "Pack settings");
  await type(page, "Name", "chat");
  await deliver(page);
  assert.match(await changes(page), /The pack is called chat, and was called emoji/);
  assert.ok((await toDelete(page, "Delete these on the server, as")).includes("plugins/CraftEngine/resources/emoji/"));
  expectOrder(await steps(page), /Delete these/, /Upload chat-craftengine\.zip/, /\/ce reload all/);
  await act(page, "I have done these steps");
  await page.locator("dialog").waitFor({ state: "detached" });

  await deliver(page);
  assert.equal(await changes(page), "Nothing has changed since your last download.");
  assert.match((await steps(page))[0], /^Upload/);
});

test("the last delivery outlasts Undo, and reaches a colleague in the project's zip", async (t) => {
  const { page: mine } = await openStudio(t, pack({}));
  await drop(mine, join(writeFolder({ "odd.gif": picture("even.gif") }), "odd.gif"));
  await tile(mine, "odd").waitFor();
  await deliver(mine);
  await press(mine, "Close");
  await act(mine, "Undo");
  const copy = await download(mine, "Download project");

  const { page } = await openStudio(t);
  await drop(page, copy);
  await tile(page, "even").waitFor();
  for (const heading of ["as the pack no longer has them", "unless you did so"]) {
    await deliver(page);
    assert.match((await toDelete(page, heading)).join(), /^[^,]*\/odd_gif\.png$/);
    await press(page, "Close");
  }
});

test("a server with no plugin that sends a pack gets the pack to host", async (t) => {
  const { page } = await openStudio(t, pack({ plugins: ["geyser"] }), PHONE);
  for (const [plugin, file] of [
    ["No plugin", "plugins/Geyser-Spigot/packs/emoji.mcpack"],
    ["Skript (free, Paper)", "plugins/Skript/scripts/packgen_emoji.sk"],
  ]) {
    await choosePlugin(page, plugin);
    assert.ok(existsSync(join(unzip(await deliver(page)), file)));
    const sha1 = createHash("sha1").update(readFileSync(await download(page, "Download emoji.zip"))).digest("hex");
    const texts = await steps(page);
    expectOrder(texts, /Unpack it/, /Java players need/, new RegExp(`resource-pack-sha1=${sha1}`), /Restart/);
    assert.equal(/\/tellraw/.test(texts.at(-1)), plugin === "No plugin");
    assert.ok(await page.locator("dialog .content").evaluate((box) => box.scrollWidth <= box.clientWidth));
    await press(page, "Close");
  }
  await page.getByLabel("Other downloads").click();
  assert.ok(await isInView(page.getByRole("button", { name: "Download pack" })));
  await expectToFitPhone(page);
});

test("on a small laptop, the header, the list and the report tell the truth in full", async (t) => {
  const { page } = await openStudio(t, pack({ name: "our_server_emoji", plugins: ["craftengine", "nexo"] }), LAPTOP);
  const summary = page.locator("#summary");
  assert.equal(await summary.textContent(), "1 emoji · our_server_emoji");
  assert.ok(await summary.evaluate((line) => line.scrollWidth <= line.clientWidth));

  await type(page, "Keywords", ":smile:");
  assert.match(await problemsAt(page, "Keywords"), /CraftEngine's default_assets pack has the keyword :smile:/);
  await page.getByText("With warnings (1)").waitFor();

  const base = writeFolder({ "pack.mcmeta": '{"pack": {"pack_format": 15, "description": ""}}', "assets/a/texts/b.txt": "b" });
  const zip = join(writeFolder({}), "base.zip");
  python("-m", "zipfile", "-c", zip, join(base, "pack.mcmeta"), join(base, "assets"));
  await drop(page, zip);
  await page.getByText("taken as the base pack").waitFor();
  await press(page, DELIVER);
  await page.getByLabel("Which one does this server have?").selectOption("CraftEngine");
  assert.deepEqual(await primaries(page), ["Download"]);
  assert.deepEqual(readdirSync(join(unzip(await download(page, "Download")), "plugins")), ["CraftEngine"]);
  const warning = page.locator("dialog .problems li");
  assert.ok((await isInView(warning)) && (await warning.boundingBox()).height > 20);
  assert.match(await stepWith(page, "base pack").innerText(), /not in this zip.*merge-external-zip-files/s);

  const told = await page.locator("dialog .content > p").first().textContent();
  await press(page, "Close");
  const { length } = readFileSync(await download(page, "Download pack"));
  assert.ok(told.endsWith(`about ${(length / 1024).toFixed(1)} KiB.`), told);
});
