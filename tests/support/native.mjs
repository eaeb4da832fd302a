// `tools/dev wasm test` builds what these tests use, and runs them.

import { spawnSync } from 'node:child_process';
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';

/** A file of the source tree. */
export const sourcePath = (relative) => fileURLToPath(new URL(`../../${relative}`, import.meta.url));

export const requireTool = createRequire(sourcePath('tools/wasm/package.json'));

/** What the native program prints as JSON. It may reject the level. */
export function nativeJson(words, input = '') {
    const options = { input, encoding: 'utf8', maxBuffer: Infinity };
    const { status, stdout, stderr } = spawnSync(sourcePath('build/karst'), words, options);
    if (status !== 0 && status !== 1) throw new Error(stderr);
    return JSON.parse(stdout);
}

export const nativeLevel = (recipe, seed, ...words) =>
    nativeJson(['gen', recipe, '--seed', String(seed), '--format', 'json', ...words]);
