// Turns a video or an animated AVIF into PNG frames with the browser's own decoder.
import { make } from "../common/dom.js";
import { say } from "../common/language.js";

/** @typedef {{picture: CanvasImageSource, width: number, height: number, start: number, end: number}} Sample Times are in seconds. */

const LONGEST_SECONDS = 60;
const MOST_HEIGHT = 128; // As VIDEO_MOST_HEIGHT, for ffmpeg.
const SAMPLE_SECONDS = 1 / 60;
const PATIENCE_MS = 20_000;

/**
 * Throws an Error whose message is for the user.
 * @param {Blob} file
 * @param {import("./requests.js").Watch} watch
 * @returns {Promise<Blob>} The body of /api/video.
 */
export async function decodeVideo(file, { onProgress, signal }) {
  const canvas = make("canvas");
  const context = /** @type {CanvasRenderingContext2D} */ (
    canvas.getContext("2d", { willReadFrequently: true })
  );
  /** @type {{png: Blob, start: number}[]} */
  const frames = [];
  let [last, loopEnd] = [new Uint32Array(), 0];
  for await (const { picture, width, height, start, end } of samplesOf(file, onProgress)) {
    signal?.throwIfAborted();
    const scale = Math.min(1, MOST_HEIGHT / height);
    if (!frames.length)
      [canvas.width, canvas.height] = [width, height].map((side) => Math.max(1, Math.round(side * scale)));
    context.imageSmoothingQuality = "high";
    context.clearRect(0, 0, canvas.width, canvas.height);
    context.drawImage(picture, 0, 0, canvas.width, canvas.height);
    const pixels = new Uint32Array(context.getImageData(0, 0, canvas.width, canvas.height).data.buffer);
    loopEnd = end;
    if (pixels.every((pixel, i) => pixel === last[i])) continue;
    last = pixels;
    frames.push({
      png: await new Promise((resolve) => canvas.toBlob((png) => resolve(png ?? new Blob()))),
      start,
    });
  }
  if (!frames.length) throw new Error(say("video_unknown"));
  const parts = frames.flatMap(({ png, start }, i) => {
    const head = new DataView(new ArrayBuffer(8));
    head.setUint32(0, Math.round(1e6 * ((frames[i + 1]?.start ?? loopEnd) - start)));
    head.setUint32(4, png.size);
    return [head, png];
  });
  return new Blob(parts);
}

/**
 * The browser decides what the file is: an image if its image decoder takes it, else a video.
 * @param {Blob} file
 * @param {(done: number, total: number) => void} onProgress
 * @returns {AsyncGenerator<Sample>}
 */
async function* samplesOf(file, onProgress) {
  const decoder = await openImage(file).catch(() => null);
  if (!decoder) return yield* samplesOfVideo(file, onProgress);
  const count = decoder.tracks.selectedTrack?.frameCount ?? 1;
  for (let [frameIndex, start] = [0, 0]; frameIndex < count; frameIndex++) {
    const { image } = await decoder.decode({ frameIndex });
    const end = start + (image.duration ?? 0) / 1e6;
    yield { picture: image, width: image.displayWidth, height: image.displayHeight, start, end };
    image.close();
    start = end;
    onProgress(frameIndex, count);
  }
  decoder.close();
}

/** @param {Blob} file */
async function openImage(file) {
  const decoder = new ImageDecoder({ data: await file.arrayBuffer(), type: "image/avif" });
  await Promise.all([decoder.completed, decoder.tracks.ready]);
  return decoder;
}

/**
 * Seeks from frame to frame, as playing would skip some on a busy machine.
 * @param {Blob} file
 * @param {(done: number, total: number) => void} onProgress
 * @returns {AsyncGenerator<Sample>}
 */
async function* samplesOfVideo(file, onProgress) {
  const video = make("video", { preload: "auto" });
  /** @type {(event: string, start: () => unknown) => Promise<unknown>} */
  const awaited = (event, start) =>
    new Promise((resolve, reject) => {
      const fail = () => reject(new Error(say("video_unknown")));
      video.addEventListener(event, resolve, { once: true });
      video.onerror = fail;
      setTimeout(fail, PATIENCE_MS);
      start();
    });
  const seek = (/** @type {number} */ time) => awaited("seeked", () => (video.currentTime = time));
  const address = URL.createObjectURL(file);
  try {
    await awaited("loadeddata", () => (video.src = address));
    // A recording does not state its length, until one has been to its end.
    if (video.duration === Infinity) await seek(LONGEST_SECONDS + 1);
    const { duration: end, videoWidth: width, videoHeight: height } = video;
    if (end > LONGEST_SECONDS) throw new Error(say("video_long", LONGEST_SECONDS));
    for (let time = 0; width && time < end; time += SAMPLE_SECONDS) {
      await seek(time + SAMPLE_SECONDS / 2);
      yield { picture: video, width, height, start: time && startOfFrame(video, time), end };
      onProgress(time, end);
    }
  } finally {
    URL.revokeObjectURL(address);
  }
}

/**
 * When the frame that is showing began: exactly if the browser tells, else to the nearest sample.
 * @param {HTMLVideoElement} video
 * @param {number} time
 */
function startOfFrame(video, time) {
  if (!("VideoFrame" in window)) return time;
  const frame = new VideoFrame(video);
  const start = frame.timestamp / 1e6;
  frame.close();
  return Math.abs(start - time) < SAMPLE_SECONDS ? start : time;
}
