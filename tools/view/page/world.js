// What the server says about the world.

/** @typedef {[x: number, y: number]} Cell */
/** @typedef {[x: number, y: number, width: number, height: number]} Area */
/** @typedef {{name: string, colour: number}} Look */
/** @typedef {{count: number, cells: Cell[]}} Places Of one kind of thing. Too many are only counted. */
/**
 * @typedef {object} World
 * @property {string} name
 * @property {string} seed
 * @property {number} width
 * @property {number} height
 * @property {number} leastWholeZoom Farther out, a piece shows only samples.
 * @property {number} mostZoom
 * @property {boolean} hasStoredSummary
 * @property {Look[]} tiles
 * @property {Look[]} things The stairs and the kinds of item.
 */
/** @typedef {{picture: string, things: Places[], damage: Area[]}} Piece */
/**
 * @typedef {object} Answers
 * @property {World} world
 * @property {{picture?: string, scale: number, things: (Places | null)[], damage?: Area[]}} summary
 * @property {Piece} piece
 * @property {{tile: number, things: number[]}} cell
 * @property {{cells: Cell[], within: number | null}} nearest
 */

/**
 * @template {keyof Answers} Path
 * @param {Path} path
 * @param {Record<string, number>} numbers
 * @returns {Promise<Answers[Path]>}
 */
export async function ask(path, numbers = {}) {
    const query = new URLSearchParams(Object.entries(numbers).map(([name, value]) => [name, String(value)]));
    const reply = await fetch(`${path}?${query}`).catch(() => {
        throw new Error('karst view has stopped. Start it again, and reload this page.');
    });
    if (!reply.ok) throw new Error(await reply.text());
    return reply.json();
}

/** The map's latitude is y, and its longitude x. At zoom 0 a cell is a pixel. */
export const crs = L.Util.extend({}, L.CRS.Simple, { transformation: new L.Transformation(1, 0, 1, 0) });

/** @param {Cell} cell */
export const middleOf = ([x, y]) => L.latLng(y + 0.5, x + 0.5);

/** @param {Area} area */
export const boundsOf = ([x, y, width, height]) => L.latLngBounds([y, x], [y + height, x + width]);

/**
 * The world's cell that is nearest to a place on the map.
 * @param {World} world
 * @param {L.LatLng} place
 * @returns {Cell}
 */
export function cellAt(world, { lng, lat }) {
    const inside = (/** @type {number} */ value, /** @type {number} */ end) =>
        Math.max(0, Math.min(Math.floor(value), end - 1));
    return [inside(lng, world.width), inside(lat, world.height)];
}

/** @param {Look} look */
export const colourOf = (look) => `#${look.colour.toString(16).padStart(6, '0')}`;
