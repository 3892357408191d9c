// What the page and its worker send each other.

/** @typedef {Map<string, ?Uint8Array<ArrayBuffer>>} Changes Files by their paths; null is one that was removed. */
/** @typedef {Map<string, Uint8Array<ArrayBuffer>>} Files */
/** @typedef {{status: number, type: string, body: Uint8Array<ArrayBuffer>}} Reply */
/** @typedef {{code: string, detail: import("../common/wording.js").Message}} Failure A Refusal, as data. */
/** @typedef {{name: string, emoji: number, first: string[]}} Outline As in requests.md. */
/**
 * @typedef {object} Entry One row of the list of projects. This is also how it is stored.
 * @property {string} id
 * @property {number} format Of all that is stored for it. A page opens none with a format later than its own.
 * @property {string} [version] Changes with the work, so that a tab notices that of another. Missing until stored.
 * @property {number} [changedAt] In milliseconds since 1970.
 * @property {Outline} [outline] Missing if only version 0.1.0 has had it open.
 * @property {FileSystemDirectoryHandle} [folder] Where the project is. The browser then has only unsaved work.
 * @property {boolean} [isArchive] It is no project, but one zip of files that version 0.1.0 had set aside.
 */
/**
 * @typedef {object} Status Where the project is.
 * @property {?string} id Of the project that this tab is on.
 * @property {?Entry} entry Its entry, once that has been read.
 * @property {?Failure} obstacle Why it is not open.
 * @property {boolean} stored Whether the browser has stored all of its work.
 * @property {boolean} othersStored The same for the projects that this tab was on before.
 * @property {string[]} tooLarge Files of the folder that were left out.
 */

/** Where each project's core sees it, be it in the browser or in a real folder. */
export const PROJECT_FOLDER = "/project";
/** Where that core keeps its draft and converted sheets. */
export const WORK_FOLDER = "/state";
/** The one file of an entry that `isArchive`. */
export const ARCHIVE = "/archive.zip";

/** @param {string} path */
export const isInProject = (path) => path.startsWith(`${PROJECT_FOLDER}/`);
/** @param {string} path */
export const isCached = (path) => path.startsWith(`${WORK_FOLDER}/cache/`);

/** A failure that the user is told of, by the word that "file_" and `code` name, or else by `detail` alone. */
export class Refusal extends Error {
  /**
   * @param {string} code
   * @param {import("../common/wording.js").Message} [detail]
   */
  constructor(code, detail = "") {
    super(code);
    this.detail = detail;
    this.code = code;
  }
}
