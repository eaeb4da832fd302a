// Runs karst and its peers, and refuses to go on if a peer computes something else.
import process from 'node:process';
import { Cave } from '../peers/rotjs.js';
import { describeMachine, median, outputOf, pathOf, repetitions } from './programs.js';

/**
 * The median of a benchmark's repetitions. The last three are those of the headline job.
 * @typedef {{seconds: number, levels?: number, accepted?: number, exitDistance?: number}} Timing
 */

/**
 * @typedef {object} Run
 * @property {Map<string, Timing>} timings by benchmark name
 * @property {string} isa the best instruction set
 * @property {string} machine
 */

export const sizes = ['40x30', '80x45', '128x128', '256x256', '512x512', '1024x1024', '2048x2048', '4096x4096'];
const rotJsSizes = sizes.slice(0, 6);
const headline = pathOf('headline.toml');
const secondsEach = 0.08;

/** @param {string} size */
export const sidesOf = (size) => size.split('x').map(Number);

/**
 * Repetitions are interleaved at random, so that a slow spell of the machine falls on karst and its peers alike.
 * @param {string} program a Google Benchmark program
 * @param {string} filter
 * @param {Map<string, Timing>} timings receives the results
 * @returns {Record<string, string>} the program's context
 */
function runBenchmarks(program, filter, timings) {
    process.stderr.write(`running ${program}\n`);
    const { context, benchmarks } = JSON.parse(outputOf(program, [
        `--benchmark_filter=${filter}`, `--benchmark_repetitions=${repetitions}`, `--benchmark_min_time=${secondsEach}`,
        '--benchmark_enable_random_interleaving', '--benchmark_format=json',
    ]).replace(/\b-?NaN\b/g, 'null'));
    /** @type {Map<string, number>} */
    const iterations = new Map();
    for (const result of benchmarks) {
        if (result.run_type === 'iteration') iterations.set(result.run_name, result.iterations);
        if (result.aggregate_name !== 'median') continue;
        const byWallClock = /(real|manual)_time$/.test(result.run_name);
        timings.set(result.run_name.replace(/\/[a-z]+_time.*/, ''), {
            seconds: 1e-6 * (byWallClock ? result.real_time : result.cpu_time),
            levels: iterations.get(result.run_name),
            accepted: result.accepted,
            exitDistance: result.exit_distance,
        });
    }
    return context;
}

/**
 * The baseline has random numbers of its own, so it is the statistics of the levels that must agree.
 * @param {Map<string, Timing>} timings
 */
function checkPlain(timings) {
    for (const [name, ours] of timings) {
        const theirs = name.startsWith('sweep/') && timings.get(`plain/${name.split('/')[1]}`);
        if (!theirs) continue;
        const margin = 2.5 / Math.sqrt(Math.min(Number(ours.levels), Number(theirs.levels)));
        const acceptsAlike = Math.abs(Number(ours.accepted) - Number(theirs.accepted)) <= margin;
        const measuresAlike = Math.abs(Number(ours.exitDistance) / Number(theirs.exitDistance) - 1) <= 0.03;
        if (!acceptsAlike || !measuresAlike)
            throw new Error(`plain.cpp does another job than ${name}: ${JSON.stringify({ ours, theirs })}`);
    }
}

/**
 * Seed by seed. This also warms up the JavaScript compiler.
 * @param {string} karst
 * @param {string} size
 */
function checkRotJs(karst, size) {
    const [width, height] = sidesOf(size);
    const seeds = Math.ceil(500_000 / (width * height));
    const [header, ...rows] = outputOf(karst, [
        'sweep', headline, '--seeds', `1..${seeds}`, '--csv', '-',
        '--set', 'rng=rot.js', '--set', `width=${width}`, '--set', `height=${height}`,
    ]).trim().split('\n').map((line) => line.split(','));
    const cave = new Cave(width, height);
    for (let seed = 1; seed <= seeds; ++seed) {
        const ours = (/** @type {string} */ column) => Number(rows[seed - 1][header.indexOf(column)]);
        const { open, exitDistance } = cave.level(seed);
        if (Math.abs(open / (width * height) - ours('open')) > 1e-6 || exitDistance !== ours('exit_distance'))
            throw new Error(`rot.js makes another level than karst for seed ${seed} at ${size}`);
    }
}

/**
 * @param {string} size
 * @returns {Timing}
 */
function timeRotJs(size) {
    const [width, height] = sidesOf(size);
    const cave = new Cave(width, height);
    const repetition = () => {
        const start = process.hrtime.bigint();
        const elapsed = () => 1e-9 * Number(process.hrtime.bigint() - start);
        const cpuAtStart = process.cpuUsage();
        let levels = 0;
        while (elapsed() < secondsEach) cave.level(++levels);
        // The wall clock would count other programs against rot.js, and CPU time node's helper threads.
        const { user, system } = process.cpuUsage(cpuAtStart);
        return Math.min(elapsed(), 1e-6 * (user + system)) / levels;
    };
    return { seconds: median(Array.from({ length: repetitions }, repetition)) };
}

/**
 * @param {string} build the CMake build directory
 * @returns {Run}
 */
export function measure(build) {
    const karst = `${build}/karst`;
    const { isa, cpu, compiler } = describeMachine(karst);
    /** @type {Map<string, Timing>} */
    const timings = new Map();
    const isas = `(${isa}|avx2|sse2)`;
    const levels = `^plain|^sweep/.*/${isas}|^attempt|^chunk|^play|^side|^logged_sweep`;
    runBenchmarks(`${build}/bench/karst_pipeline_bench`, levels, timings);
    checkPlain(timings);
    const narrow = `^search/(cheapest|frontier)/(maze|serpentine)/1024x1024/${isa}$`;
    const fields = `^field/(stb_perlin|.*/80x45/${isa}$)`;
    runBenchmarks(`${build}/bench/karst_kernel_bench`, `^step/.*/${isa}$|threads|${narrow}|${fields}`, timings);
    const { opencv } = runBenchmarks(`${build}/bench/karst_opencv_bench`, '.', timings);
    process.stderr.write('running rot.js\n');
    for (const size of rotJsSizes) {
        checkRotJs(karst, size);
        timings.set(`rot.js/${size}`, timeRotJs(size));
    }
    return { timings, isa, machine: `${cpu}; ${compiler}, OpenCV ${opencv}, node ${process.versions.node}` };
}
