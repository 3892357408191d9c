// The shapes that src/studio/page_data.c writes.

/**
 * An entry of the report, with what it takes to play and explain it.
 * @typedef {object} Animation
 * @property {string} name
 * @property {string} id
 * @property {?string} category
 * @property {string} source
 * @property {string} mode
 * @property {?string} color The marker colour; null for a timeline.
 * @property {?number} g
 * @property {?number} speed
 * @property {?number} tier
 * @property {string} font
 * @property {string} text
 * @property {number} height In GUI units, like `ascent` and `advance`.
 * @property {number} ascent
 * @property {number} advance
 * @property {string[]} keywords
 * @property {?string} hover
 * @property {?string} permission
 * @property {number} source_width
 * @property {number} source_height
 * @property {number} source_frames
 * @property {number} source_loop_ms
 * @property {number} frames How many are stored.
 * @property {number} frame_width
 * @property {number} frame_height
 * @property {number} loop_us
 * @property {Shown[]} shown
 * @property {string[]} pages The address of each page's PNG.
 * @property {number} page_width A sprite's page is its whole texture.
 * @property {number} page_height
 * @property {Glyph[]} glyphs One for each page.
 * @property {number} bytes
 * @property {Problem[]} warnings
 * @property {string} tellraw
 * @property {string} minimessage
 * @property {boolean} tellraw_fits_chat
 * @property {{use: string, plugin: ?string, text: string}[]} paste Ready-made text, where it has no keyword.
 * @property {string} [yaml] The studio's page asks for these two.
 * @property {string} [note]
 * @property {string} [yaml_of] The id of the state that has them.
 */

/**
 * One change of picture as players see it: the step that a control colour would hold (a sprite's cell),
 * its start as a part of the loop, and the number of the source's frame.
 * @typedef {[step: number, start: number, frame: number]} Shown
 */

/**
 * `width` and `height` are in texels, and `provider_height` in GUI units. It may be larger than the picture.
 * @typedef {{width: number, height: number, provider_height: number}} Glyph
 */

/** @typedef {Record<string, string | string[] | true | null>} Changes Null removes a key, and true ends its `false`. */
/** @typedef {{error: boolean, key: ?string, message: import("./language.js").Message, fix: ?Changes}} Problem */

/** @typedef {{library: string, vertex: string, fragment: string}} Shaders */

export {};
