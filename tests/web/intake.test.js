import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  act,
  choose,
  download,
  drop,
  expectSamePack,
  field,
  openSettings,
  openStudio,
  reload,
  result,
  settle,
  type,
  unzip,
} from "./studio.js";
import {
  BLUE,
  eventually,
  expectFrames,
  expectNoMarkup,
  folder,
  GREEN,
  HOSTILE,
  names,
  packgen,
  picture,
  pixelAt,
  press,
  project,
  python,
  RED,
  tile,
  writeFolder,
  YELLOW,
} from "./support.js";

const taken = (page) => page.locator("#taken").textContent();

test("the demo is offered, and a downloaded project opens again", async (t) => {
  const { page } = await openStudio(t);
  await act(page, "Try the demo");
  const demo = await names(page);
  assert.ok(demo.length > 1);
  const zip = await download(page, "Download project");

  const other = (await openStudio(t, project([{ gif: "even.gif" }]))).page;
  await drop(other, zip);
  await press(other, "Open the project");
  await eventually(() => names(other), demo);
});

test("a dropped folder is taken in with its categories, and what is left out is named", async (t) => {
  const { page } = await openStudio(t);
  const files = {
    "all/cats/Tom (1).gif": picture("even.gif"),
    "all/dogs/deep/rex.gif": picture("uneven.gif"),
  };
  await drop(page, join(writeFolder({ ...files, "all/notes.txt": "no picture" }), "all"));
  await eventually(() => names(page), ["Tom (1)", "rex"]);
  assert.match(await taken(page), /notes\.txt was left out: \S/);
  const { animations } = await expectSamePack(page);
  assert.deepEqual(
    animations.map((one) => [one.category, ...one.keywords]),
    [
      ["all/cats", ":tom_1:"],
      ["all/dogs/deep", ":rex:"],
    ],
  );
});

test("the page says what it took a drop for, and offers the other reading", async (t) => {
  const { page } = await openStudio(t);
  const facts = () => page.locator("#result-facts").textContent();
  await drop(page, "badge.png");
  await settle(page);
  if (/taken as a sheet/.test(await taken(page))) await act(page, "Keep it whole");
  assert.match(await facts(), /^A still/);
  await act(page, "Cut it into frames");
  await expectFrames(result(page), { 50: RED, 150: BLUE });

  const grids = writeFolder({});
  for (const name of ["even", "uneven"]) {
    packgen("sprite", join(folder, `${name}.gif`), join(grids, `${name}.png`));
  }
  await drop(page, join(grids, "even.png"), join(grids, "uneven.png"));
  await eventually(() => names(page), ["badge", "even", "uneven"]);

  await drop(page, "frame1.png", "frame2.png");
  await settle(page);
  assert.match(await taken(page), /frame1\.png, frame2\.png: taken as the frames of one emoji/);
  await act(page, "Make an emoji of each");
  assert.deepEqual((await names(page)).slice(3), ["frame1", "frame2"]);
});

test("a dropped pack becomes the base, and the page says what was done with it", async (t) => {
  const { page } = await openStudio(t, project([{ gif: "even.gif" }]));
  await drop(page, "server.zip");
  await settle(page);
  assert.match(await taken(page), /server\.zip: taken as the base pack/);
  assert.notEqual(await page.locator("#taken small").count(), 0);
  assert.ok(
    existsSync(join(unzip(await download(page, "Download pack")), "assets/minecraft/textures/item/ruby.png")),
  );
  await openSettings(page, "Pack settings");
  assert.match(await field(page, "Base pack").textContent(), /server\.zip/);
  await expectSamePack(page);
});

