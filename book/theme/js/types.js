// The recordings that tests/page makes from the Rust code. Only the type checker reads this file.
// A number that stands for a thing is that thing's place in its table.

/**
 * @typedef {object} PoolEvent
 * @property {string} thread
 * @property {string} name As in a schedule, such as `queues`.
 * @property {string} words
 * @property {[source: number, line: number] | null} at Null if it is not the pool's own.
 */

/**
 * @typedef {object} Scene
 * @property {string} time
 * @property {number} ctl
 * @property {string} state
 * @property {number} count
 * @property {string[]} queue The first few tasks.
 * @property {number} queued
 * @property {[name: string, lock: string, isInterrupted: boolean][]} workers
 * @property {string[]} [live] In a race, the threads that have not ended.
 */

/** @typedef {{ file: string, lines: string[] }} Source One function. */
/** @typedef {{ events: PoolEvent[], scenes: Scene[], sources: Source[] }} Tables */
/** @typedef {Tables & { steps: [event: number, scene: number, isMain: boolean][] }} Film */

/** @typedef {[move: number, node: number]} Edge */
/** @typedef {{ words: string, broken?: string }} Ending */

/**
 * @typedef {object} RaceGraph
 * @property {number[]} prelude The events before the race.
 * @property {number} start
 * @property {{ events: number[], turns: string }[]} moves
 * @property {[scene: number, edges: Edge[], ending?: Ending][]} nodes
 */

/** @typedef {Tables & RaceGraph} Race */

/**
 * @typedef {object} Puzzle
 * @property {string} goal
 * @property {string} removed What the broken pool lacks.
 * @property {string} hint
 * @property {string} why Explains a win.
 * @property {string} guard Explains why the intact pool is safe.
 * @property {string[]} commands The scenario. The last is the race.
 * @property {Race} broken
 * @property {Race} intact
 */
