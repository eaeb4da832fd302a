// A level as JavaScript sees it. It has the shape of docs/library.md, and the fields of level JSON.

/** @import { Cursor } from './memory.js' */

/** @typedef {[x: number, y: number]} Point counted from the top left */
/** @typedef {{x: number, y: number, width: number, height: number}} Room */
/** @typedef {{from: Point, to: Point, length: number, loop: boolean, blocked: boolean}} Link */
/** @typedef {{name: string, at: Point, letter: string, blocks: boolean, kind: number}} Item */
/** @typedef {Record<string, boolean | number | string>} Properties the keys of a table in the recipe */
/** @typedef {{name: string, symbol: string, colour: string, properties: Properties}} Kind the colour is as in CSS */
/** @typedef {Kind & {walk: boolean}} TileKind */
/** @typedef {Kind & {blocks: boolean}} ItemKind */

/**
 * @typedef {object} Failure a broken bound, or a fault such as `no_floor`, which has no side, value or bound
 * @property {string} check
 * @property {string} help what the metric or the fault means
 * @property {'min' | 'max' | 'unreachable' | 'undefined'} [side] only the first two have a value and a bound
 * @property {number} [value]
 * @property {number} [bound]
 */

/**
 * @typedef {object} Level
 * @property {string} seed in decimal
 * @property {number} attempt from 0
 * @property {number} floor from 1, or 0 if the level is not one of a run
 * @property {number} width
 * @property {number} height
 * @property {string[]} rows the tiles' symbols, such as `#` wall, `.` floor and `%` rubble
 * @property {Uint8Array} cells row by row, indices into `tileKinds`
 * @property {TileKind[]} tileKinds
 * @property {ItemKind[]} itemKinds
 * @property {{tiles: TileKind[], items: ItemKind[]}} legend the same two lists
 * @property {Point | null} entrance
 * @property {Point | null} exit
 * @property {Point[]} entrances `entrance` and `exit` are the first of these
 * @property {Point[]} exits
 * @property {Room[]} rooms
 * @property {Link[]} links
 * @property {Item[]} items each one's `kind` is an index into `itemKinds`
 * @property {Record<string, number>} metrics those that a sweep reports
 * @property {boolean} accepted
 * @property {string[]} reasons such as `soft_lock` or `open.max`
 * @property {Failure[]} failures one for each reason
 * @property {string} hash as `karst gen` prints it
 */

/** @type {(c: Cursor) => Point} */
export const readPoint = (c) => [c.int32(), c.int32()];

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

/** @type {(c: Cursor) => Omit<Item, 'kind'>} */
const readItem = (c) => ({
    name: c.text(),
    at: readPoint(c),
    letter: String.fromCodePoint(c.int32()),
    blocks: c.int32() !== 0,
});

/** @type {(c: Cursor) => string} */
const readColour = (c) => `#${c.int32().toString(16).padStart(6, '0')}`;

/**
 * The fields that it skips repeat properties.
 * @type {(c: Cursor) => Omit<TileKind, 'properties'>}
 */
function readTileKind(c) {
    const [name, symbol] = [c.text(), c.text()];
    c.skip(1);
    const [colour, walk] = [readColour(c), c.int32()];
    c.skip(3);
    return { name, symbol, colour, walk: walk !== 0 };
}

/** @type {(c: Cursor) => Omit<ItemKind, 'properties'>} */
const readItemKind = (c) => ({ name: c.text(), symbol: c.text(), colour: readColour(c), blocks: c.int32() !== 0 });

/** @type {(c: Cursor) => [string, boolean | number | string]} */
function readProperty(c) {
    const [type, name, text, number] = [c.int32(), c.text(), c.text(), Number(c.int64())];
    const byType = [number !== 0, number, text];
    return [name, byType[type]];
}

/** @type {(c: Cursor) => {properties: Properties}} */
const readProperties = (c) => ({ properties: Object.fromEntries(c.list(c.int32(), readProperty)) });

/**
 * Follows a pointer to an array that has more fields for each of the objects.
 * @template {object} T, More
 * @param {Cursor} c
 * @param {T[]} objects
 * @param {(element: Cursor) => More} read
 */
const extended = (c, objects, read) => c.list(objects.length, read).map((more, i) => Object.assign(objects[i], more));

/**
 * The library's own text serves as long as the legend writes what it does.
 * @param {string} text
 * @param {Uint8Array} cells
 * @param {TileKind[]} tiles
 * @param {number} width
 */
function rowsOf(text, cells, tiles, width) {
    const symbols = tiles.map((tile) => tile.symbol);
    const isPlain = symbols.join('') === '.#%';
    const rows = [];
    for (let at = 0; at < cells.length; at += width) {
        let row = isPlain ? text.slice(at, at + width) : '';
        for (let x = 0; !isPlain && x < width; ++x) row += symbols[cells[at + x]];
        rows.push(row);
    }
    return rows;
}

/** @type {(c: Cursor) => Failure} */
function readFailure(c) {
    const [check, side, help, value, bound] = [c.text(), c.text(), c.text(), c.double(), c.double()];
    if (side === 'unreachable' || side === 'undefined') return { check, help, side };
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
    const text = c.text();
    const lists = {
        rooms: c.list(rooms, readRoom),
        links: c.list(links, readLink),
        items: c.list(items, readItem),
        metrics: Object.fromEntries(c.list(metrics, (metric) => [metric.text(), metric.double()])),
        failures: c.list(failures, readFailure),
    };
    const [tileCount, kindCount, entrances, exits] = [c.int32(), c.int32(), c.int32(), c.int32()];
    const cells = c.bytes(width * height);
    const [tileLooks, itemLooks] = [c.list(tileCount, readTileKind), c.list(kindCount, readItemKind)];
    const stairs = { entrances: c.list(entrances, readPoint), exits: c.list(exits, readPoint) };
    const floor = c.int32();
    const [tileKinds, itemKinds] = [extended(c, tileLooks, readProperties), extended(c, itemLooks, readProperties)];
    return {
        seed: String(seed),
        attempt,
        floor,
        width,
        height,
        rows: rowsOf(text, cells, tileKinds, width),
        cells,
        tileKinds,
        itemKinds,
        legend: { tiles: tileKinds, items: itemKinds },
        entrance: entrance[0] < 0 ? null : entrance,
        exit: exit[0] < 0 ? null : exit,
        ...stairs,
        ...lists,
        items: extended(c, lists.items, (kind) => ({ kind: kind.int32() })),
        accepted: accepted !== 0,
        reasons: c.list(failures, (reason) => reason.text()),
        hash: hash.toString(16).padStart(16, '0'),
    };
}
