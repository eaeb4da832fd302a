/** @import { Level } from './karst.js' */

/** @param {string} name */
const colour = (name) => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();

/**
 * A pixel a cell.
 * @param {Level} level
 * @param {string[] | null} before the rows to mark changes against
 */
function terrain({ width, height, rows, rooms }, before) {
    const [wall, floor, room, rubble, dug, filled] = ['wall', 'floor', 'room', 'rubble', 'dug', 'filled'].map((name) =>
        parseInt(`${colour(name).slice(1)}ff`, 16),
    );
    const inRoom = new Uint8Array(width * height);
    for (const area of rooms)
        for (let y = area.y; y < area.y + area.height; ++y)
            inRoom.fill(1, y * width + area.x, y * width + area.x + area.width);
    const image = new ImageData(width, height);
    const pixels = new DataView(image.data.buffer);
    for (let y = 0, i = 0; y < height; ++y)
        for (let x = 0; x < width; ++x, ++i) {
            const cell = rows[y][x];
            const changed = before !== null && before[y][x] !== cell;
            const open = changed ? dug : inRoom[i] ? room : floor;
            pixels.setUint32(4 * i, cell === '.' ? open : cell === '%' ? rubble : changed ? filled : wall);
        }
    return image;
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Level} level
 * @param {string[] | null} before
 */
export function drawLevel(canvas, level, before) {
    const { width, height } = level;
    const scale = Math.max(1, Math.min(24, Math.floor(1000 / Math.max(width, height))));
    const cells = Object.assign(document.createElement('canvas'), { width, height });
    cells.getContext('2d')?.putImageData(terrain(level, before), 0, 0);
    const pen = Object.assign(canvas, { width: width * scale, height: height * scale }).getContext('2d');
    if (pen === null) return;
    pen.imageSmoothingEnabled = false;
    pen.scale(scale, scale);
    pen.drawImage(cells, 0, 0);

    /** @type {(cell: [number, number] | null, fill: string, size: number) => void} */
    const mark = (cell, fill, size) => {
        pen.fillStyle = fill;
        if (cell !== null) pen.fillRect(cell[0] + (1 - size) / 2, cell[1] + (1 - size) / 2, size, size);
    };
    const [linkColour, itemColours] = [colour('link'), colour('items').split(' ')];
    for (const [x, y] of level.links.flatMap((link) => [link.from, link.to]))
        if (level.rows[y][x] === '.') mark([x, y], linkColour, 0.5);
    const kinds = [...new Set(level.items.map((item) => item.name))];
    for (const item of level.items) mark(item.at, itemColours[kinds.indexOf(item.name) % itemColours.length], 0.75);
    const stairSize = Math.max(1, width / 120, height / 120); // to be seen in large levels too
    mark(level.exit, colour('exit'), stairSize);
    mark(level.entrance, colour('entrance'), stairSize);
}
