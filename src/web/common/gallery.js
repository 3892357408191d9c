// The list of emoji, by category, with search and filters. It is one stop for the Tab key; arrows move within it.
import { arrange, formatBytes, make, reveal, setText, worded } from "./dom.js";
import { say, sayIfKnown } from "./language.js";
import { isExact, matcherFor, searchText } from "./search.js";

/**
 * @typedef {object} Item A changed emoji comes as a new object; the same object is not drawn again.
 * @property {string} id
 * @property {string} name
 * @property {string} category
 * @property {?import("./types.js").Animation} animation
 * @property {number} warnings
 * @property {boolean} [faulty]
 * @property {boolean} [unsaved]
 */
/** @typedef {{element: HTMLElement, item: ?Item, text: string}} Tile */

const ALL = "*";
const SETTLING_FRAMES = 3;
/** The browser skips a whole block that is out of view. Skipping 1,000 tiles one by one slows every frame. */
const TILES_IN_BLOCK = 25;

/**
 * Its size in the pack, and its mode unless that is the usual one.
 * @param {Item["animation"]} animation
 */
function noteOn(animation) {
  if (!animation) return "";
  const { mode, bytes } = animation;
  return (mode === "timeline" ? "" : `${sayIfKnown(`mode_${mode}`, mode)} · `) + formatBytes(bytes);
}

