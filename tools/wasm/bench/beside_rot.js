// Times the headline job in rot.js and in the WebAssembly module, in one process.
// Usage: node beside_rot.js MODULE RECIPE [--check]

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { pathToFileURL } from 'node:url';
import { rotCave } from './rot_cave.js';

const [modulePath, recipePath, option] = process.argv.slice(2);
/** @type {import('../module/karst.js')} */
const { load } = await import(pathToFileURL(modulePath).href);
const karst = await load();
const toml = readFileSync(recipePath, 'utf8');
const headline = karst.parse(toml);
const withRotStream = karst.parse(toml, ['rng=rot.js', 'noise.order=columns']);

// Given rot.js's random numbers, the recipe must make the very levels that the peer makes.
const checkedSeeds = 300;
for (let seed = 1; seed <= checkedSeeds; ++seed) {
    const { metrics, entrance, exit, accepted } = withRotStream.generate(seed);
    const ours = { open: metrics.open, entrance, exit, distance: metrics.exit_distance, accepted };
    assert.deepEqual(ours, rotCave(seed), `seed ${seed}`);
}
console.log(`rot.js and karst agree on floor, stairs, distance and verdict for ${checkedSeeds} seeds.`);
if (option === '--check') process.exit(0);

/** @typedef {(first: number, seeds: number) => number} Job returns how many seeds it accepted */

/** @type {(make: (seed: number) => {accepted: boolean}) => Job} */
const oneByOne = (make) => (first, seeds) => {
    let accepted = 0;
    for (let seed = first; seed < first + seeds; ++seed) accepted += Number(make(seed).accepted);
    return accepted;
};

/** @type {(recipe: typeof headline) => Job} */
const swept = (recipe) => (first, seeds) => recipe.sweep(first, seeds).filter((verdict) => verdict === 0).length;

const contestants = [
    { name: 'rot.js', seeds: 200, job: oneByOne(rotCave) },
    { name: 'karst sweep()', seeds: 20000, job: swept(headline) },
    { name: 'karst generate()', seeds: 10000, job: oneByOne((seed) => headline.generate(seed)) },
    { name: 'karst sweep(), rng = "rot.js"', seeds: 5000, job: swept(withRotStream) },
].map((contestant) => ({ ...contestant, times: /** @type {number[]} */ ([]), accepted: 0 }));

// Taking turns spreads any drift of the machine over all, and the median drops the rounds that warm up.
const rounds = 9;
for (let round = 0; round < rounds; ++round)
    for (const contestant of contestants) {
        const start = process.cpuUsage();
        contestant.accepted += contestant.job(1 + round * contestant.seeds, contestant.seeds);
        const { user, system } = process.cpuUsage(start);
        contestant.times.push((user + system) / contestant.seeds);
    }

/** @param {number[]} times */
const median = (times) => [...times].sort((a, b) => a - b)[times.length >> 1];

console.log(`node ${process.version}, ${cpus()[0]?.model}; CPU time, the median of ${rounds} rounds\n`);
console.log(`${''.padEnd(30)}  us a level   speed  accepted`);
for (const { name, seeds, times, accepted } of contestants) {
    const time = median(times).toFixed(2);
    const speed = `${(median(contestants[0].times) / median(times)).toFixed(0)}x`;
    const share = `${((100 * accepted) / (rounds * seeds)).toFixed(1)}%`;
    console.log(name.padEnd(30) + time.padStart(12) + speed.padStart(8) + share.padStart(10));
}
