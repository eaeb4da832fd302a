// A level as JavaScript sees it. The fields are named and shaped as in `karst gen --format json`.

/** @import { Cursor } from './memory.js' */

/** @typedef {[x: number, y: number]} Point counted from the top left */
/** @typedef {{x: number, y: number, width: number, height: number}} Room */
/** @typedef {{from: Point, to: Point, length: number, loop: boolean, blocked: boolean}} Link */
/** @typedef {{name: string, at: Point, letter: string, blocks: boolean}} Item */

/**
 * @typedef {object} Failure a broken bound, or a fault such as `no_floor`, which has no side, value or bound
 * @property {string} check
 * @property {string} help what the metric or the fault means
 * @property {'min' | 'max'} [side]
 * @property {number} [value]
 * @property {number} [bound]
 */

/**
 * @typedef {object} Level
 * @property {string} seed in decimal
 * @property {number} attempt from 0
 * @property {number} width
 * @property {number} height
 * @property {string[]} rows `#` wall, `.` floor and `%` rubble
 * @property {Point | null} entrance
 * @property {Point | null} exit
 * @property {Room[]} rooms
 * @property {Link[]} links
 * @property {Item[]} items
 * @property {Record<string, number>} metrics those that a sweep reports
 * @property {boolean} accepted
 * @property {Failure[]} failures
 * @property {string} hash as `karst gen` prints it
 */

/** @type {(c: Cursor) => Point} */
const readPoint = (c) => [c.int32(), c.int32()];

/** @type {(c: Cursor) => Room} */
const readRoom = (c) => ({ x: c.int32(), y: c.int32(), width: c.int32(), height: c.int32() });

/** @type {(c: Cursor) => Link} */
const readLink = (c) => ({
    from: readPoint(c),
    to: readPoint(c),
    length: c.int32(),
    loop: c.int32() !== 0,
    blocked: c.int32() !== 0,
});

/** @type {(c: Cursor) => Item} */
const readItem = (c) => ({
    name: c.text(),
    at: readPoint(c),
    letter: String.fromCharCode(c.int32()),
    blocks: c.int32() !== 0,
});

/** @type {(c: Cursor) => Failure} */
function readFailure(c) {
    const [check, side, help, value, bound] = [c.text(), c.text(), c.text(), c.double(), c.double()];
    return side === 'min' || side === 'max' ? { check, help, side, value, bound } : { check, help };
}

/**
 * Copies a karst_level.
 * @param {Cursor} c
 * @returns {Level}
 */
export function readLevel(c) {
    const [seed, hash] = [c.uint64(), c.uint64()];
    const [attempt, accepted, width, height] = [c.int32(), c.int32(), c.int32(), c.int32()];
    const [entrance, exit] = [readPoint(c), readPoint(c)];
    const [rooms, links, items, metrics, failures] = [c.int32(), c.int32(), c.int32(), c.int32(), c.int32()];
    const cells = c.text();
    const rows = [];
    for (let y = 0; y < height; ++y) rows.push(cells.slice(y * width, (y + 1) * width));
    return {
        seed: String(seed),
        attempt,
        width,
        height,
        rows,
        entrance: entrance[0] < 0 ? null : entrance,
        exit: exit[0] < 0 ? null : exit,
        rooms: c.list(rooms, readRoom),
        links: c.list(links, readLink),
        items: c.list(items, readItem),
        metrics: Object.fromEntries(c.list(metrics, (metric) => [metric.text(), metric.double()])),
        accepted: accepted !== 0,
        failures: c.list(failures, readFailure),
        hash: hash.toString(16).padStart(16, '0'),
    };
}
