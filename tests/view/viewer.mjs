// Runs `karst view` in a folder of its own. `tools/dev pages` runs the tests that use this.

import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { after } from 'node:test';

export const folder = mkdtempSync(join(tmpdir(), 'karst-view-'));
/** @type {import('node:child_process').ChildProcess[]} */
const servers = [];
after(() => {
    for (const server of servers) server.kill();
    rmSync(folder, { recursive: true });
});

/** @param {string[]} words */
export const run = (...words) => spawnSync(process.env.KARST, words, { cwd: folder, encoding: 'utf8' });

/** What a command prints, which must succeed. @param {string[]} words */
export function karst(...words) {
    const { status, stdout, stderr } = run(...words);
    assert.equal(status, 0, stderr);
    return stdout;
}

/** @param {string[]} words @returns {Promise<{address: string, server: import('node:child_process').ChildProcess}>} */
export async function view(...words) {
    const options = { cwd: folder, stdio: ['ignore', 'pipe', 'inherit'] };
    const server = spawn(process.env.KARST, ['view', ...words, '--port', '0'], options);
    servers.push(server);
    const lines = createInterface(server.stdout);
    const [line] = await Promise.race([once(lines, 'line'), once(lines, 'close')]);
    return { address: /http:\/\/127\.0\.0\.1:\d+\//.exec(line)[0], server };
}

writeFileSync(
    join(folder, 'r.toml'),
    `width = 1500
height = 900
tile.water = { symbol = "~", colour = "#0000ff", walk = false }
item.gem = { symbol = "*", colour = "#00ffff" }
item.temple = { symbol = "T", colour = "#ff00ff" }
step = [{ use = "noise", walls = 0.47 }, { use = "automaton", times = 4 },
        { use = "stamp", at = [700, 400], rows = ["~~~~~", "~.T.~", "~...~"] },
        { use = "items", name = "gem", density = 0.01 }]`,
);
karst('world', 'r.toml', '--seed', '3', '--tile', '256', '-o', 'a.world');
