// Usage: bench_edit.js PROGRAM GIF_FOLDER
// Times how long one edit takes to show in the studio, in a project of 1,000 emoji that are copies of the GIFs.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { launch } from "./browser.js";

const EMOJI = 1000;
const EDITS = 15;

/** Bytes after its end make each copy a file of its own, which no cache can take for another. */
function writeProject(place, corpus) {
  const gifs = readdirSync(corpus).filter((name) => name.endsWith(".gif"));
  const entries = Array.from({ length: EMOJI }, (_, number) => {
    const gif = readFileSync(join(corpus, gifs[number % gifs.length]));
    writeFileSync(join(place, `e${number}.gif`), Buffer.concat([gif, Buffer.from(String(number))]));
    return `  - gif: e${number}.gif\n`;
  });
  const defaults = "defaults: {trim: true}";
  writeFileSync(join(place, "manifest.yml"), `${defaults}\nanimations:\n${entries.join("")}`);
}

/** In the page: from a keystroke in Height to the first frame after the emoji's new pages have been decoded. */
async function timeEdit(height) {
  const nextFrame = () => new Promise(requestAnimationFrame);
  const input = document.getElementById("entry-height");
  const start = performance.now();
  input.value = String(height);
  input.dispatchEvent(new Event("input"));
  const isShown = () =>
    document.querySelector(".facts").textContent.includes(`height ${height},`) &&
    !document.querySelector("main[aria-busy=true], canvas[aria-busy=true]");
  do await nextFrame();
  while (!isShown());
  await nextFrame();
  return performance.now() - start;
}

const [program, corpus] = process.argv.slice(2);
process.env.CHROMIUM = execFileSync(fileURLToPath(new URL("find-chromium.sh", import.meta.url)), {
  encoding: "utf8",
}).trim();
const place = mkdtempSync(join(tmpdir(), "packgen-bench-"));
writeProject(place, corpus);
const server = spawn(program, ["studio", "--port", "0", place], { env: { HOME: place } });
const exit = once(server, "exit");
const browser = await launch();
try {
  const [url] = await Promise.race([once(createInterface(server.stdout), "line"), exit]);
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, locale: "en" });
  page.setDefaultTimeout(600_000);
  await page.goto(url);
  await page.locator("main[aria-busy=false]").waitFor();
  const times = [];
  for (let edit = 0; edit < EDITS; edit++) {
    await page
      .locator(".tile")
      .nth(Math.floor((edit * EMOJI) / EDITS))
      .click();
    await page.waitForTimeout(1000);
    times.push(await page.evaluate(timeEdit, 12));
  }
  times.sort((a, b) => a - b);
  const [median, most] = [times[EDITS >> 1], times.at(-1)].map(Math.round);
  console.log(
    `Studio: one edit among ${EMOJI} emoji shows in ${median} ms (median of ${EDITS}; at most ${most})`,
  );
} finally {
  await browser.close();
  server.kill("SIGINT");
  await exit;
  rmSync(place, { recursive: true });
}
