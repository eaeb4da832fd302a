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
 * @property {Point} [to] where a pad leads, or a pushed item ends up
 */

/**
 * @typedef {object} Play
 * @property {string} text such as `take key at 3,1; open gate at 2,1; stuck`
 * @property {PlayEvent[]} events
 * @property {Point[]} path from a start; each cell is one step from the last, but a pad or stair leads far
 * @property {number[]} floors the floor of each cell of the path
 * @property {boolean[]} [inAir] for each, whether the player is jumping or falling there; only if they ever do
 */

/**
 * @typedef {object} Evidence
 * @property {string} reason
 * @property {Point[]} cells those at fault
 * @property {Play} [play] it leads into a soft-lock
 * @property {string} [why] what a win lacks, such as `no key exists`
 */

/**
 * @typedef {object} Explanation
 * @property {Evidence[]} evidence
 * @property {Play | null} solution
 * @property {Point[]} [unreachedLedges] from the side, if any: where a player would be held, but no play gets
 * @property {Point[]} [pits] likewise: where some play gets, and no exit can be reached from
 */

/** @type {(c: Cursor) => PlayEvent} */
function readEvent(c) {
    const verb = c.text();
    return { verb, do: verb, name: c.text(), at: readPoint(c), step: c.int32() };
}

/** @type {(c: Cursor) => Play} */
function readPlay(c) {
    const [text, cellCount, eventCount] = [c.text(), c.int32(), c.int32()];
    const [path, events] = [c.list(cellCount, readPoint), c.list(eventCount, readEvent)];
    const floors = c.list(cellCount, (floor) => floor.int32());
    for (const [i, to] of c.list(eventCount, readPoint).entries()) if (to[0] >= 0) events[i].to = to;
    const inAir = c.list(cellCount, (flag) => flag.int32() !== 0);
    return { text, path, events, floors, ...(inAir.includes(true) && { inAir }) };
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
    const [evidence, solution] = [c.list(c.int32(), readEvidence), c.optional(readPlay)];
    for (const [i, why] of c.list(evidence.length, (one) => one.text()).entries()) if (why) evidence[i].why = why;
    const [unreachedLedges, pits] = [c.int32(), c.int32()].map((count) => c.list(count, readPoint));
    return { evidence, solution, ...(unreachedLedges.length && { unreachedLedges }), ...(pits.length && { pits }) };
}
