/** @import { Explanation, Level, Play } from './karst.js' */
/** @typedef {[x: number, y: number]} Point */

const [floorTile, wallTile] = [0, 1];
/** @type {Record<string, Point | undefined>} */
const directions = { up: [0, -1], down: [0, 1], left: [-1, 0], right: [1, 0] };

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

/**
 * The parts of a play that lie on this floor. A line ends on a pad, and the next starts where that leads.
 * @param {CanvasRenderingContext2D} pen
 * @param {Play} play
 * @param {number} floor
 * @param {string} stroke
 * @param {number} width in cells
 */
function drawPlay(pen, { path, floors, events }, floor, stroke, width) {
    const jumps = events.filter(({ to, step }) => String(to) === String(path[step]));
    const pads = new Map(jumps.map(({ step, at }) => [step, at]));
    for (let first = 0, end = 1; first < path.length; ++end) {
        const pad = pads.get(end);
        if (!pad && floors[end] === floors[first]) continue;
        if (floors[first] === floor) drawLine(pen, path.slice(first, end).concat(pad ? [pad] : []), stroke, width);
        first = end;
    }
}

/**
 * An arrowhead on each tile with a way.
 * @param {CanvasRenderingContext2D} pen
 * @param {Level} level
 */
function drawWays(pen, { width, cells, tileKinds }) {
    const ink = tileKinds[wallTile].colour;
    const ways = tileKinds.map(({ properties }) => directions[String(properties.way)]);
    cells.forEach((tile, i) => {
        const way = ways[tile];
        if (way === undefined) return;
        const [x, y, dx, dy] = [i % width, Math.floor(i / width), way[0] / 5, way[1] / 5];
        drawLine(pen, [[x - dx + dy, y - dy + dx], [x + dx, y + dy], [x - dx - dy, y - dy - dx]], ink, 0.12);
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
    const [linkColour, entranceColour, exitColour] = ['link', 'entrance', 'exit'].map(colour);
    for (const [x, y] of level.links.flatMap((link) => [link.from, link.to]))
        if (level.cells[y * width + x] === floorTile) mark([x, y], linkColour, 0.5);
    if (explanation.solution) drawPlay(pen, explanation.solution, level.floor, colour('solution'), 0.22 * markSize);
    if (scale >= 4) drawWays(pen, level);
    for (const item of level.items) mark(item.at, level.itemKinds[item.kind].colour, 0.75);
    for (const exit of level.exits) mark(exit, exitColour, markSize);
    for (const entrance of level.entrances) mark(entrance, entranceColour, markSize);
    drawFaults(pen, explanation, level.floor, markSize);
}
