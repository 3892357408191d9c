// What both pages do around their parts: the switch of language, and the chosen emoji in the address.
import { byId, make, segments } from "./dom.js";
import { languages, setLanguage, translatePage } from "./language.js";

/** @param {() => void} render Writes again the text that is more than one word. */
export function offerLanguages(render) {
  /** @type {[string, HTMLElement][]} */
  const options = languages.map(({ tag, label }) => [tag, make("span", { lang: tag }, label)]);
  const picker = segments("language", "language", options, (choice) => {
    setLanguage(choice);
    render();
  });
  picker.set(document.documentElement.lang);
  byId("language").append(picker.element);
  translatePage();
}

/** The id of the emoji that the address links to. */
export function linkedId() {
  return location.hash.slice(1);
}

/**
 * Choosing is no step for Back to undo; following a link is.
 * @param {string} id
 */
export function linkTo(id) {
  if (id !== linkedId()) history.replaceState(null, "", `#${id}`);
}
