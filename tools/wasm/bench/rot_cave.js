// The headline job (bench/headline.toml) as a rot.js game does it. rot.js has no search for the farthest cell,
// so that is a plain queue over typed arrays, which is far quicker than its Dijkstra paths.

import * as ROT from 'rot-js';

const width = 80;
const height = 45;
const pitch = width + 2; // a frame of wall saves the bounds checks
const neighbours = [-pitch, -1, 1, pitch];
const walls = new Uint8Array(pitch * (height + 2));
const seen = new Uint8Array(walls.length);
const queue = new Int32Array(walls.length);

/**
 * To rot.js the outside is dead, so floor is alive: "5 of 9" reads the same for floor as for wall.
 * @param {number} seed
 */
function grow(seed) {
    ROT.RNG.setSeed(seed);
    const map = new ROT.Map.Cellular(width, height, { born: [5, 6, 7, 8], survive: [4, 5, 6, 7, 8] });
    for (let x = 0; x < width; ++x)
        for (let y = 0; y < height; ++y) map.set(x, y, ROT.RNG.getUniform() < 0.45 ? 0 : 1);
    for (let step = 0; step < 4; ++step) map.create();
    walls.fill(1);
    map.create((x, y, alive) => void (walls[(y + 1) * pitch + x + 1] = 1 - alive));
}

/**
 * Marks what `start` reaches as seen, and leaves those cells in the queue.
 * @param {number} start
 */
function search(start) {
    let [head, tail, ring, distance] = [0, 1, 0, -1];
    queue[0] = start;
    seen[start] = 1;
    for (; head < tail; ++distance) {
        ring = head;
        for (const end = tail; head < end; ++head)
            for (const step of neighbours) {
                const next = queue[head] + step;
                if (seen[next]) continue;
                seen[next] = 1;
                queue[tail++] = next;
            }
    }
    return { cells: tail, distance, farthest: Math.min(...queue.subarray(ring, tail)) };
}

/** Walls up all but the largest region, and returns its number of cells. */
function keepLargest() {
    let largest = new Int32Array(0);
    seen.set(walls);
    for (let cell = 0; cell < seen.length; ++cell) {
        const cells = seen[cell] ? 0 : search(cell).cells;
        if (cells > largest.length) largest = queue.slice(0, cells);
    }
    walls.fill(1);
    for (const cell of largest) walls[cell] = 0;
    return largest.length;
}

/** @type {(cell: number) => [number, number]} */
const point = (cell) => [(cell % pitch) - 1, Math.floor(cell / pitch) - 1];

/** @param {number} seed */
export function rotCave(seed) {
    grow(seed);
    const open = keepLargest() / (width * height);
    const fromCentre = walls.indexOf(0, ((height >> 1) + 1) * pitch + (width >> 1) + 1);
    seen.set(walls);
    const entrance = search(fromCentre >= 0 ? fromCentre : walls.indexOf(0)).farthest;
    seen.set(walls);
    const { farthest: exit, distance } = search(entrance);
    const accepted = open >= 0.35 && open <= 0.6 && distance / width >= 0.5;
    return { open, entrance: point(entrance), exit: point(exit), distance, accepted };
}