test("a collection's list gives the names, and Aseprite's tags give states", async (t) => {
  const { page } = await openStudio(t);
  const frames = [0, 16].map((x) => ({ frame: { x, y: 0, w: 16, h: 16 }, duration: 300 }));
  const frameTags = ["idle", "run"].map((name, at) => ({ name, from: at, to: at }));
  const files = {
    "a81f.gif": readFileSync(join(folder, "even.gif")),
    "meta.json": JSON.stringify({ metaVersion: 2, emojis: [{ fileName: "a81f.gif", emoji: { name: "spin" } }] }),
    "hero.png": readFileSync(join(folder, "square.png")),
    "hero.json": JSON.stringify({ frames, meta: { frameTags } }),
  };
  const place = writeFolder(files);
  await drop(page, ...Object.keys(files).map((name) => join(place, name)));
  await eventually(() => names(page), ["spin", "hero_idle", "hero_run"]);
  await expectSamePack(page);
});

const hasFfmpeg = !spawnSync("ffmpeg", ["-version"]).error;

test("the browser's decoder takes a video", { skip: !hasFfmpeg && "ffmpeg makes the video" }, async (t) => {
  const place = writeFolder({
    "broken.webm": Buffer.concat([Buffer.from("1a45dfa3", "hex"), Buffer.alloc(99)]),
  });
  const words = ["-i", join(folder, "boxed.gif"), "-vf", "colorkey=white", "-r", "2", "-pix_fmt", "yuva420p"];
  assert.equal(spawnSync("ffmpeg", [...words, join(place, "clip.webm")]).status, 0);
  const { page } = await openStudio(t);
  await drop(page, join(place, "clip.webm"), join(place, "broken.webm"));
  await eventually(() => names(page), ["clip"]);
  assert.match(await taken(page), /broken\.webm was left out/);
  // Video loses a little, so only each channel's top bit is compared.
  const rough = async () =>
    (await pixelAt(result(page))).replace(/../g, (byte) => (byte >= "80" ? "ff" : "00"));
  for (const [time, color] of Object.entries({ 250: RED, 750: GREEN, 1250: BLUE, 1750: YELLOW })) {
    await page.evaluate((ms) => (window.testTime = ms), Number(time));
    await eventually(rough, color);
  }
  const [{ source_frames, loop_ms, frame_width }] = (await expectSamePack(page)).animations;
  assert.deepEqual([source_frames, loop_ms], [4, 2000]);
  assert.ok(frame_width < 32, "the transparent margin is trimmed");
});

test("of two videos with one name the first is kept, and a zip's video is decoded too", { skip: !hasFfmpeg }, async (t) => {
  const place = writeFolder({});
  for (const [source, name] of [["even", "dance.mkv"], ["long", "dance.webm"], ["even", "inner.webm"]]) {
    const words = ["-i", join(folder, `${source}.gif`), "-t", "1", "-r", "4", "-f", "webm", join(place, name)];
    assert.equal(spawnSync("ffmpeg", words).status, 0);
  }
  python("-m", "zipfile", "-c", join(place, "clips.zip"), join(place, "inner.webm"));
  const { page } = await openStudio(t);
  await drop(page, ...["dance.mkv", "dance.webm", "clips.zip"].map((name) => join(place, name)));
  await eventually(() => names(page), ["dance", "inner"]);
  assert.match(await taken(page), /dance\.webm was left out/);
  await eventually(async () => /^2 frames/.test(await page.locator("#source-facts").textContent()), true);
  assert.doesNotMatch(await taken(page), /ffmpeg|packgen/);

  await drop(page, await download(page, "Download pack"));
  await settle(page);
  assert.match(await taken(page), /emoji\.zip was left out: packgen built this pack/);
});

