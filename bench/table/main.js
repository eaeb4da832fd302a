// node main.js BUILD [DOCS | --commands]: prints the tables and draws the plot. Given the manual's folder, puts them
// there. With --commands it runs no peers. KARST_RELEASE names the program of release 0.2.
import { readFileSync, writeFileSync } from 'node:fs';
import process from 'node:process';
import { measureCommands } from './commands.js';
import { measure } from './measure.js';
import { costPlot } from './plot.js';
import { describeMachine } from './programs.js';
import { commandTable, countingTable, ratioTable, sizeTable } from './tables.js';
import { commandTargets, peerTargets } from './targets.js';

/** @import {TimedJob} from './commands.js' */

/**
 * @param {string} path a page that has the lines <!-- NAME --> and <!-- /NAME --> for each table
 * @param {Record<string, string>} tables by name
 */
function replaceTables(path, tables) {
    let page = readFileSync(path, 'utf8');
    for (const [name, table] of Object.entries(tables)) {
        const place = new RegExp(`<!-- ${name} -->.*<!-- /${name} -->`, 's');
        if (!place.test(page)) throw new Error(`${path} has no place marked <!-- ${name} -->`);
        page = page.replace(place, () => `<!-- ${name} -->\n${table}<!-- /${name} -->`);
    }
    writeFileSync(path, page);
}

/**
 * @param {string} build
 * @param {TimedJob[]} jobs
 * @param {string | undefined} docs
 */
function comparePeers(build, jobs, docs) {
    const run = measure(build);
    const tables = { ratios: ratioTable(run), sizes: sizeTable(run), counting: countingTable(run) };
    const plot = `${docs ?? `${build}/bench`}/performance.svg`;
    process.stdout.write(['', tables.ratios, 'The headline job at each size:\n', tables.sizes, 'One automaton step:\n',
        tables.counting, 'Targets:\n', peerTargets(run)].join('\n'));
    writeFileSync(plot, costPlot(run));
    if (docs) replaceTables(`${docs}/performance.md`, { ...tables, commands: commandTable(jobs) });
    process.stderr.write(`drew ${plot}\n`);
}

const [build, docs] = process.argv.slice(2);
const commands = measureCommands(build, process.env.KARST_RELEASE);
process.stdout.write(`One thread, on ${describeMachine(`${build}/karst`).cpu}.\n\n${commandTargets(commands)}`);
if (docs !== '--commands') comparePeers(build, commands.jobs, docs);
