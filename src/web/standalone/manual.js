// The manual, which the one-file page holds whole so that it needs no other file.
import { embedded } from "./link.js";

/** Opens it in a tab of its own, at the list of its pages. */
export async function openManual() {
  const packed = await (await fetch(`data:;base64,${embedded("packgen-manual")}`)).blob();
  const stream = packed.stream().pipeThrough(new DecompressionStream("gzip"));
  const manual = await new Response(stream, { headers: { "Content-Type": "text/html" } }).blob();
  window.open(`${URL.createObjectURL(manual)}#docs/README`);
}
