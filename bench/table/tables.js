// The tables of docs/reference/performance.md. A ratio there is always of two ways to do the same work.
import { duration, markdownTable, threeDigits } from './markdown.js';
import { sizes } from './measure.js';

/** @import {TimedJob} from './commands.js' */
/** @import {Run} from './measure.js' */
/** @typedef {[work: string, ours: string, peer: string, theirs: string]} Comparison */

/** @type {Record<string, string>} */
export const isaNames = { avx512: 'AVX-512', avx2: 'AVX2', sse2: 'SSE2', neon: 'NEON', scalar: 'scalar' };

/**
 * @param {string} isa the best instruction set
 * @returns {Comparison[]}
 */
function comparisons(isa) {
    /** @type {(name: string) => Comparison} */
    const plain = (name) => [`Headline sweep, 80x45, ${isaNames[name]}`, `sweep/80x45/${name}`, 'plain C++',
        'plain/80x45'];
    /** @type {(work: string, job: string, peer: string) => Comparison} */
    const opencv = (work, job, peer) => [`${work}, 4096x4096`, `${job}/karst`, `OpenCV ${peer}`, `${job}/opencv`];
    /** @type {(work: string, job: string) => Comparison} */
    const threads = (work, job) => [`Two threads: ${work}`, `${job}/threads2`, 'one thread', `${job}/threads1`];
    /** @type {(scene: string) => Comparison} */
    const narrow = (scene) => [`Searching a ${scene}, 1024x1024`, `search/cheapest/${scene}/1024x1024/${isa}`,
        'karst, frontier alone', `search/frontier/${scene}/1024x1024/${isa}`];
    /** @type {(recipe: string) => Comparison} */
    const play = (recipe) => [`Proving a locked \`${recipe}\` level safe`, `play/${recipe}/karst`,
        'cell-by-cell search', `play/${recipe}/cell_by_cell`];
    /** @type {(size: string) => Comparison} */
    const side = (size) => [`Proving a ${size} cave safe from the side`, `side/${size}/karst`, 'plain C++',
        `side/${size}/plain`];
    const components = '`connectedComponentsWithStats`';
    return [
        ...['avx512', 'avx2', 'sse2', 'neon'].map(plain),
        ['Headline sweep, 80x45', `sweep/80x45/${isa}`, 'rot.js', 'rot.js/80x45'],
        ...['maze', 'serpentine'].map(narrow),
        ...['rogue', 'bsp_caves'].map(play),
        ...['80x45', '800x45', '8000x45', '80x450', '80x4500'].map(side),
        opencv('A 3x3 step', 'step/r1', '`medianBlur`'),
        opencv('A radius-5 step by table', 'step/r5', '`boxFilter` + `threshold`'),
        opencv('Regions with areas: cave', 'label/cave', components),
        opencv('Regions with areas: raw noise', 'label/noise', components),
        opencv('Regions with areas: maze', 'label/maze', components),
        threads('sweep with the rejection log', 'logged_sweep'),
        threads('labelling 16384x16384', 'label/cave/16384x16384'),
    ];
}

/** @param {Run} run */
export function ratioTable({ timings, isa, machine }) {
    const rows = [['Work', 'karst', 'Peer', 'Its time', 'Ratio']];
    for (const [work, ourName, peer, theirName] of comparisons(isa)) {
        const [ours, theirs] = [timings.get(ourName), timings.get(theirName)];
        if (!ours && ourName.startsWith('sweep/80x45/')) continue; // an instruction set that this CPU lacks
        if (!ours || !theirs) throw new Error(`${ourName} or ${theirName} was not measured`);
        const ratio = theirs.seconds / ours.seconds;
        rows.push([work, duration(ours.seconds), peer, duration(theirs.seconds), `${threeDigits(ratio)}x`]);
    }
    return `${machine}.\n\n${markdownTable(rows, 'lrlrr')}`;
}

/**
 * The headline sweep beside plain C++, at each size and on each instruction set that was measured.
 * @param {Run} run
 */
export function sizeTable({ timings }) {
    const columns = ['avx512', 'avx2', 'sse2', 'neon'].filter((isa) => timings.has(`sweep/80x45/${isa}`));
    const secondsOf = (/** @type {string} */ name) => Number(timings.get(name)?.seconds);
    const rows = sizes.map((size) => {
        const plain = secondsOf(`plain/${size}`);
        const ratios = columns.map((isa) => `${threeDigits(plain / secondsOf(`sweep/${size}/${isa}`))}x`);
        return [size, duration(plain), ...ratios];
    });
    const heading = ['Size', 'Plain C++', ...columns.map((isa) => isaNames[isa])];
    return markdownTable([heading, ...rows], `lr${'r'.repeat(columns.length)}`);
}

/** @param {Run} run */
export function countingTable({ timings, isa }) {
    const columns = ['80x45', '4096x4096'].flatMap((size) => [[size, 'adders'], [size, 'sat']]);
    const rows = [1, 2, 5, 16].map((radius) => [
        `${2 * radius + 1}x${2 * radius + 1}`,
        ...columns.map(([size, counts]) => timings.get(`step/${counts}/r${radius}/${size}/${isa}`))
            .map((timing) => (timing ? duration(timing.seconds) : '')),
    ]);
    return markdownTable([['Square', ...columns.map(([size, counts]) => `${size}, \`${counts}\``)], ...rows], 'lrrrr');
}

/** @param {TimedJob[]} jobs */
export function commandTable(jobs) {
    const rows = jobs.map(({ work, seconds, unit }) => [work, duration(seconds), `a ${unit}`]);
    return markdownTable([['Command', 'CPU time', 'For'], ...rows], 'lrl');
}
