// Draws pages through the pack's shader. One is made for each life of the WebGL context.
import { Textures } from "./textures.js";

/** @typedef {{left: number, top: number, right: number, bottom: number}} Box In the canvas's pixels. */
/**
 * @typedef {object} Quad
 * @property {string} address Of its page.
 * @property {number} part
 * @property {Box} box
 * @property {Box} clip
 * @property {number[]} color Red, green and blue from 0 to 255.
 * @property {number[]} cell As Cell in player.vsh.
 */

/** The values of Part in player.vsh. */
export const GLYPH = 0;
export const SHEET = 1;
export const MARK = 2;

export class Painter {
  #gl;
  #textures;
  #uniforms;
  /** @type {unknown[]} All that the last picture depended on. */
  #scene = [];

  /**
   * Throws if the shaders do not link.
   * @param {WebGL2RenderingContext} gl
   * @param {import("./types.js").Shaders} shaders
   * @param {(address: string) => Promise<Blob>} load
   */
  constructor(gl, shaders, load) {
    const program = link(gl, shaders);
    this.#gl = gl;
    this.#textures = new Textures(gl, load);
    this.#uniforms = Object.fromEntries(
      ["Box", "Cell", "Color", "GameTime", "Part"].map((name) => [
        name,
        gl.getUniformLocation(program, name),
      ]),
    );
    gl.useProgram(program);
    gl.enable(gl.BLEND);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
  }

  /**
   * Whether these pages have loaded. It starts to load the others.
   * @param {string[]} addresses
   */
  has(addresses) {
    return addresses.map((address) => this.#textures.get(address)).every(Boolean);
  }

  /**
   * Leaves out the pages that have not loaded, and does nothing if the canvas holds this picture already.
   * @param {Quad[]} quads
   * @param {number} gameTime
   * @returns {boolean} Whether no page was left out.
   */
  paint(quads, gameTime) {
    const gl = this.#gl;
    const { width, height } = gl.canvas;
    const ready = quads.filter((quad) => this.#textures.get(quad.address));
    const scene = [width, height, gameTime, ...ready.flatMap(valuesOf)];
    if (scene.length !== this.#scene.length || scene.some((value, i) => value !== this.#scene[i])) {
      this.#scene = scene;
      gl.viewport(0, 0, width, height);
      gl.disable(gl.SCISSOR_TEST);
      gl.clear(gl.COLOR_BUFFER_BIT);
      gl.enable(gl.SCISSOR_TEST);
      gl.uniform1f(this.#uniforms.GameTime, gameTime);
      for (const quad of ready) this.#draw(quad);
    }
    this.#textures.endFrame();
    return ready.length === quads.length;
  }

  /** @param {Quad} quad */
  #draw({ address, part, box, clip, color: [red, green, blue], cell }) {
    const gl = this.#gl;
    const { width, height } = gl.canvas;
    const x = (/** @type {number} */ at) => (2 * at) / width - 1;
    const y = (/** @type {number} */ at) => 1 - (2 * at) / height;
    const clipSize = [clip.right - clip.left, clip.bottom - clip.top].map((side) => Math.max(0, side));
    gl.scissor(clip.left, height - clip.bottom, clipSize[0], clipSize[1]);
    gl.uniform4f(this.#uniforms.Box, x(box.left), y(box.top), x(box.right), y(box.bottom));
    gl.uniform4f(this.#uniforms.Color, red / 255, green / 255, blue / 255, 1);
    gl.uniform3iv(this.#uniforms.Cell, cell);
    gl.uniform1i(this.#uniforms.Part, part);
    gl.bindTexture(gl.TEXTURE_2D, this.#textures.get(address));
    gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
  }
}

/** @param {Quad} quad */
function valuesOf({ address, part, box, clip, color, cell }) {
  return [address, part, ...Object.values(box), ...Object.values(clip), ...color, ...cell];
}

/**
 * @param {WebGL2RenderingContext} gl
 * @param {import("./types.js").Shaders} shaders
 */
function link(gl, { library, vertex, fragment }) {
  const program = gl.createProgram();
  /** @type {[number, string][]} */
  const stages = [
    [gl.VERTEX_SHADER, vertex],
    [gl.FRAGMENT_SHADER, fragment],
  ];
  for (const [type, source] of stages) {
    const shader = /** @type {WebGLShader} */ (gl.createShader(type));
    gl.shaderSource(
      shader,
      source.replace('#include "packgen.glsl"', () => library),
    );
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS)) throw new Error(`${gl.getProgramInfoLog(program)}`);
  return program;
}
