// Turns a word's name, or a message of the program's, into text in one language. src/base/util/message.c does the
// same for the command line.
import { english } from "./words.js";

/**
 * A catalogue, as scripts/languages.sh writes it. English has only a tag and a label.
 * @typedef {object} Language
 * @property {string} tag
 * @property {string} label
 * @property {string} [plurals] The plural form of each count below 200.
 * @property {Record<string, string>} [words] By a message's kind, or by "#" and a word's name.
 */

/** @typedef {string | number | {kind: string, arguments: Message[]}} Message A string is plain text. */
/** @typedef {keyof typeof english} Word */

/**
 * Fills in printf's placeholders. {frame|frames} follows the number before it, or else the first one.
 * @param {string} text
 * @param {(string | number)[]} values
 * @param {string} [plurals]
 */
function format(text, values, plurals) {
  let next = 0;
  let count = values.find((value) => typeof value === "number") ?? 0;
  return text.replace(/%%|%(?:(\d+)\$)?[\d.*+#lz-]*[a-zA-Z]|\{([^{|}]*\|[^}]*)\}/g, (found, place, choice) => {
    if (found === "%%") return "%";
    if (choice === undefined) {
      const value = values[place ? place - 1 : next++];
      if (typeof value === "number") count = value;
      return String(value);
    }
    const forms = choice.split("|");
    return forms[Number(plurals ? plurals[count < 100 ? count : 100 + (count % 100)] : count !== 1)] ?? forms.at(-1);
  });
}

/**
 * @param {Language} language
 * @param {Word} word
 * @param {(string | number)[]} values
 */
export function wordIn({ words, plurals }, word, values) {
  const translation = words?.[`#${word}`];
  return format(translation ?? english[word], values, translation && plurals);
}

/**
 * @param {Language} language
 * @param {Message} message
 * @param {boolean} [capital] Start with one, unless the first word is an argument or a program's name.
 * @returns {string}
 */
export function messageIn(language, message, capital = false) {
  if (typeof message !== "object") return String(message);
  const translation = language.words?.[message.kind];
  const text = translation ?? message.kind;
  return format(
    capital ? text.replace(/^(?!packgen|ffmpeg)\p{Ll}(?=\p{L}* )/u, (letter) => letter.toUpperCase()) : text,
    message.arguments.map((one) => (typeof one === "object" ? messageIn(language, one) : one)),
    translation && language.plurals,
  );
}

/**
 * Another region's catalogue will do if the tag has none of its own.
 * @param {Language[]} languages English is the first.
 * @param {string} wanted Such as zh-CN.
 */
export function chooseLanguage(languages, wanted) {
  const code = (/** @type {string} */ tag) => tag.toLowerCase().split(/[-_]/)[0];
  const near = languages.filter(({ tag }) => code(tag) === code(wanted));
  return near.find(({ tag }) => tag.toLowerCase() === wanted.toLowerCase()) ?? near[0] ?? languages[0];
}
