// The shapes of src/studio/requests/requests.md, which explains each field.

/** @typedef {import("../common/types.js").Animation} Animation */
/** @typedef {import("../common/types.js").Problem} Problem */
/** @typedef {import("../common/types.js").Changes} Changes */
/**
 * @typedef {object} Setup
 * @property {import("../common/types.js").Shaders} shaders
 * @property {number} upload_limit
 * @property {Key[]} keys
 * @property {Key[]} pack_keys
 * @property {string[]} plugins
 */
/**
 * @typedef {object} Key
 * @property {string} name
 * @property {Message} help
 * @property {string} group
 * @property {?string} fallback
 * @property {string[]} rivals
 * @property {boolean} list
 * @property {boolean} path
 * @property {string[]} choices
 * @property {boolean} closed
 * @property {string[]} modes
 * @property {boolean} sheet_only
 * @property {string[]} kinds
 */
/**
 * @typedef {object} State
 * @property {string} revision
 * @property {boolean} whole
 * @property {Part[]} parts
 * @property {string[]} [order]
 * @property {Project} project
 * @property {string[]} [chosen]
 * @property {{code: string, keys: string[]}[]} [notes]
 * @property {Problem[]} [held]
 * @property {string[]} [decode]
 * @property {Added[]} [added]
 * @property {LeftOut[]} [left_out]
 * @property {string[]} [backups]
 * @property {{warnings: Message[], base: Message[]}} [result]
 * @property {Delivery} [delivery]
 * @property {string} [built_in]
 */
/**
 * @typedef {object} Project
 * @property {string} name Of the pack.
 * @property {?string} path
 * @property {string} suggested_folder
 * @property {boolean} always_kept
 * @property {boolean} unsaved
 * @property {boolean} conflict
 * @property {string[]} clashes
 * @property {boolean} recovered
 * @property {boolean} kept
 * @property {?Step} undo
 * @property {?Step} redo
 * @property {number} errors
 */
/** @typedef {{action: string, keys: string[], ids: string[]}} Step */
/**
 * @typedef {object} Part
 * @property {string} id
 * @property {"pack" | "defaults" | "pattern" | "states" | "emoji"} kind
 * @property {?string} parent
 * @property {?string} state
 * @property {string} name
 * @property {?string} source
 * @property {string} mode
 * @property {Record<string, Setting | undefined>} settings
 * @property {Problem[]} problems
 * @property {boolean} unsaved
 * @property {?Animation} animation
 */
/** @typedef {{text: string, items?: string[], from: string}} Setting */
/** @typedef {{as: string, files: string[], ids: string[], other: ?string, notes: Message[]}} Added */
/** @typedef {{file: string, reason: Message}} LeftOut */
/** @typedef {{message: Message, form: "step" | "detail" | "literal" | "setting" | "pack"}} NextStep */
/** @typedef {import("../common/language.js").Message} Message */
/**
 * @typedef {object} Source
 * @property {number} frames
 * @property {number} width
 * @property {number} height
 * @property {string} picture
 * @property {number} columns
 * @property {number} cell_width
 * @property {number} cell_height
 * @property {?string} file
 * @property {number} file_width
 * @property {number} file_height
 * @property {number[][]} cells
 */
/**
 * @typedef {object} Delivery
 * @property {string} id
 * @property {string} zip
 * @property {number} bytes
 * @property {"first" | "changed" | "same"} news
 * @property {Message[]} changes
 * @property {Message[]} warnings
 * @property {NextStep[]} steps
 * @property {NextStep[]} checks
 * @property {boolean} awaits_done
 */

export {};
