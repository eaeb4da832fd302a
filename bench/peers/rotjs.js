// The headline job as a rot.js game does it: rot.js's generator and automaton, and then, as rot.js has no labelling
// or distances, queue searches over typed arrays. It gives exactly the levels of headline.toml with rng = "rot.js".
import ROT from 'rot-js';

/** @typedef {{cells: number, farthest: number, depth: number}} Search */

export class Cave {
    /**
     * @param {number} width
     * @param {number} height
     */
    constructor(width, height) {
        this.width = width;
        this.height = height;
        this.stride = width + 2;
        this.wall = new Uint8Array(this.stride * (height + 2)).fill(1);
        this.seen = new Uint8Array(this.wall.length);
        this.queue = new Int32Array(this.wall.length);
    }

    /**
     * @param {number} seed
     * @returns {{open: number, exitDistance: number}} the largest region's cells, and the steps between its stairs
     */
    level(seed) {
        this.#generate(seed);
        const { seen, wall } = this;
        seen.set(wall);
        // Regions are met from the middle on, so the search that finds the largest starts at karst's probe.
        const middle = ((this.height >> 1) + 1) * this.stride + (this.width >> 1) + 1;
        let largest = { cells: 0, farthest: 0, depth: 0 };
        for (let step = 0, cell = middle; step < seen.length; ++step, cell = cell + 1 < seen.length ? cell + 1 : 0) {
            if (seen[cell]) continue;
            const found = this.#search(cell);
            if (found.cells > largest.cells) largest = found;
        }
        if (largest.cells === 0) return { open: 0, exitDistance: 0 };
        seen.set(wall);
        return { open: largest.cells, exitDistance: this.#search(largest.farthest).depth };
    }

    /**
     * rot.js's default rule is the majority rule. Its live cells are the floor here, since its outside is dead.
     * @param {number} seed
     */
    #generate(seed) {
        const { width, height, stride, wall } = this;
        const map = new ROT.Map.Cellular(width, height);
        ROT.RNG.setSeed(seed);
        for (let y = 0; y < height; ++y)
            for (let x = 0; x < width; ++x) map.set(x, y, ROT.RNG.getUniform() < 0.45 ? 0 : 1);
        for (let step = 0; step < 4; ++step) map.create();
        map.create((x, y, alive) => (wall[(y + 1) * stride + x + 1] = 1 - alive));
    }

    /**
     * @param {number} start
     * @returns {Search}
     */
    #search(start) {
        const { seen, queue } = this;
        const moves = [-this.stride, -1, 1, this.stride];
        let tail = 0;
        let depth = -1;
        let farthest = start;
        queue[tail++] = start;
        seen[start] = 1;
        for (let head = 0; head < tail; ++depth) {
            farthest = queue[head];
            for (const ringEnd = tail; head < ringEnd; ++head) {
                const cell = queue[head];
                farthest = Math.min(farthest, cell);
                for (let move = 0; move < 4; ++move) {
                    const next = cell + moves[move];
                    if (seen[next]) continue;
                    seen[next] = 1;
                    queue[tail++] = next;
                }
            }
        }
        return { cells: tail, farthest, depth };
    }
}
