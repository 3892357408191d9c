// What the page and its worker send each other.

/** @typedef {Map<string, ?Uint8Array<ArrayBuffer>>} Changes Files by their paths; null is one that was removed. */
/** @typedef {{status: number, type: string, body: Uint8Array<ArrayBuffer>}} Reply */
/** @typedef {{id: string, handle: FileSystemDirectoryHandle}} KnownFolder */
/**
 * @typedef {object} Status Where the project is.
 * @property {boolean} stored Whether the browser keeps the work.
 * @property {?string} folder The name of the real folder that is open.
 * @property {?FileSystemDirectoryHandle} waiting The folder of the last visit, which needs permission again.
 * @property {string[]} tooLarge Files of the folder that were left out.
 */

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
