// The dialog for a new rank tag: the typed text in a few looks, as the program draws them.
import { button, make, setText, withCode, worded } from "../common/dom.js";
import { say } from "../common/language.js";
import { showDialog } from "./dialogs.js";
import { chooseFiles } from "./drops.js";
import { request } from "./requests.js";

/** @typedef {import("./store.js").Store} Store */

/** @type {{word: import("../common/language.js").Word, keys: Record<string, string>}[]} */
const PRESETS = [
  { word: "preset_red", keys: { plate: "#aa0000", effect: "shine" } },
  { word: "preset_gold", keys: { plate: "#ffd84a, #ff9d1e", effect: "shine" } },
  { word: "preset_rainbow", keys: { plate: "#7a3ce0", effect: "rainbow" } },
  { word: "preset_blue", keys: { plate: "#1f5fd6, #0e8fa8", effect: "pulse" } },
  { word: "preset_green", keys: { plate: "#1c8a3a", effect: "bounce" } },
  { word: "preset_letters", keys: { plate: "false", ink: "#55ffff, #ff55ff", effect: "spin" } },
];
/** Screen pixels to a texel of packgen's own letters, and the height of a tag in a typeface. */
const [SCALE, SMOOTH_HEIGHT] = [3, 24];
const HIGHEST_PIXEL_TAG = 9;

/**
 * Asks for a font file, and uploads it.
 * @param {Store} store
 * @param {(upload: string) => unknown} use Runs in the store's queue.
 */
function uploadTypeface(store, use) {
  chooseFiles("one", ([file]) =>
    store.run(async () => {
      await request(`/api/upload/${encodeURIComponent(file.path)}`, await file.read());
      await use(file.path);
    }),
  );
}

/**
 * @param {Store} store
 * @param {string[]} ids The parts that get it.
 */
export function chooseTypeface(store, ids) {
  uploadTypeface(store, (upload) => store.post("typeface", { ids, upload }));
}

class TagForm {
  #text = make("input", {
    type: "text",
    value: "OWNER",
    required: true,
    autocomplete: "off",
    spellcheck: "false",
    oninput: () => this.draw(),
  });
  #pictures = PRESETS.map(() => make("img", { alt: "" }));
  #looks = PRESETS.map((_, i) => make("input", { type: "radio", name: "preset", checked: !i }));
  #typeface = make("select", { id: "tag-typeface", onchange: () => this.draw() });
  /** Stands for the file that was chosen last. */
  #upload = make("option", { hidden: true });
  #problem = make("p", { class: "tag-problem", role: "status" });
  #drawn = "";
  #isDrawing = false;

  /** @param {Store} store */
  constructor(store) {
    const typefaceOf = (/** @type {import("./types.js").Part=} */ part) => part?.settings.typeface?.text ?? "false";
    this.usualTypeface = typefaceOf(store.parts.get("defaults"));
    const known = new Set(["false", ...[...store.parts.values()].map(typefaceOf)]);
    const options = [...known].map((value) => make("option", { value }, value === "false" ? say("empty_typeface") : value));
    this.#typeface.append(...options, this.#upload);
    // Whoever needed a typeface for one tag mostly needs it for the next.
    this.#typeface.value = this.usualTypeface === "false" ? String([...known].at(-1)) : this.usualTypeface;
    const choose = () =>
      uploadTypeface(store, (name) => {
        Object.assign(this.#upload, { textContent: name, hidden: false, selected: true });
        this.#drawn = "";
        this.draw();
      });
    const tiles = PRESETS.map(({ word }, i) =>
      make("label", {}, make("span", { class: "tag-chat" }, this.#pictures[i]), make("span", {}, this.#looks[i], worded("span", word))),
    );
    this.content = [
      make("label", {}, worded("span", "key_text"), this.#text),
      make("div", { class: "presets", role: "radiogroup", "data-say-label": "presets" }, ...tiles),
      this.#problem,
      make("div", { class: "tools" }, worded("label", "key_typeface", { for: "tag-typeface" }), this.#typeface, button("choose_file", choose)),
      worded("p", "new_tag_help", { class: "muted" }),
    ];
  }

  /** The body of a request, for a preset. */
  body(index = this.#looks.findIndex((look) => look.checked)) {
    const upload = this.#upload.selected ? this.#upload.text : undefined;
    const typeface = upload || this.#typeface.value === this.usualTypeface ? undefined : this.#typeface.value;
    return { keys: { text: this.#text.value, ...PRESETS[index].keys, typeface }, upload };
  }

  focus() {
    this.#text.select();
  }

  /** Draws until the pictures are those of what is typed. Keys that come meanwhile cost no requests. */
  async draw() {
    if (this.#isDrawing) return;
    this.#isDrawing = true;
    while (this.#drawn !== JSON.stringify(this.body(0))) {
      this.#drawn = JSON.stringify(this.body(0));
      const bodies = PRESETS.map((_, i) => this.body(i));
      try {
        for (const [i, body] of bodies.entries()) await show(this.#pictures[i], await (await request("/api/tag-picture", body)).blob());
        this.#tell("");
      } catch (error) {
        this.#tell(/** @type {Error} */ (error).message);
      }
    }
    this.#isDrawing = false;
  }

  /** @param {string} problem While there is one, the tag cannot be added. */
  #tell(problem) {
    setText(this.#problem, "");
    this.#problem.append(...withCode(this.#text.value.trim() && problem));
    this.#text.setCustomValidity(problem.replaceAll("`", ""));
    for (const picture of this.#pictures) picture.classList.toggle("stale", Boolean(problem));
  }

  close() {
    for (const picture of this.#pictures) URL.revokeObjectURL(picture.src);
  }
}

/**
 * @param {HTMLImageElement} picture
 * @param {Blob} file
 */
async function show(picture, file) {
  const earlier = picture.src;
  picture.src = URL.createObjectURL(file);
  await picture.decode();
  URL.revokeObjectURL(earlier);
  const isPixels = picture.naturalHeight <= HIGHEST_PIXEL_TAG;
  picture.height = isPixels ? SCALE * picture.naturalHeight : SMOOTH_HEIGHT;
  picture.classList.toggle("pixels", isPixels);
}

/** @param {Store} store */
export async function askForTag(store) {
  const form = new TagForm(store);
  const answer = showDialog("new_tag", form.content, ["add"]);
  form.focus();
  form.draw();
  if (await answer) store.ask("add-tag", form.body());
  form.close();
}
