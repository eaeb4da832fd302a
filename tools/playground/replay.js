// What a level looks like part of the way through a play.

/** @import { Level, Play } from './karst.js' */
/** @typedef {[x: number, y: number]} Point */

const floorTile = 0;

/** @type {(a: Point, b: Point) => boolean} */
const same = (a, b) => a[0] === b[0] && a[1] === b[1];
/** @type {(level: Level, cell: Point) => Level['tileKinds'][number]['properties']} */
const rulesAt = (level, [x, y]) => level.tileKinds[level.cells[y * level.width + x]].properties;
/** @type {(level: Level, item: Level['items'][number]) => boolean} */
const isCrate = (level, item) => Boolean(level.itemKinds[item.kind].properties.pushes);

/**
 * Makes a lock floor. Cells of one tile that touch are one lock, unless each takes a key of its own.
 * @param {Level} level
 * @param {Point} cell
 */
function open(level, cell) {
    const { cells, width, height } = level;
    const [tile, isAlone] = [cells[cell[1] * width + cell[0]], rulesAt(level, cell).spends === 'cell'];
    const found = tile === floorTile ? [] : [cell];
    for (const [x, y] of found) {
        if (x < 0 || y < 0 || x >= width || y >= height || cells[y * width + x] !== tile) continue;
        cells[y * width + x] = floorTile;
        if (!isAlone) found.push([x - 1, y], [x + 1, y], [x, y - 1], [x, y + 1]);
    }
}

/**
 * @param {Level} level
 * @param {Play['events'][number]} event
 * @param {Set<unknown>} flipped the switches that levers have turned on
 */
function undergo(level, { verb, name, at }, flipped) {
    if (verb === 'open') open(level, at);
    if (verb === 'take') level.items = level.items.filter((item) => item.name !== name || !same(item.at, at));
    if (verb === 'pull' && !flipped.delete(rulesAt(level, at).flips)) flipped.add(rulesAt(level, at).flips);
    if (verb === 'fill') {
        level.items = level.items.filter((item) => !isCrate(level, item) || !same(item.at, at));
        level.cells[at[1] * level.width + at[0]] = floorTile;
    }
}

/**
 * The player's floor after so many steps. Items are taken or pushed, and whatever has been opened or filled is floor.
 * @param {Level[]} start each floor that the play visits
 * @param {Play} play
 * @param {number} steps
 * @returns {{level: Level, bars: {at: Point, isOpen: boolean}[]}}
 */
export function levelAfter(start, { path, floors, events }, steps) {
    const levels = start.map((one) => ({ ...one, cells: one.cells.slice(), items: structuredClone(one.items) }));
    const levelAt = (/** @type {number} */ step) => levels.find(({ floor }) => floor === floors[step]) ?? levels[0];
    const on = new Set();
    for (let step = 0, next = 0; step <= steps; ++step) {
        // Pushes in a line are one event, so crates follow the path instead.
        const [level, [x, y], [fromX, fromY]] = [levelAt(step), path[step], path[Math.max(step - 1, 0)]];
        const crate = level.items.find((item) => same(item.at, path[step]) && isCrate(level, item));
        if (crate) crate.at = [2 * x - fromX, 2 * y - fromY];
        for (; events[next]?.step === step; ++next) undergo(level, events[next], on);
    }
    for (const level of levels)
        for (const item of level.items) if (isCrate(level, item)) on.add(rulesAt(level, item.at).holds);

    const level = levelAt(steps);
    const bars = [...level.cells].flatMap((tile, i) => {
        const condition = level.tileKinds[tile].properties.open_if;
        if (typeof condition !== 'string') return [];
        const at = /** @type {Point} */ ([i % level.width, Math.floor(i / level.width)]);
        return [{ at, isOpen: condition.startsWith('not ') ? !on.has(condition.slice(4)) : on.has(condition) }];
    });
    return { level, bars };
}
