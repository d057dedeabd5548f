// The protocol's answers, as docs/protocol.md has them.

/** @typedef {import("./transport.js").Connection["request"]} Request */

/** @typedef {{code: string, message: string}} Failure */

/**
 * @typedef {object} Param
 * @property {string} name
 * @property {"number" | "integer" | "bool" | "string" | "choice" | "path"} type
 * @property {string} about
 * @property {Value} default
 * @property {Value} value
 * @property {number | null} min
 * @property {number | null} max
 * @property {string[] | null} choices
 */

/** @typedef {number | boolean | string} Value */
/** @typedef {{colour: string, ramp: string[], swatches: [string, string][]}} Colouring */
/** @typedef {{colour?: string, share?: number, hue?: number, meaning?: string}} Shade */

/**
 * @typedef {Colouring & {
 *   name: string, shape: string, size: number, object: boolean, any_angle: boolean, varies: boolean,
 *   poses: Record<string, string> | null, sprite: {image: string, frames: number} | null,
 * }} Kind
 */

/** @typedef {{name: string, colour: string, pattern: string, ground: number, water: number, opaque: boolean}} TileType */
/** @typedef {Colouring & {name: string, shown: boolean}} Layer */
/** @typedef {{id: number, name: string, area: Box, door: [number, number], roofed: boolean}} Site */
/** @typedef {{name?: string, points: number[], open?: boolean, cost: number}} Outline */
/** @typedef {[number, number, number, number]} Box Left, top, right and bottom. */

/**
 * @typedef {object} Land
 * @property {number} width
 * @property {number} height
 * @property {TileType[]} types
 * @property {Layer[]} layers
 * @property {string[]} scents
 * @property {Site[]} sites
 * @property {Outline[]} areas
 * @property {Outline[]} marks
 * @property {boolean} sight
 * @property {boolean} tactics
 */

/** @typedef {{label: string, key: string, about: "" | "tile" | "agent" | "row", table: string, form: Param[]}} Input */
/** @typedef {{name: string, of: string, columns: string[], search: boolean}} Table */

/**
 * @typedef {object} Scene
 * @property {number} epoch
 * @property {string} name
 * @property {string} about
 * @property {number | null} until
 * @property {number} speed
 * @property {Param[]} params
 * @property {string[]} measures
 * @property {Kind[]} kinds
 * @property {Land | null} map
 * @property {Input[]} inputs
 * @property {Table[]} tables
 * @property {number} field
 * @property {boolean} studies
 * @property {string[]} notes
 */

/** @typedef {Shade & {kind: number, action?: string, stage?: string}} Look */
/** @typedef {{id: number, label?: string, speech?: string}} Caption */

/**
 * @typedef {object} Frame
 * @property {number} epoch
 * @property {number} seed
 * @property {number} time
 * @property {number} events
 * @property {boolean} playing
 * @property {number} speed
 * @property {boolean} behind
 * @property {boolean} ended
 * @property {number} start
 * @property {number} horizon
 * @property {number} wait
 * @property {number} count
 * @property {boolean} [skipped]
 * @property {boolean} [fresh]
 * @property {number} [player]
 * @property {Look[]} [looks]
 * @property {string} [agents]
 * @property {string} [gone]
 * @property {Caption[]} [captions]
 * @property {Record<string, {runs: string, low: number | null, high: number | null}>} [sheets]
 * @property {number[][]} [paths]
 * @property {[number, number]} [selected]
 * @property {Failure} [failure]
 * @property {Failure} [problem]
 * @property {Failure} [warning]
 */

/**
 * @typedef {object} Panel
 * @property {string} clock
 * @property {[string, string][]} status
 * @property {number[]} usable
 * @property {{rows: {key: string, cells: string[]}[], total: number}[]} tables
 * @property {Failure} [warning]
 */

/**
 * @typedef {{
 *   name: string, count: number, missing: number, mean: number | null, low: number | null, high: number | null,
 *   bins?: [number, number, number][],
 * }} Summary
 */

export {};
