// Lays out the program's table of keys as fields. A new key gets a field without a change here.
import { say, sayIfKnown } from "../common/language.js";

/** @typedef {import("./types.js").Key} Key */
/** @typedef {import("./types.js").Part} Part */
/** @typedef {import("./controls.js").Field} Field */
/** @typedef {{name: string, fields: Field[], isFolded: boolean}} Group */

/** What most users want comes first. A group that is not listed comes before "rare". */
const GROUP_ORDER = ["source", "text", "effect", "cut", "sheet", "chat", "picture", "timing", "pack"];
const RARE = [
  ...["pages", "colors", "fit", "filter", "max_fps", "completion", "font", "char", "was", "image"],
  ...["first_char", "namespace", "newer_clients", "shaders"],
];
const WIDE = ["name", "text", "exclude", "order", "keywords", "permission", "description", "url"];

/**
 * Two fields are no manifest keys: `kind` says whether the file stands under `gif` or `sheet`, and `files`
 * is a pattern's text under either.
 * @type {Key}
 */
const PLAIN = {
  ...{ name: "", help: "", group: "source", fallback: null, rivals: [], choices: [], modes: [] },
  ...{ list: false, path: false, closed: false, sheet_only: false, kinds: ["entry"] },
};
const FILES = { ...PLAIN, name: "files" };
const KIND = { ...PLAIN, name: "kind", choices: ["gif", "sheet"], closed: true };

/**
 * @param {Key[]} keys
 * @param {(name: string) => void} chooseFile For a key that names one.
 * @returns {Group[]}
 */
export function groupsOf(keys, chooseFile) {
  /** @type {Map<string, Field[]>} */
  const groups = new Map(GROUP_ORDER.map((name) => [name, []]));
  /** @type {Field[]} */
  const rare = [];
  for (const key of keys) {
    if (key.name === "states" || (key.path && key.group === "source")) continue;
    const isSwitch = key.name === "mode" || key === KIND;
    const control = key.path
      ? "file"
      : !key.closed
        ? "text"
        : key.list
          ? "checks"
          : isSwitch
            ? "radios"
            : "menu";
    const wide = key === FILES || WIDE.includes(key.name) || (control !== "text" && control !== "menu");
    const group = key.name === "effect" ? "effect" : key.group;
    if (!groups.has(group)) groups.set(group, []);
    const fields = RARE.includes(key.name) ? rare : groups.get(group);
    fields?.push({ key, control, wide, choose: () => chooseFile(key.name) });
  }
  return [...groups.set("rare", rare)].flatMap(([name, fields]) =>
    fields.length ? { name, fields, isFolded: fields === rare } : [],
  );
}

/** @param {Key[]} keys Of an animation. */
export function withSourceFields([name, ...others]) {
  return [name, FILES, KIND, ...others];
}

/**
 * @param {Part} part
 * @param {string} name Of a field.
 */
export function settingOf(part, name) {
  if (name === FILES.name) return part.settings[part.source ?? ""];
  if (name === KIND.name) return { text: part.source ?? "", from: "own" };
  if (name === "keywords" && part.source === "text") return part.settings.keywords ?? { text: "false", from: "text" };
  if (name === "name" && part.state !== null) return part.settings.name ?? { text: part.state, from: "own" };
  return part.settings[name];
}

/**
 * Whether a field has any use for a part.
 * @param {Key} key
 * @param {Part} part
 * @param {boolean} isAlone Whether no other part is chosen with it.
 * @param {?import("./types.js").Animation} built What it last built.
 */
export function applies(key, part, isAlone, built) {
  if (part.kind === "pack") return true;
  if (key === FILES) return part.kind === "pattern";
  if (key.name === "exclude") return part.kind === "pattern";
  if (key.name === "text") return part.source === "text" && isAlone;
  if (key.group === "text") return part.source === "text" || part.settings[key.name]?.from === "own";
  if (key.name === "effect" && part.kind === "emoji" && !part.settings.effect) {
    return built?.source_frames === 1 || built?.shown.length === 1;
  }
  if (key === KIND) {
    const isStill = part.source === "gif" && built?.source_frames === 1;
    return part.state === null && part.kind !== "pattern" && (isStill || part.source === "sheet");
  }
  const isShared = !isAlone || part.kind === "defaults" || part.kind === "pattern";
  if (isShared && (key.name === "char" || !key.kinds.includes("defaults"))) {
    return part.settings[key.name]?.from === "own" && isAlone;
  }
  // What a group gives, its emoji may use in another mode.
  if (part.kind !== "emoji" && part.settings[key.name]?.from === "own") return true;
  return key.modes.includes(part.mode) && (!key.sheet_only || part.source === "sheet");
}

/**
 * What an empty field shows: what the build chose in its place, or else the default.
 * @param {Key} key
 * @param {Part} part
 * @param {?import("./types.js").Animation} built
 */
export function placeholderOf({ name, rivals, fallback }, part, built) {
  if (rivals.some((rival) => rival !== name && part.settings[rival])) return "";
  /** @type {Record<string, unknown>} */
  const chosen = built
    ? {
        ...{ name: built.name, height: built.height, ascent: built.ascent, size: built.frame_height },
        ...{ g: built.g, speed: built.speed, tier: built.tier, font: built.font, category: built.category },
        ...{ keywords: built.keywords.join(", "), permission: built.permission, hover: built.hover },
        cell: `${built.source_width}x${built.source_height}`,
      }
    : {};
  return String(chosen[name] ?? sayIfKnown(`empty_${name}`, fallback ?? say("auto")));
}
