/** @import { Explanation, Level, Play } from './karst.js' */
/** @typedef {[x: number, y: number]} Point */

const [floorTile, wallTile] = [0, 1];
/** @type {(dx: number, dy: number) => Point[][]} */
const arrowhead = (dx, dy) => [[[dy - dx, dx - dy], [dx, dy], [-dx - dy, -dy - dx]]];
/**
 * Lines round the centre of a cell.
 * @type {Record<string, Point[][] | undefined>}
 */
const signsOfTiles = {
    up: arrowhead(0, -0.2), down: arrowhead(0, 0.2), left: arrowhead(-0.2, 0), right: arrowhead(0.2, 0),
    ladder: [[[-0.35, -0.5], [-0.35, 0.5]], [[0.35, -0.5], [0.35, 0.5]], [[-0.35, 0], [0.35, 0]]],
    rope: [[[-0.5, -0.25], [0.5, -0.25]]],
    platform: [[[-0.5, -0.44], [0.5, -0.44]]],
    spikes: [[[-0.45, 0.45], [-0.25, -0.1], [0, 0.45], [0.25, -0.1], [0.45, 0.45]]],
};

/** @param {string} name */
const colour = (name) => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();

/** @param {string} code such as #23202b */
const pixelOf = (code) => parseInt(`${code.slice(1)}ff`, 16);

/**
 * A pixel a cell.
 * @param {Level} level
 * @param {Uint8Array | null} before the cells to mark changes against
 */
function terrain({ width, height, cells, tileKinds, rooms }, before) {
    const [room, dug, filled] = ['room', 'dug', 'filled'].map((name) => pixelOf(colour(name)));
    const colours = tileKinds.map((tile) => pixelOf(tile.colour));
    const inRoom = new Uint8Array(width * height);
    for (const area of rooms)
        for (let y = area.y; y < area.y + area.height; ++y)
            inRoom.fill(1, y * width + area.x, y * width + area.x + area.width);
    const image = new ImageData(width, height);
    const pixels = new DataView(image.data.buffer);
    cells.forEach((tile, i) => {
        const changed = before !== null && before[i] !== tile;
        let pixel = colours[tile];
        if (tile === floorTile) pixel = changed ? dug : inRoom[i] ? room : pixel;
        if (tile === wallTile && changed) pixel = filled;
        pixels.setUint32(4 * i, pixel);
    });
    return image;
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Point[]} cells
 * @param {string} stroke
 * @param {number} width in cells
 */
function drawLine(pen, cells, stroke, width) {
    Object.assign(pen, { strokeStyle: stroke, lineWidth: width, lineJoin: 'round', lineCap: 'round' });
    pen.beginPath();
    for (const [x, y] of cells) pen.lineTo(x + 0.5, y + 0.5);
    pen.stroke();
}

/** @typedef {{at: Point, isLoose: boolean}} Knot a point of a curve; only one in the air may move */

/** @type {(a: Point, b: Point) => Point} */
const between = (a, b) => [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2];

/**
 * Rounds the corners of jumps and falls, as karst's own pictures do.
 * @param {Knot[]} knots
 */
function arcsThrough(knots) {
    /** @type {(knot: Knot, i: number, all: Knot[]) => Knot} */
    const relax = (knot, i, all) => knot.isLoose && i > 0 && i + 1 < all.length
        ? { ...knot, at: between(knot.at, between(all[i - 1].at, all[i + 1].at)) } : knot;
    /** @type {(knot: Knot, i: number, all: Knot[]) => Knot[]} */
    const halve = (knot, i, all) => i > 0 && (knot.isLoose || all[i - 1].isLoose)
        ? [{ at: between(all[i - 1].at, knot.at), isLoose: true }, knot] : [knot];
    return knots.map(relax).flatMap(halve).map(relax).flatMap(halve).map(relax).map(({ at }) => at);
}

/**
 * The parts of a play that lie on this floor. A line ends on a pad, and the next starts where that leads.
 * @param {CanvasRenderingContext2D} pen
 * @param {Play} play
 * @param {number} floor
 * @param {string} stroke
 * @param {number} width in cells
 */
