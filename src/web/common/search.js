// Finds emoji by words in any order, whatever their letter case, width or separators.

/** @param {string} text */
const plain = (text) => text.normalize("NFKC").toLowerCase();

/** @param {string[]} texts What an emoji is known by. */
export function searchText(texts) {
  return plain(texts.join("\n"));
}

/**
 * @param {string} query
 * @returns {(text: string) => boolean} Takes what searchText() gave.
 */
export function matcherFor(query) {
  const typed = plain(query).trim();
  const words = typed.split(/[\s_:]+|(?<=\S)-/).filter(Boolean);
  return (text) => (words.length ? words : [typed]).every((word) => text.includes(word));
}

/**
 * Whether the query is a whole name or keyword, with or without its colons.
 * @param {string} query
 * @param {string} text What searchText() gave.
 */
export function isExact(query, text) {
  const bare = (/** @type {string} */ word) => word.trim().replace(/^:|:$/g, "");
  const typed = bare(plain(query));
  return typed !== "" && text.split("\n").some((known) => bare(known) === typed);
}
