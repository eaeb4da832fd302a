// Why a level failed, and how it is won. It has the shape of docs/library.md, and the fields of level JSON.

import { readPoint } from './level.js';

/** @import { Point } from './level.js' */
/** @import { Cursor } from './memory.js' */

/**
 * @typedef {object} PlayEvent
 * @property {string} verb such as `take`, `open` or `cross`
 * @property {string} do the same, as level JSON names it
 * @property {string} name of the item or tile
 * @property {Point} at
 * @property {number} step an index into the play's path
 */

/**
 * @typedef {object} Play
 * @property {string} text such as `take key at 3,1; open gate at 2,1; stuck`
 * @property {PlayEvent[]} events
 * @property {Point[]} path from an entrance; each cell is one step from the last
 * @property {number[]} floors the floor of each cell of the path
 */

/** @typedef {{reason: string, cells: Point[], play?: Play}} Evidence the play leads into a soft-lock */
/** @typedef {{evidence: Evidence[], solution: Play | null}} Explanation */

/** @type {(c: Cursor) => PlayEvent} */
function readEvent(c) {
    const verb = c.text();
    return { verb, do: verb, name: c.text(), at: readPoint(c), step: c.int32() };
}

/** @type {(c: Cursor) => Play} */
function readPlay(c) {
    const [text, cells, events] = [c.text(), c.int32(), c.int32()];
    return {
        text,
        path: c.list(cells, readPoint),
        events: c.list(events, readEvent),
        floors: c.list(cells, (floor) => floor.int32()),
    };
}

/** @type {(c: Cursor) => Evidence} */
function readEvidence(c) {
    const [reason, cells, play] = [c.text(), c.list(c.int32(), readPoint), c.optional(readPlay)];
    return play === null ? { reason, cells } : { reason, cells, play };
}

/**
 * Copies a karst_explanation.
 * @param {Cursor} c
 * @returns {Explanation}
 */
export function readExplanation(c) {
    return { evidence: c.list(c.int32(), readEvidence), solution: c.optional(readPlay) };
}
