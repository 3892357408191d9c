// Takes the place of studio/transport.js in the one-file page, where the program runs in a worker.
import { say } from "../common/language.js";
import { Bar, explain } from "./bar.js";
import { Link } from "./link.js";

export const standalone = true;

/** After these the worker starts the core again, and the page's revision is of no use. */
const RESTARTS = ["memory", "crashed", "folder_unwritable", "not_open"];

const link = new Link();
const bar = new Bar(link);

/** @type {typeof import("../studio/transport.js").send} */
export async function send(method, path, body, watch) {
  // Cancelling ends the worker, and with it any work that the browser could not store.
  const isStored = bar.status.stored && bar.status.othersStored;
  try {
    const reply = await link.call("request", [method, path, body], isStored ? watch : watch && { onProgress: watch.onProgress });
    if (method === "POST") bar.clear();
    if (path === "/api/add") bar.askToPersist();
    return new Response(reply.body, { status: reply.status, headers: { "Content-Type": reply.type } });
  } catch (error) {
    const failure = /** @type {import("./types.js").Refusal} */ (error);
    const { code } = failure;
    if (method === "POST" && RESTARTS.includes(code)) bar.recover(failure);
    const why = code === "cancelled" ? say("cancelled") : explain(failure);
    const refusal = { error: why, code: code === "stale" || code === "cancelled" ? code : "refused" };
    return new Response(JSON.stringify(refusal), { status: 500 });
  }
}

/** @type {typeof import("../studio/transport.js").attach} */
export const attach = (page) => bar.attach(page);

/** @type {typeof import("../studio/transport.js").placeItems} */
export const placeItems = () => bar.menuItems;

/** @type {typeof import("../studio/transport.js").storage} */
export const storage = () => bar.status;

/**
 * For tests and the benchmark: opens the files as a new project.
 * @param {[string, string][]} files Each one's path, and its contents in base64.
 */
async function packgenOpen(files) {
  const decode = (/** @type {string} */ text) => Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
  await link.call("addProject", [files.map(([path, contents]) => [path, decode(contents)])]);
}

Object.assign(window, { packgenOpen, packgenSend: send });
