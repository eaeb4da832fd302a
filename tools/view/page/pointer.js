import { part, swatch } from './panels.js';
import { ask, boundsOf } from './world.js';

/** Names the cell that was last pointed at, and frames it. */
export class Pointer {
    /** @type {import('./world.js').Cell | null} */
    #wanted = null;
    #isAsking = false;
    #frame = L.rectangle(boundsOf([0, 0, 1, 1]), { color: '#ff2d78', weight: 2, fill: false, interactive: false });

    /** @param {L.Map} map @param {import('./world.js').World} world */
    constructor(map, world) {
        this.map = map;
        this.world = world;
    }

    /**
     * The server is asked about one cell at a time. Of those that are pointed at meanwhile, only the last counts.
     * @param {import('./world.js').Cell} cell
     */
    async pointAt(cell) {
        this.#frame.setBounds(boundsOf([...cell, 1, 1])).addTo(this.map);
        this.#wanted = cell;
        if (this.#isAsking) return;
        this.#isAsking = true;
        while (this.#wanted) {
            const [x, y] = this.#wanted;
            this.#wanted = null;
            part('cell').replaceChildren(`${x},${y} `, ...(await this.#describe(x, y)));
        }
        this.#isAsking = false;
    }

    /** @param {number} x @param {number} y */
    async #describe(x, y) {
        try {
            const { tile, things } = await ask('cell', { x, y });
            const looks = [...things.map((kind) => this.world.things[kind]), this.world.tiles[tile]];
            return looks.flatMap((look, i) => [i === 0 ? '' : ' on ', swatch(look), look.name]);
        } catch (error) {
            return [/** @type {Error} */ (error).message];
        }
    }
}
