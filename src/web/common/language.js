// The page's language: by the address, then the last choice, then the browser.
import { recall, remember } from "./memory.js";
import { chooseLanguage, messageIn, wordIn } from "./wording.js";
import { english } from "./words.js";

/** @typedef {import("./wording.js").Message} Message */
/** @typedef {import("./wording.js").Word} Word */

/** @type {import("./wording.js").Language[]} */
export const languages = JSON.parse(document.getElementById("languages")?.textContent ?? "");

/** Each attribute that names a word, and the property of its element that takes the word. */
const SLOTS = Object.entries({
  "data-say": "textContent",
  "data-say-label": "ariaLabel",
  "data-say-title": "title",
  "data-say-placeholder": "placeholder",
});

const root = document.documentElement;
const wanted = new URLSearchParams(location.search).get("lang") ?? recall("localStorage", "language");
root.lang = chooseLanguage(languages, wanted ?? navigator.language).tag;

const current = () => languages.find(({ tag }) => tag === root.lang) ?? languages[0];

/**
 * @param {Word} word
 * @param {...(string | number)} values
 */
export function say(word, ...values) {
  return wordIn(current(), word, values);
}

/**
 * For a word put together from the manifest's keys and values.
 * @param {string} word
 * @param {string} fallback
 * @param {...(string | number)} values
 */
export function sayIfKnown(word, fallback, ...values) {
  return Object.hasOwn(english, word) ? say(/** @type {Word} */ (word), ...values) : fallback;
}

/** @param {Message} message One of the program's own. */
export function sayMessage(message) {
  return messageIn(current(), message);
}

/**
 * A message that stands alone.
 * @param {Message} message
 */
export function saySentence(message) {
  return messageIn(current(), message, true);
}

/**
 * Fills in the words that an element's attributes name. An unknown word leaves what is there.
 * @param {Element} element
 */
export function fillWords(element) {
  for (const [attribute, property] of SLOTS) {
    const text = sayIfKnown(element.getAttribute(attribute) ?? "", "");
    if (text) Object.assign(element, { [property]: text });
  }
}

export function translatePage() {
  document.querySelectorAll(SLOTS.map(([attribute]) => `[${attribute}]`).join()).forEach(fillWords);
}

/**
 * The page is not loaded again, so nothing on it is lost.
 * @param {string} language
 */
export function setLanguage(language) {
  root.lang = language;
  remember("localStorage", "language", language);
  // It would outrank this choice at the next reload.
  const address = new URL(location.href);
  address.searchParams.delete("lang");
  history.replaceState(null, "", address);
  translatePage();
}