function drawPlay(pen, { path, floors, events, inAir = [] }, floor, stroke, width) {
    const jumps = events.filter(({ to, step }) => String(to) === String(path[step]));
    const pads = new Map(jumps.map(({ step, at }) => [step, at]));
    const knots = path.map((at, step) => ({ at, isLoose: inAir[step] ?? false }));
    for (let first = 0, end = 1; first < path.length; ++end) {
        const pad = pads.get(end);
        if (!pad && floors[end] === floors[first]) continue;
        const line = knots.slice(first, end).concat(pad ? [{ at: pad, isLoose: false }] : []);
        if (floors[first] === floor) drawLine(pen, arcsThrough(line), stroke, width);
        first = end;
    }
}

/**
 * An arrowhead on each tile with a way, and the looks of ladders, ropes, platforms and spikes.
 * @param {CanvasRenderingContext2D} pen
 * @param {Level} level
 */
function drawSigns(pen, { width, cells, tileKinds }) {
    const ink = tileKinds[wallTile].colour;
    const signs = tileKinds.map(({ properties: { way, footing, kills, walk } }) =>
        signsOfTiles[kills && walk ? 'spikes' : String(way ?? footing)] ?? []);
    cells.forEach((tile, i) => {
        for (const line of signs[tile])
            drawLine(pen, line.map(([x, y]) => [x + i % width, y + Math.floor(i / width)]), ink, 0.12);
    });
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Explanation} explanation
 * @param {number} floor
 * @param {number} size of a mark, in cells
 */
function drawFaults(pen, { evidence }, floor, size) {
    const [mostRings, fault] = [200, colour('fault')];
    for (const { cells, play } of evidence) {
        if (play) drawPlay(pen, play, floor, fault, 0.22 * size);
        for (const [x, y] of cells.slice(0, mostRings)) {
            Object.assign(pen, { strokeStyle: fault, lineWidth: 0.22 * size });
            pen.beginPath();
            pen.arc(x + 0.5, y + 0.5, size, 0, 2 * Math.PI);
            pen.stroke();
        }
    }
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Level} level
 * @param {Uint8Array | null} before
 * @param {Explanation} explanation as much as is to be drawn
 */
export function drawLevel(canvas, level, before, explanation) {
    const { width, height } = level;
    const scale = Math.max(1, Math.min(24, Math.floor(1000 / Math.max(width, height))));
    const cells = Object.assign(document.createElement('canvas'), { width, height });
    cells.getContext('2d')?.putImageData(terrain(level, before), 0, 0);
    const pen = Object.assign(canvas, { width: width * scale, height: height * scale }).getContext('2d');
    if (pen === null) return;
    pen.imageSmoothingEnabled = false;
    pen.scale(scale, scale);
    pen.drawImage(cells, 0, 0);

    /** @type {(cell: Point, fill: string, size: number) => void} */
    const mark = (cell, fill, size) => {
        pen.fillStyle = fill;
        pen.fillRect(cell[0] + (1 - size) / 2, cell[1] + (1 - size) / 2, size, size);
    };
    const markSize = Math.max(1, width / 120, height / 120); // to be seen in large levels too
    const [entranceColour, exitColour] = ['entrance', 'exit'].map(colour);
    for (const [tint, ledges] of Object.entries({ unreached: explanation.unreachedLedges, pit: explanation.pits })) {
        pen.fillStyle = colour(tint);
        for (const [x, y] of ledges ?? []) pen.fillRect(x, y + 0.5, 1, 0.5);
    }
    if (explanation.solution) drawPlay(pen, explanation.solution, level.floor, colour('solution'), 0.22 * markSize);
    if (scale >= 4) drawSigns(pen, level);
    for (const item of level.items) mark(item.at, level.itemKinds[item.kind].colour, 0.75);
    for (const exit of level.exits) mark(exit, exitColour, markSize);
    for (const entrance of level.entrances) mark(entrance, entranceColour, markSize);
    drawFaults(pen, explanation, level.floor, markSize);
}
