// Which emoji are chosen, and the list that they are chosen from.
import { linkedId, linkTo } from "../common/page.js";
import { sayingOf } from "../common/problems.js";
import { isFaulty } from "./store.js";

/** @typedef {import("./types.js").Part} Part */
/** @typedef {import("../common/gallery.js").Item} Item */

export class Choice {
  /** @type {Item[]} Every emoji, and each group that has none, as it could not be reached otherwise. */
  items = [];
  /** @type {string[]} The address holds the first, so that a reload keeps it. */
  #ids = [linkedId()];
  #place = 0;
  /** @type {Map<string, {part: Part, item: Item}>} */
  #known = new Map();

  /** @param {string[]} ids */
  set(ids) {
    this.#ids = ids;
  }

  /**
   * Where the chosen emoji have gone, the one that took their place is chosen.
   * @param {Map<string, Part>} parts
   * @returns {Part[]}
   */
  update(parts) {
    const parents = new Set([...parts.values()].map((part) => part.parent));
    const listed = [...parts.values()].filter(
      ({ id, kind }) => kind !== "pack" && kind !== "defaults" && !parents.has(id),
    );
    this.#known = new Map(listed.map((part) => [part.id, this.#entryFor(part)]));
    this.items = [...this.#known.values()].map((entry) => entry.item);
    const linked = () =>
      listed.find((part) => part.animation?.id === this.#ids[0] || part.parent === this.#ids[0]);
    let chosen = this.#ids.flatMap((id) => this.#known.get(id)?.part ?? []);
    if (!chosen.length && listed.length)
      chosen = [linked() ?? listed[Math.min(this.#place, listed.length - 1)]];
    this.#place = Math.max(0, listed.indexOf(chosen[0]));
    if (chosen.length) this.#ids = chosen.map((part) => part.id);
    if (chosen.length) linkTo(chosen[0].id);
    return chosen;
  }

  /**
   * What a part built last, which keeps a picture up while a field is half typed.
   * @param {Part} [part]
   */
  builtOf(part) {
    return this.#known.get(part?.id ?? "")?.item.animation ?? null;
  }

  /** @param {Part} part */
  #entryFor(part) {
    const known = this.#known.get(part.id);
    if (known?.part === part) return known;
    const { id, name, unsaved } = part;
    const animation = part.animation ?? this.builtOf(part);
    const problems = [...part.problems, ...(part.animation?.warnings ?? [])];
    const warnings = new Set(problems.map(sayingOf)).size;
    const category = animation?.category ?? "";
    return { part, item: { id, name, category, animation, warnings, unsaved, faulty: isFaulty(part) } };
  }
}