export class Gallery {
  /** Whether a plain click adds to the choice, for screens with no Ctrl key. */
  adding = false;
  /** @type {Map<string, Tile>} */
  #tiles = new Map();
  /** @type {Map<string, {element: HTMLElement, heading: HTMLElement, blocks: HTMLElement[]}>} */
  #groups = new Map();
  /** @type {Item[]} */
  #items = [];
  /** @type {string[]} The ids that pass the filters, in the order shown. */
  #shown = [];
  /** @type {string[]} The first is the one that the page shows. */
  #chosen = [];
  #language = "";
  #search = make("input", {
    type: "search",
    autocomplete: "off",
    "data-say-placeholder": "search",
    "data-say-label": "search",
    oninput: () => this.#narrow(),
    onkeydown: (event) => event.key === "Enter" && !event.isComposing && this.#chooseBest(),
  });
  #category = make("select", {
    autocomplete: "off",
    "data-say-label": "key_category",
    onchange: () => this.#narrow(),
  });
  #troubled = make("input", { type: "checkbox", autocomplete: "off", onchange: () => this.#narrow() });
  #troubledLabel = make("label", { class: "chip troubled" }, this.#troubled, make("span"));
  #list = make("div", {
    class: "list",
    role: "listbox",
    "data-say-label": "emoji",
    "data-clip": true,
    onkeydown: (event) => this.#press(event),
  });
  #nothing = worded("p", "no_match", { class: "muted nothing", role: "status", hidden: true });
  #player;
  #onChoose;
  #several;

  filters = make("div", { class: "filters" }, this.#search, this.#category, this.#troubledLabel);
  element = make("div", { class: "gallery" }, this.filters, this.#nothing, this.#list);

  /**
   * @param {import("./player.js").Player} player
   * @param {(ids: string[]) => void} onChoose
   * @param {boolean} several Whether Ctrl and Shift choose more than one.
   */
  constructor(player, onChoose, several = false) {
    this.#player = player;
    this.#onChoose = onChoose;
    this.#several = several;
    this.#list.ariaMultiSelectable = String(several);
  }

  /** @param {Item[]} items */
  show(items) {
    const language = document.documentElement.lang;
    const isSame = language === this.#language;
    if (isSame && items.length === this.#items.length && items.every((item, i) => item === this.#items[i]))
      return;
    this.#tiles = new Map(items.map(({ id }) => [id, this.#tiles.get(id) ?? this.#newTile(id)]));
    for (const item of items) {
      const tile = /** @type {Tile} */ (this.#tiles.get(item.id));
      if (tile.item !== item || !isSame) this.#fill(tile, item);
    }
    this.#items = items;
    this.#language = language;
    this.#offerFilters();
    this.#filter();
  }

  /**
   * Lifts the filters if they hide a newly chosen emoji.
   * @param {string[]} ids
   */
  choose(ids) {
    const [earlier, now] = [this.#chosen, ids].map((list) => new Set(list));
    const added = ids.filter((id) => !earlier.has(id));
    this.#chosen = ids;
    for (const id of [...earlier, ...added]) {
      this.#tiles.get(id)?.element.setAttribute("aria-selected", String(now.has(id)));
    }
    if (added.length && !this.#shown.includes(added[0])) {
      this.#search.value = "";
      this.#category.value = ALL;
      this.#troubled.checked = false;
      this.#filter();
    }
    this.#placeTabStop();
    const tile = this.#tiles.get(added[0])?.element;
    if (tile && (added.length === 1 || !earlier.has(ids[0]))) this.#reveal(tile);
  }

  /**
   * Tiles that are out of view have a guessed size, so their places settle only once they have been drawn.
   * @param {Element} tile
   */
  #reveal(tile, frames = SETTLING_FRAMES) {
    if (tile.ariaSelected !== "true") return;
    reveal(this.#list, tile);
    if (frames) requestAnimationFrame(() => this.#reveal(tile, frames - 1));
  }

  #chooseBest() {
    if (this.#shown.length) this.#onChoose([this.#shown[0]]);
  }

  /** A change to several emoji, such as deleting them, must not reach those that a filter hides. */
  #narrow() {
    this.#filter();
    const shown = new Set(this.#shown);
    const kept = this.#chosen.filter((id) => shown.has(id));
    if (this.#chosen.length > 1 && kept.length < this.#chosen.length)
      this.#onChoose(kept.length ? kept : [this.#shown[0] ?? this.#chosen[0]]);
  }

  chooseAllShown() {
    if (this.#shown.length) this.#onChoose(this.#shown);
  }

  /**
   * @param {string} id
   * @returns {Tile}
   */
  #newTile(id) {
    const element = make(
      "button",
      {
        type: "button",
        class: "tile",
        role: "option",
        tabindex: -1,
        "aria-selected": String(this.#chosen.includes(id)),
        onclick: (event) => this.#pick(id, event.shiftKey, this.adding || event.ctrlKey || event.metaKey),
      },
      make("span", { class: "picture" }),
      make("span", { class: "name" }),
      make("span", { class: "note" }),
    );
    return { element, item: null, text: "" };
  }

  /**
   * @param {Tile} tile
   * @param {Item} item
   */
  #fill(tile, item) {
    const { name, category, animation, warnings, faulty, unsaved } = item;
    const [picture, label, note] = tile.element.children;
    // A long name wraps, by choice after an underscore.
    label.replaceChildren(...name.split(/(?<=_)/).flatMap((part) => [part, make("wbr")]));
    note.replaceChildren(
      faulty || warnings
        ? make(
            "b",
            { class: `badge ${faulty ? "faulty" : "warned"}` },
            say(faulty ? "has_error" : "warnings", warnings),
          )
        : noteOn(animation),
      unsaved
        ? make("i", { class: "unsaved", role: "img", "aria-label": say("unsaved"), title: say("unsaved") })
        : "",
    );
    this.#player.show(picture, animation && { animation });
    tile.item = item;
    tile.text = searchText([name, category, ...(animation?.keywords ?? [])]);
  }

  #offerFilters() {
    const categories = [...new Set(this.#items.map((item) => item.category))];
    const options = [new Option(say("all_categories"), ALL)];
    for (const category of categories)
      options.push(new Option(category || say("no_category"), `=${category}`));
    if (this.#category.textContent !== options.map((option) => option.text).join("")) {
      for (const option of options) option.selected = option.value === this.#category.value;
      this.#category.replaceChildren(...options);
    }
    this.#category.hidden = categories.length < 2;
    const troubled = this.#items.filter((item) => item.faulty || item.warnings).length;
    setText(this.#troubledLabel.children[1], say("only_warnings", troubled));
    this.#troubledLabel.hidden = !troubled;
    if (!troubled) this.#troubled.checked = false;
  }

  #filter() {
    const matches = matcherFor(this.#search.value);
    const wanted = this.#category.value;
    /** @type {Map<string, Item[]>} */
    const groups = new Map();
    const isBest = (/** @type {Item} */ item) => isExact(this.#search.value, this.#tiles.get(item.id)?.text ?? "");
    const best = this.#search.value ? this.#items.filter(isBest) : [];
    for (const item of new Set([...best, ...this.#items])) {
      if (wanted !== ALL && wanted !== `=${item.category}`) continue;
      if (this.#troubled.checked && !item.faulty && !item.warnings) continue;
      if (!matches(this.#tiles.get(item.id)?.text ?? "")) continue;
      if (!groups.has(item.category)) groups.set(item.category, []);
      groups.get(item.category)?.push(item);
    }
    arrange(
      this.#list,
      [...groups].map(([category, items]) => this.#group(category, items)),
    );
    this.#shown = [...groups.values()].flat().map((item) => item.id);
    this.#nothing.hidden = this.#shown.length > 0 || !this.#items.length;
    this.#placeTabStop();
  }

  /**
   * @param {string} category
   * @param {Item[]} items
   */
  #group(category, items) {
    const group = this.#groups.get(category) ?? {
      element: make("div", { role: "group" }),
      heading: make("h3", { "aria-hidden": "true" }),
      blocks: [],
    };
    this.#groups.set(category, group);
    group.element.ariaLabel = category || say("no_category");
    group.heading.classList.toggle("nameless", !category);
    group.heading.hidden = this.#category.hidden;
    setText(group.heading, `${group.element.ariaLabel} · ${items.length}`);
    // The studio's list has one column, so it can be cut anywhere. The preview's rows must stay full.
    const size = this.#several ? TILES_IN_BLOCK : items.length;
    const blocks = Array.from({ length: Math.ceil(items.length / size) }, (_, number) => {
      const block = (group.blocks[number] ??= make("div", { class: "tiles" }));
      const tiles = items.slice(number * size, (number + 1) * size).map(({ id }) => this.#element(id));
      block.style.setProperty("--count", String(tiles.length));
      arrange(block, tiles);
      return block;
    });
    arrange(group.element, [group.heading, ...blocks]);
    return group.element;
  }

  /** @param {string} id */
  #element(id) {
    return /** @type {Tile} */ (this.#tiles.get(id)).element;
  }

  #placeTabStop() {
    const stop = this.#shown.includes(this.#chosen[0]) ? this.#chosen[0] : this.#shown[0];
    this.#list.querySelector("[tabindex='0']")?.setAttribute("tabindex", "-1");
    if (stop !== undefined) this.#element(stop).tabIndex = 0;
  }

  /**
   * @param {string} id
   * @param {boolean} extend To every emoji between the first chosen and this one.
   * @param {boolean} toggle
   */
  #pick(id, extend, toggle) {
    const [first] = this.#chosen;
    if (this.#several && extend && this.#shown.includes(first)) {
      const [from, to] = [first, id].map((end) => this.#shown.indexOf(end)).sort((a, b) => a - b);
      this.#onChoose([...new Set([first, ...this.#shown.slice(from, to + 1)])]);
    } else if (this.#several && toggle) {
      const others = this.#chosen.filter((other) => other !== id);
      this.#onChoose(others.length && others.length < this.#chosen.length ? others : [...others, id]);
    } else {
      this.#onChoose([id]);
    }
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (this.#several && event.key === "a" && (event.ctrlKey || event.metaKey)) {
      event.preventDefault();
      return this.chooseAllShown();
    }
    const at = this.#shown.findIndex((id) => this.#element(id) === event.target);
    /** @type {Record<string, () => number>} */
    const targets = {
      ArrowLeft: () => at - 1,
      ArrowRight: () => at + 1,
      ArrowUp: () => this.#inNextRow(at, -1),
      ArrowDown: () => this.#inNextRow(at, 1),
      Home: () => 0,
      End: () => this.#shown.length - 1,
    };
    const id = event.altKey ? undefined : this.#shown[targets[event.key]?.()];
    if (id === undefined) return;
    event.preventDefault();
    this.#element(id).focus();
    this.#pick(id, event.shiftKey, false);
  }

  /**
   * The tile of the next row that is nearest to this one's column. Categories leave rows part empty.
   * @param {number} at
   * @param {1 | -1} direction
   */
  #inNextRow(at, direction) {
    const box = (/** @type {number} */ i) => this.#element(this.#shown[i]).getBoundingClientRect();
    const exists = (/** @type {number} */ i) => i >= 0 && i < this.#shown.length;
    let best = at;
    while (exists(best) && box(best).top === box(at).top) best += direction;
    const distance = (/** @type {number} */ i) => Math.abs(box(i).left - box(at).left);
    while (exists(best + direction) && distance(best + direction) < distance(best)) best += direction;
    return best;
  }
}
