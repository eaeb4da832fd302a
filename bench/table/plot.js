// The headline job's cost a cell against the map's size, as SVG. Both axes are logarithmic.
import { sidesOf, sizes } from './measure.js';
import { isaNames } from './tables.js';

/** @import {Run} from './measure.js' */
/** @typedef {{label: string, colour: string, points: {size: string, cost: number}[]}} Curve */

const [width, height] = [820, 440];
const [left, right, top, bottom] = [60, width - 130, 50, height - 55];

/** @param {string} size */
const cellsOf = (size) => sidesOf(size).reduce((a, b) => a * b);

/**
 * @param {Run} run
 * @returns {Curve[]} costs are in nanoseconds a cell
 */
function curvesOf({ timings }) {
    const ours = Object.entries({ sse2: '#56b4e9', avx2: '#009e73', avx512: '#0050a0', neon: '#0050a0' });
    return [
        ['rot.js', '#cc79a7', 'rot.js/SIZE'],
        ['plain C++', '#d55e00', 'plain/SIZE'],
        ...ours.map(([isa, colour]) => [`karst, ${isaNames[isa]}`, colour, `sweep/SIZE/${isa}`]),
    ].map(([label, colour, name]) => ({
        label,
        colour,
        points: sizes.flatMap((size) => {
            const timing = timings.get(name.replace('SIZE', size));
            return timing ? [{ size, cost: 1e9 * timing.seconds / cellsOf(size) }] : [];
        }),
    })).filter((curve) => curve.points.length > 0);
}

/** @type {(low: number, high: number, from: number, to: number) => (value: number) => number} */
const logScale = (low, high, from, to) => (value) =>
    Math.round(from + (to - from) * Math.log(value / low) / Math.log(high / low));

/** @type {(x: number, y: number, words: string | number, more?: string) => string} */
const text = (x, y, words, more = 'text-anchor="middle"') => `<text x="${x}" y="${y}" ${more}>${words}</text>`;

/** @param {Run} run */
export function costPlot(run) {
    const curves = curvesOf(run);
    const decades = curves.flatMap((curve) => curve.points.map((point) => Math.log10(point.cost)));
    const [low, high] = [Math.floor(Math.min(...decades)), Math.ceil(Math.max(...decades))];
    const xOfCells = logScale(cellsOf(sizes[0]), cellsOf(sizes[sizes.length - 1]), left + 15, right - 15);
    const x = (/** @type {string} */ size) => xOfCells(cellsOf(size));
    const y = logScale(10 ** low, 10 ** high, bottom, top);
    const ticks = Array.from({ length: high - low + 1 }, (_, step) => Number(`1e${low + step}`));
    return [
        `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}" font-family="sans-serif" ` +
            'font-size="12" fill="#222">',
        `<rect width="${width}" height="${height}" fill="#fff"/>`,
        text(left, 28, 'The headline job on one thread: nanoseconds a cell (lower is better)', 'font-size="15"'),
        ...ticks.map((tick) => `<path d="M${left} ${y(tick)}H${right}" stroke="#ddd"/>` +
            text(left - 8, y(tick) + 4, tick, 'text-anchor="end"')),
        ...sizes.map((size) => `<path d="M${x(size)} ${top}V${bottom}" stroke="#eee"/>` +
            text(x(size), bottom + 18, size)),
        text((left + right) / 2, height - 12, 'map size'),
        ...curves.flatMap(({ label, colour, points }, number) => [
            `<polyline points="${points.map(({ size, cost }) => `${x(size)},${y(cost)}`).join(' ')}" fill="none" ` +
                `stroke="${colour}" stroke-width="2"/>`,
            points.map(({ size, cost }) => `<circle cx="${x(size)}" cy="${y(cost)}" r="3" fill="${colour}"/>`).join(''),
            `<path d="M${right + 10} ${top + 20 * number + 6}h16" stroke="${colour}" stroke-width="3"/>` +
                text(right + 31, top + 20 * number + 10, label, ''),
        ]),
        '</svg>\n',
    ].join('\n');
}
