// node wfc.js KARST: times the wfc step beside npm's wavefunctioncollapse.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import process from 'node:process';
import { Collapse } from '../peers/wfc.js';
import { median, pathOf, repetitions } from './programs.js';

const [karst] = process.argv.slice(2);
const cellsEach = 2 ** 20;

/** @param {() => unknown} work */
function secondsOf(work) {
    const start = process.hrtime.bigint();
    work();
    return 1e-9 * Number(process.hrtime.bigint() - start);
}

/**
 * @param {string} sample
 * @param {string[]} words
 */
function runKarst(sample, [command, ...words]) {
    const recipe = [pathOf('wfc.toml'), '--set', `wfc.file=samples/${sample}.txt`];
    return execFileSync(karst, [command, ...recipe, ...words], { encoding: 'utf8', stdio: 'pipe' });
}

/**
 * Of the whole process, so its start and the tables count against karst. A rejected level ends the benchmark.
 * @param {string} sample
 * @param {number} width
 * @param {number} height
 */
function secondsAnAttempt(sample, width, height, size = 3, seeds = Math.ceil(cellsEach / (width * height))) {
    return secondsOf(() => runKarst(sample, [
        'sweep', '--seeds', `1..${seeds}`, '--threads', '1', '--max-rejected', '0',
        '--set', `width=${width}`, '--set', `height=${height}`, '--set', `wfc.size=${size}`,
    ])) / seeds;
}

/** @param {string[]} rows */
const squaresOf = (rows) => rows.slice(2).flatMap((row, y) =>
    [...row.slice(2)].map((_, x) => rows.slice(y, y + 3).map((line) => line.slice(x, x + 3)).join('')));

/**
 * Both must do the same job: fill the map with the sample's squares.
 * @param {string[]} sample
 * @param {string[][]} levels
 */
function checkSquares(sample, levels) {
    let image = [...sample, ...sample].map((row) => row + row);
    /** @type {Set<string>} */
    const allowed = new Set();
    for (let flip = 0; flip < 8; ++flip) {
        for (const square of squaresOf(image)) allowed.add(square);
        const last = image;
        image = flip % 2 === 0 ? [...last].reverse() : [...last[0]].map((_, x) => last.map((row) => row[x]).join(''));
    }
    for (const squares of levels.map(squaresOf))
        if (squares.length !== 78 * 43 || !squares.every((square) => allowed.has(square)))
            throw new Error('a level is not made of the squares of its sample');
}

/** @param {string} name */
function measureSample(name) {
    const sample = readFileSync(pathOf(`samples/${name}.txt`), 'utf8').trim().split('\n');
    const peer = new Collapse(sample, 80, 45);
    if (![1, 2, 3].some(() => peer.attempt())) throw new Error(`the peer fails on ${name}`);
    checkSquares(sample, [peer.rows(), runKarst(name, ['gen', '--seed', '1']).trim().split('\n')]);
    const runs = Array.from({ length: repetitions }, () => ({
        ours: secondsAnAttempt(name, 80, 45),
        theirs: secondsOf(() => peer.attempt()),
        aCell: [256, 1024].map((side) => secondsAnAttempt(name, side, side) / side ** 2),
    }));
    const ours = median(runs.map((run) => run.ours));
    const aCell = [ours / (80 * 45), ...[0, 1].map((which) => median(runs.map((run) => run.aCell[which])))];
    return [
        name, `${(1e3 * ours).toFixed(2)} ms`, median(runs.map((run) => run.theirs / run.ours)).toFixed(0),
        aCell.map((seconds) => (1e9 * seconds).toFixed(0)).join(', '),
        [4, 5].map((size) => `${(1e3 * secondsAnAttempt(name, 80, 45, size, 10)).toPrecision(3)} ms`).join(', '),
    ];
}

const heading = [
    'Sample', 'An attempt', 'Times as fast as npm', 'ns a cell: 80x45, 256², 1024²', 'Size 4, 5',
];
for (const row of [heading, heading.map(() => '---'), ...['cave', 'rooms'].map(measureSample)])
    process.stdout.write(`| ${row.join(' | ')} |\n`);
