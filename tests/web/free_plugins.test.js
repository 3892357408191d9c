import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { choose, download, openStudio, unzip } from "./studio.js";

test("a server with Skript gets its script, and the pack to host", async (t) => {
  const { page } = await openStudio(t);
  await choose(page, "Add pictures", "even.gif");
  await page.getByLabel("Choose the plugin").selectOption("Skript (free, Paper)");
  const zip = await download(page, "Download for the server");
  assert.deepEqual(readdirSync(join(unzip(zip), "plugins/Skript/scripts")), ["packgen_emoji.sk"]);
  const pack = readFileSync(await download(page, "Download emoji.zip"));
  const steps = await page.locator("dialog .offer .steps").textContent();
  assert.ok(steps.includes(`resource-pack-sha1=${createHash("sha1").update(pack).digest("hex")}`));
});
