// What the project aims for. `tools/dev bench` prints these tables, and the manual does not hold them.
import { duration, markdownTable, threeDigits } from './markdown.js';
import { sizes } from './measure.js';

/** @import {TimedJob} from './commands.js' */
/** @import {Run} from './measure.js' */

/** @param {boolean} isMet */
const verdict = (isMet) => (isMet ? '' : ', missed');

/**
 * The least ratios of a peer's time to karst's, by benchmark name. Plain C++ also serves as a yardstick for other work.
 * @param {string} isa the best instruction set
 * @returns {(readonly [ours: string, theirs: string, least: number])[]}
 */
function leastRatios(isa) {
    /** @type {(ratios: Record<string, number>, size?: string) => [string, string, number][]} */
    const plain = (ratios, size = '80x45') => Object.entries(ratios).map(([ours, n]) => [ours, `plain/${size}`, n]);
    /** @type {(job: string, ours: string, theirs: string, least: number) => [string, string, number]} */
    const pair = (job, ours, theirs, least) => [`${job}/${ours}`, `${job}/${theirs}`, least];
    return [
        ...plain({ 'sweep/80x45/avx512': 12, 'sweep/80x45/avx2': 7, 'sweep/80x45/sse2': 2.5 }),
        ...sizes.filter((size) => size !== '80x45').flatMap((size) =>
            plain({ [`sweep/${size}/avx512`]: 4, [`sweep/${size}/avx2`]: 2.5, [`sweep/${size}/sse2`]: 1.2 }, size)),
        ...plain({
            [`attempt/headline/${isa}`]: 3, 'attempt/headline/lcg32': 1, 'attempt/headline/rot.js': 1,
            'attempt/bsp': 2, 'attempt/rogue': 2, 'attempt/walk_1000_steps': 2, 'attempt/linked_caves': 1,
            'attempt/roguelike': 1, 'attempt/dungeon': 0.25, 'play/rogue/karst': 1, 'play/bsp_caves/karst': 1,
            'side/80x45/karst': 0.5,
        }),
        ...plain({ 'chunk/cold': 0.01, 'chunk/next': 0.1 }),
        pair('play/rogue', 'karst', 'cell_by_cell', 100),
        pair('play/bsp_caves', 'karst', 'cell_by_cell', 100),
        ...['80x45', '800x45', '8000x45', '80x450', '80x4500'].map((size) => pair(`side/${size}`, 'karst', 'plain', 5)),
        ...[32, 256].flatMap((scale) => [
            pair('field', `scale${scale}/80x45/${isa}`, 'stb_perlin/80x45', 80),
            ...plain({ [`field/scale${scale}/80x45/${isa}`]: 10 }),
        ]),
        pair('step/r1', 'karst', 'opencv', 8),
        pair('step/r5', 'karst', 'opencv', 3),
        pair('label/cave', 'karst', 'opencv', 15),
        pair('logged_sweep', 'threads2', 'threads1', 1.7),
        pair('label/cave/16384x16384', 'threads2', 'threads1', 1.5),
    ];
}

/** @param {Run} run */
export function peerTargets({ timings, isa }) {
    const rows = [['Benchmark', 'Beside', 'Ratio', 'Target']];
    for (const [ourName, theirName, least] of leastRatios(isa)) {
        const [ours, theirs] = [timings.get(ourName), timings.get(theirName)];
        if (!ours && ourName.startsWith('sweep/')) continue; // an instruction set that this CPU lacks
        if (!ours || !theirs) throw new Error(`${ourName} or ${theirName} was not measured`);
        const ratio = theirs.seconds / ours.seconds;
        rows.push([ourName, theirName, `${threeDigits(ratio)}x`, `${least}x${verdict(ratio >= least)}`]);
    }
    return markdownTable(rows, 'llrl');
}

/** @param {{jobs: TimedJob[], plainSeconds: number}} measured */
export function commandTargets({ jobs, plainSeconds }) {
    const released = [['Work', 'karst', 'Release 0.2', 'Ratio', 'Target', 'Goal']];
    const plain = [['Work', 'karst', 'In plain levels', 'At most']];
    for (const { work, unit, seconds, olderSeconds, ratio, speedUp, olderWords, mostPlainLevels: most } of jobs) {
        const beside = olderWords ? `, beside \`${olderWords[1]}\`` : '';
        const ours = [`${work}${beside}, a ${unit}`, duration(seconds)];
        const cost = seconds / plainSeconds;
        if (most) plain.push([...ours, threeDigits(cost), `${most}${verdict(cost <= most)}`]);
        if (!speedUp) continue;
        const theirs = olderSeconds && ratio ? [duration(olderSeconds), `${threeDigits(ratio)}x`] : ['skipped', ''];
        const [target, goal] = speedUp;
        released.push([...ours, ...theirs, `${target}x${verdict(!ratio || ratio >= target)}`, `${goal}x`]);
    }
    return [
        markdownTable(released, 'lrrrll'),
        `A plain level is plain C++'s time for a headline level, here ${duration(plainSeconds)}.\n`,
        markdownTable(plain, 'lrrl'),
    ].join('\n');
}