test("a picture is replaced by a drop or by the button, and the emoji keeps its character and keys", async (t) => {
  const manifest = [{ gif: "cats/bop.gif", height: 14, trim: true }];
  const { page } = await openStudio(t, project(manifest, { "cats/bop.gif": picture("even.gif") }));
  const kept = async () => (await expectSamePack(page)).animations.map((one) => [one.name, one.text, one.height]);
  const before = await kept();
  await drop(page, join(writeFolder({ "bop.gif": picture("uneven.gif") }), "bop.gif"));
  await expectFrames(result(page), { 950: RED, 1050: GREEN });
  assert.match(await taken(page), /bop\.gif: it takes the old picture's place/);
  assert.deepEqual(await kept(), before);
  await act(page, "Keep both");
  assert.deepEqual(await names(page), ["bop", "bop_2"]);
  assert.match(await taken(page), /1 new emoji/);
  await act(page, "Undo");
  assert.ok(await page.locator("#taken").isHidden());

  await choose(page, "Replace picture", "margins.png");
  await eventually(() => page.locator("#result-facts").textContent(), "A still of 8×8");
  await eventually(() => page.locator("#source-facts").textContent(), "A still of 32×32");
  assert.deepEqual(await kept(), before);
});

test("a drop is counted right, with odd names, and its numbered stills can be joined", async (t) => {
  const { page } = await openStudio(t);
  const odd = ["what?.gif", "~wave.gif", "👨‍💻.gif"].map((name) => [`odd/${name}`, picture("boxed.gif")]);
  await drop(page, join(writeFolder(Object.fromEntries(odd)), "odd"));
  await eventually(async () => (await names(page)).sort(), ["what?", "~wave", "👨‍💻"]);
  assert.match(await taken(page), /3 new emoji/);
  await drop(page, "even.gif", "frame1.png", "frame2.png", "frame10.png");
  await settle(page);
  assert.match(await taken(page), /4 new emoji/);
  await act(page, "Join them as frames");
  assert.match(await taken(page), /2 new emoji/);
});

test("long work says what it is doing, and Cancel leaves the project as it was", { skip: !hasFfmpeg }, async (t) => {
  const { page } = await openStudio(t, project([{ gif: "even.gif" }]));
  await type(page, "Height", "14");
  const heavy = (number) => [`heavy/${number}.gif`, Buffer.concat([picture("noise.gif"), Buffer.from(`${number}`)])];
  const place = writeFolder(Object.fromEntries(Array.from({ length: 100 }, (_, number) => heavy(number))));
  const video = ["-f", "lavfi", "-i", "testsrc=s=64x64:d=55:r=10", "-deadline", "realtime", join(place, "long.webm")];
  assert.equal(spawnSync("ffmpeg", video).status, 0);
  await openSettings(page, "Defaults");
  await type(page, "Frame size", "200");
  for (const [name, doing] of [["long.webm", /Decoding the video long\.webm/], ["heavy", /added: \d+ of 100/]]) {
    await drop(page, join(place, name));
    await page.locator("#progress").getByText(doing).waitFor();
    await act(page, "Cancel");
    assert.match(await page.locator("#notices").textContent(), /cancelled/);
    assert.deepEqual(await names(page), ["even"]);
  }
  await act(page, "Undo");
  await tile(page, "even").click();
  assert.equal(await field(page, "Height").inputValue(), "14");
  await expectFrames(result(page), { 250: RED, 750: GREEN });
});

test("Delete reaches no emoji that a search hides", async (t) => {
  const { page } = await openStudio(t, project(["cat", "catnip", "dog"].map((name) => ({ name, gif: "even.gif" }))));
  await press(page, "Choose all");
  await page.getByRole("searchbox").fill("cat");
  await act(page, "Delete 2 emoji");
  assert.deepEqual(await names(page), ["dog"]);
});

test("names that hold HTML stay text, and a bad file stops no other", async (t) => {
  const { page } = await openStudio(t);
  const tag = "<img src=x onerror=window.hacked=1>";
  const place = writeFolder({ [`${tag}.gif`]: picture("even.gif"), [`${tag}.png`]: "no picture" });
  await drop(page, join(place, `${tag}.gif`), join(place, `${tag}.png`));
  await eventually(async () => (await names(page)).length, 1);
  assert.match(await taken(page), /onerror.*\.png was left out/);
  await type(page, "Name", HOSTILE);
  await type(page, "Height", tag);
  await expectNoMarkup(page);
  await reload(page);
  assert.deepEqual(await names(page), [HOSTILE]);
  await expectNoMarkup(page);
  await type(page, "Height", "");
  assert.equal((await expectSamePack(page)).animations[0].name, HOSTILE);
});
