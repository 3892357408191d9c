// What the program says reaches the pages as data, and shows there in the page's language.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { chooseLanguage, messageIn } from "../../src/web/common/wording.js";
import { english } from "../../src/web/common/words.js";
import { drop, openStudio, settle } from "./studio.js";
import { picture, tile, writeFolder } from "./support.js";

const WEB = fileURLToPath(new URL("../../src/web", import.meta.url));
const CHINESE = { locale: "zh-CN" };

/** Three words in a row. */
const ENGLISH = /(?<!\w)[A-Za-z]+ [a-z]+ [a-z]+\b/;

/** The sentences that show, with their code and commands left out. */
function sentences(page, selector) {
  return page.locator(selector).evaluateAll((all) =>
    all.map((element) => {
      const copy = element.cloneNode(true);
      copy.querySelectorAll("code").forEach((code) => code.replaceWith("|"));
      return copy.textContent.replace(/(?<![\w.])\/[a-z]+( [\w.*]+)+/g, "|");
    }),
  );
}

async function expectChinese(page, selector, ...wanted) {
  await page.locator(selector).first().waitFor();
  const said = await sentences(page, selector);
  for (const one of said) assert.doesNotMatch(one, ENGLISH);
  for (const words of wanted) assert.match(said.join("\n"), words);
}

test("a translation may reorder arguments, nest messages and have plural forms of its own", () => {
  const plurals = Array.from({ length: 200 }, (_, n) => (n % 10 === 1 && n % 100 !== 11 ? 0 : 2)).join("");
  const kind = "%.60s has %zu {cat|cats}: %s";
  const language = { tag: "xx", plurals, words: { [kind]: "%3$s! %2$zu {x|y|z} %1$.60s", no: "NO" } };
  const message = (name, count) => ({ kind, arguments: [name, count, { kind: "no", arguments: [] }] });
  assert.equal(messageIn(language, message("no", 1021)), "NO! 1021 x no");
  assert.equal(messageIn(language, message("%s {a|b}", 1011)), "NO! 1011 z %s {a|b}");
  assert.equal(messageIn({ tag: "en" }, message("tom", 1), true), "tom has 1 cat: no");
  assert.equal(messageIn({ tag: "en" }, { kind: "it is 5%%", arguments: [] }, true), "It is 5%");
});

test("a browser gets its own catalogue, else one of its language, else English", () => {
  const languages = ["en", "fr", "zh-CN", "zh-TW"].map((tag) => ({ tag }));
  assert.deepEqual(
    ["zh-tw", "zh-Hans", "fr-CA", "fy"].map((tag) => chooseLanguage(languages, tag).tag),
    ["zh-TW", "zh-CN", "fr", "en"],
  );
});

test("the pages use each of their words", () => {
  const source = ["common", "preview", "standalone", "studio"]
    .flatMap((folder) => readdirSync(join(WEB, folder)).map((name) => join(WEB, folder, name)))
    .filter((path) => !path.endsWith("words.js"))
    .map((path) => readFileSync(path, "utf8"))
    .join("\n");
  // A name may also be put together, as in `key_${name}` or `${action}_keys`.
  const isUsed = (name) =>
    source.includes(`"${name}"`) ||
    [...name.matchAll(/_/g)].some(
      ({ index }) => source.includes(`\`${name.slice(0, index)}_\${`) || source.includes(`}${name.slice(index)}\``),
    );
  const isChoice = (name) => Object.hasOwn(english, `key_${name.replace(/_[a-z]+$/, "")}`);
  assert.deepEqual(
    Object.keys(english).filter((name) => !isUsed(name) && !isChoice(name)),
    [],
  );
});

test("a Chinese page shows the build's errors and warnings in Chinese, and changes language in place", async (t) => {
  const gif = picture("even.gif");
  const faults = {
    value: ["gif: a.gif, height: tall", /不能是“tall”；请填写 1 到 \d+ 之间的整数，或 source/],
    mode: ["gif: a.gif, g: 2, speed: 5", /模式不支持/],
    lost: ["gif: lost.gif", /lost\.gif 不存在/],
    page: ["gif: page.gif", /这是网页，不是图片/],
    cut: ["gif: cut.gif", /被截断/],
    json: ["sheet: s.png", /不是有效的 JSON（第 1 行：内容提前结束）/],
    twin: ["gif: a.gif, keywords: [':cut:']", /关键词 :cut: 重复：“twin”和“cut”都在使用/],
  };
  const entries = Object.entries(faults).map(([name, [keys]]) => `- {name: ${name}, ${keys}}\n`);
  const files = { "a.gif": gif, "cut.gif": gif.subarray(0, -12), "page.gif": "<html>", "s.png": gif };
  const { page } = await openStudio(t, { ...files, "s.png.mcmeta": "{", "manifest.yml": entries.join("") }, CHINESE);
  for (const [name, [, words]] of Object.entries(faults)) {
    await tile(page, name).click();
    await settle(page);
    await expectChinese(page, ".problems li:visible", words);
  }
  await page.getByRole("radio", { name: "EN", exact: true }).check();
  await page.getByText('Duplicate keyword :cut:: "twin" and "cut" both have it').waitFor();
});

test("so it does YAML's problems, files that are left out, and the next steps", async (t) => {
  const broken = await openStudio(t, { "manifest.yml": "animations: [a, b\nx: }" }, CHINESE);
  await expectChinese(broken.page, ".problems li:visible", /manifest\.yml:\d+：YAML 格式有误（这里应有逗号或右括号）/);

  const files = { "a.gif": picture("even.gif"), "manifest.yml": "- a.gif" };
  const { page } = await openStudio(t, files, CHINESE);
  const dropped = writeFolder({ "empty.gif": "", "broken.zip": "PK\x03\x04" });
  await drop(page, join(dropped, "empty.gif"), join(dropped, "broken.zip"));
  await expectChinese(page, ".left-out", /未添加 empty\.gif：文件是空的/, /压缩包不完整/);
  await page.locator("#deliver").click();
  await expectChinese(page, "dialog .content > .steps p", /上传.*解压/, /以管理员身份/);
});
