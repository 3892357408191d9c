// How wide an emoji is, and what players see of its frames.
import { say } from "./language.js";

/** @typedef {import("./types.js").Animation} Animation */

/**
 * Only a timeline's picture need not be square.
 * @param {Animation} animation
 * @returns {number} In GUI units.
 */
export function widthOf({ mode, height, frame_width, frame_height }) {
  return mode === "timeline" ? (height * frame_width) / frame_height : height;
}

/**
 * @param {number} frames
 * @param {number} width
 * @param {number} height
 * @param {number} loopMs
 */
export function describeRun(frames, width, height, loopMs) {
  if (frames === 1) return say("still_facts", width, height);
  return say("run_facts", frames, width, height, (loopMs / 1000).toFixed(2));
}
