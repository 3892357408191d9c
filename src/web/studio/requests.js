// Asks the program, and turns each way of failing into a Refusal.
import { say, saySentence } from "../common/language.js";
import { send } from "./transport.js";

/**
 * @typedef {object} Watch
 * @property {(done: number, total: number) => void} onProgress
 * @property {AbortSignal} [signal] Asks the program to give the work up. It then refuses with "cancelled".
 */

const FORBIDDEN = 403;

/** Its message is for the user. `code` is one of src/studio/requests/requests.md, or "offline" or "forbidden". */
export class Refusal extends Error {
  /**
   * @param {string} code
   * @param {string} message
   * @param {import("../common/language.js").Message} [data] The same, to say in any language.
   */
  constructor(code, message, data = message) {
    super(message);
    this.data = data;
    this.code = code;
  }
}

/**
 * @param {unknown} error
 * @param {string} code
 */
export function isRefusal(error, code) {
  return error instanceof Refusal && error.code === code;
}

/**
 * @param {string} path
 * @param {Blob | object} [body] Makes it a POST: a file, or a value to send as JSON.
 * @param {Watch} [watch]
 */
export async function request(path, body, watch) {
  const sent = body instanceof Blob ? body : body && JSON.stringify(body);
  const response = await send(body ? "POST" : "GET", path, sent, watch).catch(() => null);
  if (!response) throw new Refusal("offline", say("offline"));
  if (response.status === FORBIDDEN) throw new Refusal("forbidden", say("forbidden"));
  if (response.ok) return response;
  const { code, error } = await response.json();
  throw new Refusal(code, saySentence(error), error);
}

/** @param {string} path */
export async function getJson(path) {
  return (await request(path)).json();
}

/** @param {string} path */
export async function getPicture(path) {
  return (await request(path)).blob();
}
