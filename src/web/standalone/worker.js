// The worker's own script. The first message has the core, as base64 of gzip, and the tab's project. Each later
// one names a method of Session; they run one at a time, in order.
import { Session } from "./session.js";
import { Refusal } from "./types.js";

const PROGRESS_EVERY_MS = 50;

/** @param {string} packed */
async function compile(packed) {
  const text = atob(packed);
  const bytes = new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
  const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(unpacked).arrayBuffer());
}

/** @param {unknown} error */
function describe(error) {
  if (error instanceof Refusal) return { code: error.code, detail: error.detail };
  const old = error instanceof WebAssembly.CompileError || error instanceof ReferenceError;
  return { code: old ? "old_browser" : error instanceof RangeError ? "memory" : "crashed", detail: Object(error).name };
}

self.onmessage = ({ data: { packed, project } }) => {
  let queue = Promise.resolve();
  let [current, lastTold] = [0, 0];
  const session = new Session(compile(packed), project, (done, total) => {
    if (Date.now() - lastTold < PROGRESS_EVERY_MS && done < total) return;
    lastTold = Date.now();
    self.postMessage({ id: current, progress: [done, total] });
  });
  self.onmessage = ({ data: { id, name, values } }) => {
    queue = queue.then(async () => {
      current = id;
      try {
        const result = await Object(session)[name](...values);
        self.postMessage({ id, result, status: session.status }, { transfer: result?.body ? [result.body.buffer] : [] });
      } catch (error) {
        self.postMessage({ id, failure: describe(error), status: session.status });
      }
    });
  };
};
