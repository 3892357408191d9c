// The one door to the program: every request and picture goes through send().
// The one-file page puts a module of its own in this one's place.

/** Whether the program runs inside the page. */
export const standalone = /** @type {boolean} */ (false);

const secret = new URLSearchParams(location.search).get("key") ?? "";

/**
 * Rejects if the program cannot be reached. A transport that knows how far the work is tells `onProgress`.
 * @type {(method: string, path: string, body?: Blob | string,
 *   onProgress?: (done: number, total: number) => void) => Promise<Response>}
 */
export const send = (method, path, body) =>
  fetch(path, { method, body, headers: { "X-Packgen-Key": secret } });

/**
 * @typedef {object} Page
 * @property {(job: () => Promise<unknown>) => Promise<void>} run Runs a job after the user's edits so far.
 * @property {(isAnother: boolean) => Promise<void>} reload Within a job: asks for the whole state, which may be
 *   that of another project.
 */

/**
 * Called once at the start, for a transport that adds something to the page.
 * @type {(page: Page) => void}
 */
export const attach = () => {};

/**
 * For the Project menu, from a transport that has its own ways to open and move projects.
 * @type {() => HTMLElement[]}
 */
export const placeItems = () => [];

/** Whether what the program has written for this project, and for those before it, will outlast the page. */
export const storage = () => ({ stored: true, othersStored: true });
