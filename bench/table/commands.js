// Whole commands on one thread, by the CPU time of their process. An older program, if any, takes turns with today's.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import process from 'node:process';
import { median, outputOf, pathOf, repetitions, run } from './programs.js';

/**
 * @typedef {object} Job
 * @property {string} work
 * @property {number} count of units in one run
 * @property {string} unit
 * @property {string[]} words
 * @property {(program: string, printed: string) => unknown} result on which both programs must agree
 * @property {string[]} [olderWords] other work, which release 0.2 does in its place
 * @property {() => void} [prepare] writes its input
 * @property {[target: number, goal: number]} [speedUp] over release 0.2; a job without one is not given to that
 * @property {number} [mostPlainLevels] that a unit should cost
 */

/** @typedef {Job & {seconds: number, olderSeconds?: number, ratio?: number}} TimedJob times are of a unit */

/** @type {Job['result']} */
const accepted = (_, printed) => JSON.parse(printed).accepted;

/** @type {(recipe: string, seeds: number, floors?: number) => Job} */
const sweep = (recipe, seeds, floors = 1) => ({
    work: `\`sweep ${recipe}\``,
    count: seeds * floors,
    unit: floors > 1 ? 'floor' : 'level',
    words: ['sweep', recipe, '--seeds', `1..${seeds}`, '--json', '-'],
    result: accepted,
});

/**
 * @param {string} build the CMake build directory
 * @param {string} oldest the oldest of the programs, whose files all can read
 * @param {string} file for a job's input or output
 * @returns {Job[]}
 */
function jobs(build, oldest, file) {
    /** @type {(recipe: string, side: number) => Job} */
    const world = (recipe, side) => ({
        work: `\`world ${recipe}\``,
        count: side * side,
        unit: 'cell',
        words: ['world', recipe, '--seed', '1', '--size', `${side}x${side}`, '-o', file],
        result: (program) => outputOf(program, ['crop', file, '--at', '900,900', '--size', '300x300']),
    });
    /** @type {(what: string, count: number, input: () => string, ...words: string[]) => Job} */
    const check = (what, count, input, ...words) => ({
        work: `\`check\` of ${what}`,
        count,
        unit: 'level',
        words: ['check', file, ...words, '--max-rejected', '100%', '--json', '-'],
        result: accepted,
        prepare: () => writeFileSync(file, input()),
    });
    const caves = () => outputOf(`${build}/bench/karst_write_caves`, ['20000']);
    const floors = () => outputOf(oldest, ['gen', 'dungeon', '--seeds', '1..200', '--format', 'jsonl']);
    const fourCrates = ['width=10', 'height=10', 'step.4.count=4', 'items.count=4'].flatMap((key) => ['--set', key]);
    const puzzles = () => `${outputOf(`${build}/karst`, ['gen', 'sokoban', '--seeds', '1..200', ...fourCrates])}\n`;
    return [
        { ...sweep(pathOf('headline.toml'), 100_000), work: '`sweep` of the headline job', speedUp: [1.3, 2] },
        { ...sweep('linked_caves', 20_000), speedUp: [1.15, 2] },
        { ...sweep('tunnels', 15_000), speedUp: [1.15, 2] },
        { ...sweep('labyrinth', 3000), speedUp: [2, 5] },
        { ...sweep('ruins', 150), speedUp: [2, 5] },
        { ...sweep('dungeon', 300, 10), speedUp: [2, 5] },
        { ...sweep('citadel', 400, 5), work: '`sweep citadel`, with the proof of each run', mostPlainLevels: 5 },
        {
            work: '`gen cave --seeds` as JSON Lines',
            count: 2000,
            unit: 'level',
            words: ['gen', 'cave', '--seeds', '1..2000', '--format', 'jsonl'],
            result: (_, printed) => printed.trim().split('\n').map((line) => JSON.parse(line).hash).join(),
            speedUp: [20, 50],
        },
        { ...check('caves as text', 20_000, caves), speedUp: [2.5, 5] },
        { ...check('`dungeon` as JSON Lines', 2000, floors, '--recipe', 'dungeon'), speedUp: [4, 8] },
        {
            ...check('Sokoban, 10x10 with four crates', 1000, () => puzzles().repeat(5), '--recipe', 'sokoban'),
            mostPlainLevels: 10,
        },
        { ...world('underworld', 4096), speedUp: [3, 8] },
        { ...world('depths', 4096), olderWords: world('underworld', 4096).words, speedUp: [3.3, 3.3] },
        { ...world(pathOf('world/keep_largest.toml'), 16_384), work: '`world` of plain caves', speedUp: [1.15, 2] },
    ];
}

/**
 * @param {Job} job
 * @param {string} program
 */
function runOnce({ words, count, result }, program) {
    const script = 'LC_ALL=C TIMEFORMAT="%3U %3S"; time "$@" --threads 1';
    const { stdout, stderr } = run('bash', ['-c', script, 'bash', program, ...words]);
    const [user, system] = stderr.trim().split(/\s/).slice(-2).map(Number);
    return { seconds: (user + system) / count, result: result(program, stdout) };
}

/**
 * @param {Job} job
 * @param {string[]} programs today's, and perhaps the older
 * @returns {TimedJob}
 */
function timed(job, programs) {
    process.stderr.write(`running ${job.work}\n`);
    job.prepare?.();
    const both = [job, { ...job, words: job.olderWords ?? job.words }];
    const rounds = Array.from({ length: repetitions }, () => programs.map((program, i) => runOnce(both[i], program)));
    if (!job.olderWords && new Set(rounds.flat().map(({ result }) => result)).size > 1)
        throw new Error(`the programs differ in the result of ${job.work}`);
    const [seconds, olderSeconds] = programs.map((_, which) => median(rounds.map((round) => round[which].seconds)));
    if (programs.length === 1) return { ...job, seconds };
    return { ...job, seconds, olderSeconds, ratio: median(rounds.map(([now, then]) => then.seconds / now.seconds)) };
}

/**
 * @param {string} build the CMake build directory
 * @param {string | undefined} older the program of release 0.2
 * @returns {{jobs: TimedJob[], plainSeconds: number}} the latter is plain C++'s time for a headline level
 */
export function measureCommands(build, older) {
    const karst = `${build}/karst`;
    const folder = mkdtempSync(`${build}/commands-bench.`);
    const plain = () => 1e-6 * JSON.parse(outputOf(`${build}/bench/karst_plain`, ['5000'])).us_per_level;
    try {
        return {
            jobs: jobs(build, older || karst, `${folder}/levels`)
                .map((job) => timed(job, older && job.speedUp ? [karst, older] : [karst])),
            plainSeconds: median(Array.from({ length: repetitions }, plain)),
        };
    } finally {
        rmSync(folder, { recursive: true });
    }
}
