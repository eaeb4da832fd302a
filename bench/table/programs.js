// What all the measurements share.
import { spawnSync } from 'node:child_process';
import { URL, fileURLToPath } from 'node:url';

export const repetitions = 5;

/** @param {string} name of a file in bench/ */
export const pathOf = (name) => fileURLToPath(new URL(`../${name}`, import.meta.url));

/** @param {number[]} values */
export const median = (values) => [...values].sort((a, b) => a - b)[values.length >> 1];

/**
 * Throws if the program fails.
 * @param {string} program
 * @param {string[]} words
 */
export function run(program, words) {
    const { status, stdout, stderr, error } = spawnSync(program, words, { encoding: 'utf8', maxBuffer: 1 << 27 });
    const reported = () => /"error_message": "(.*)"/.exec(stdout ?? '')?.[1];
    if (status !== 0) throw new Error(`${program} failed: ${error?.message ?? reported() ?? stderr}`);
    return { stdout, stderr };
}

/** @type {(program: string, words: string[]) => string} */
export const outputOf = (program, words) => run(program, words).stdout;

/**
 * @param {string} karst
 * @returns {{isa: string, cpu: string, compiler: string}} the instruction set is the best that the CPU has
 */
export function describeMachine(karst) {
    const { machine, isa } = JSON.parse(outputOf(karst, ['bench', 'cave', '--time', '1ms', '--json', '-']));
    const cpu = `${machine.cores} cores of ${machine.cpu} (${isa})`;
    return { isa, cpu, compiler: machine.compiler.replace('GNU', 'g++') };
}
