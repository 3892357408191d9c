// The one door to the program: every request and picture goes through send().
// The one-file page puts a module of its own in this one's place.

/** Whether the program runs inside the page. */
export const standalone = /** @type {boolean} */ (false);

const secret = new URLSearchParams(location.search).get("key") ?? "";

const headers = { "X-Packgen-Key": secret };
const PROGRESS_EVERY_MS = 300;

/**
 * Rejects if the program cannot be reached.
 * @param {string} method
 * @param {string} path
 * @param {Blob | string} [body]
 * @param {import("./requests.js").Watch} [watch]
 */
export async function send(method, path, body, watch) {
  let isAnswered = false;
  // The wish to cancel is repeated, as the program may not have begun the work.
  const ask = async () => {
    const cancels = watch?.signal?.aborted;
    const reply = await fetch(cancels ? "/api/cancel" : "/api/progress", { method: cancels ? "POST" : "GET", headers });
    const { done, total } = await reply.json();
    if (!isAnswered) watch?.onProgress(done, total);
  };
  let asking = Promise.resolve();
  const timer = watch && setInterval(() => (asking = asking.then(ask).catch(() => {})), PROGRESS_EVERY_MS);
  try {
    return await fetch(path, { method, body, headers });
  } finally {
    isAnswered = true;
    clearInterval(timer);
    // A late wish to cancel must not fall on the next request.
    await asking;
  }
}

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
