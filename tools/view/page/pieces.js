import { say } from './panels.js';
import { ask, boundsOf } from './world.js';

/** A browser opens six connections. This leaves some for the cell under the pointer. */
const mostAtOnce = 4;

/** The terrain, which is fetched a piece at a time, from the middle outwards. */
export class Pieces extends L.GridLayer {
    /** Those on the map. @type {Map<HTMLElement, {zoom: number, piece: import('./world.js').Piece}>} */
    shown = new Map();
    /** @type {Map<HTMLElement, () => Promise<void>>} */
    #waiting = new Map();
    #running = 0;
    #world;

    /** @param {import('./world.js').World} world @param {number} minZoom */
    constructor(world, minZoom) {
        const bounds = boundsOf([0, 0, world.width, world.height]);
        super({ bounds, minZoom, maxZoom: world.mostZoom, updateWhenZooming: false, updateWhenIdle: false });
        this.#world = world;
        this.on('tileunload', ({ tile }) => {
            this.#waiting.delete(tile);
            this.shown.delete(tile);
        });
    }

    /** @param {L.Coords} place @param {L.DoneCallback} done */
    createTile(place, done) {
        const holder = L.DomUtil.create('div', 'piece');
        const fill = () => this.#fill(holder, place).then(() => done(undefined, holder));
        this.#waiting.set(holder, () => fill().catch(say));
        queueMicrotask(() => this.#startNext());
        return holder;
    }

    #startNext() {
        for (const [holder, work] of this.#waiting) {
            if (this.#running === mostAtOnce) return;
            this.#waiting.delete(holder);
            this.#running += 1;
            work().finally(() => {
                this.#running -= 1;
                this.#startNext();
            });
        }
    }

    /** @param {HTMLElement} holder @param {L.Coords} place */
    async #fill(holder, place) {
        const pixels = 2 ** place.z;
        const side = this.getTileSize().x / pixels;
        const [x, y] = [place.x * side, place.y * side];
        const piece = await ask('piece', { zoom: place.z, x, y });
        const picture = L.DomUtil.create('img', '', holder);
        picture.width = Math.ceil(Math.min(side, this.#world.width - x) * pixels);
        picture.height = Math.ceil(Math.min(side, this.#world.height - y) * pixels);
        picture.alt = '';
        picture.src = piece.picture;
        await picture.decode();
        if (holder.isConnected) this.shown.set(holder, { zoom: place.z, piece });
    }
}
