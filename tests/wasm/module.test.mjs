import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { copyFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { KarstError, load } from '../../build/wasm/package/karst.js';
import { nativeJson, nativeLevel, requireTool, sourcePath } from '../support/native.mjs';

const karst = await load();
const names = Object.keys(karst.builtins);

/** Without the fields that level JSON lacks. */
const asJson = (value) =>
    JSON.parse(JSON.stringify(value, (key, field) => (['kind', 'verb', 'floors'].includes(key) ? undefined : field)));

test('the stored hashes of all built-in recipes', () => {
    const lines = readFileSync(sourcePath('tests/data/hashes.txt'), 'utf8').split('\n');
    const entries = lines.map((line) => line.replace(/#.*/, '').trim().split(/\s+/)).filter(([name]) => name !== '');
    assert.deepEqual(new Set(entries.map(([name]) => name)), new Set(names));
    for (const [name, seed, hash] of entries) assert.equal(karst.builtin(name).generate(seed).hash, hash, name);
});

test('any floor of a run, and a sweep of runs', () => {
    const path = sourcePath('tests/data/floors.toml');
    const recipe = karst.parse(readFileSync(path, 'utf8'));
    assert.equal(recipe.floors, 3);
    const { floor, hash } = nativeLevel(path, 7, '--floor', '2');
    assert.deepEqual([recipe.generate(7, 2).floor, recipe.generate(7, 2).hash], [floor, hash]);
    assert.deepEqual(new Set(recipe.explain().solution.floors), new Set([2]));
    const { rejected } = nativeJson(['sweep', path, '--seeds', '1..100', '--json', '-']);
    assert.equal(recipe.sweep(1, 100).filter(Boolean).length, rejected);
    assert.throws(() => recipe.generate(7, 4), /no floor 4/);
});

test('every field of a level is that of karst gen, at sizes round the word boundaries', () => {
    for (const name of names)
        for (const width of name === 'mine' ? [127, 128, 129, 300] : [63, 64, 129, 300]) { // its pieces need 72
            const level = karst.builtin(name, [`width=${width}`]).generate(width);
            const native = nativeLevel(name, width, '--floor', '1', '--set', `width=${width}`);
            const { metrics, failures, cells, legend, tileKinds, itemKinds, floor, reasons, ...rest } = asJson(level);
            assert.deepEqual(legend, { tiles: tileKinds, items: itemKinds });
            assert.deepEqual([floor, reasons], [native.floor ?? 0, native.evidence.map(({ reason }) => reason)]);
            assert.equal(Object.values(cells).map((tile) => legend.tiles[tile].symbol).join(''), native.rows.join(''));
            for (const [key, value] of Object.entries(rest)) assert.deepEqual(value, native[key], `${name} ${key}`);
            for (const [key, value] of Object.entries(metrics)) assert.ok(Math.abs(value - native.metrics[key]) < 1e-6);
            const brief = ({ check, side, bound }) => [check, side, bound];
            assert.deepEqual(failures.map(brief), native.failures.map(brief));
        }
});

test('tiles, evidence and solutions are those of karst gen', () => {
    const path = sourcePath('docs/examples/wasted_key.toml');
    const recipe = karst.parse(readFileSync(path, 'utf8'), ['tile.water.symbol=≈~']);
    const native = nativeLevel(path, 1, '--set', 'tile.water.symbol=≈~');
    const level = recipe.generate(1);
    assert.deepEqual(level.rows, native.rows);
    assert.deepEqual(asJson(recipe.explain()), { evidence: native.evidence, solution: native.solution });
    assert.deepEqual(recipe.reasons(recipe.sweep(1, 1)[0]), ['soft_lock']);
    assert.equal(recipe.check(['<kD>', '≈≈~≈']).accepted, true);
    assert.equal(recipe.explain().solution.text, 'take key at 1,0; open gate at 2,0; leave at 3,0');
});

test('jumps, pits and ledges out of reach are those of karst gen', () => {
    const withoutLadders = 'step.6.use=border';
    const recipe = karst.builtin('cliffs', [withoutLadders, 'attempts=1']);
    const native = nativeLevel('cliffs', 2, '--set', withoutLadders, '--set', 'attempts=1');
    recipe.generate(2);
    const { solution, unreachedLedges, pits } = recipe.explain();
    assert.ok(pits.length > 0);
    assert.deepEqual([unreachedLedges, pits], [native.unreached_ledges, native.pits]);
    assert.deepEqual(solution.inAir.map(Number), native.solution.in_air);
});

test('pads lead somewhere, and evidence says why', () => {
    const recipe = karst.parse(readFileSync(sourcePath('tests/data/pads.toml'), 'utf8'));
    recipe.generate(1);
    assert.deepEqual(recipe.explain().solution.events.map(({ to }) => to), [undefined, [6, 0], undefined]);
    recipe.generate(1, 2);
    assert.equal(recipe.explain().evidence[0].why, 'no key exists, for gate at 4,0');
});

const withProperties = () => karst.parse(readFileSync(sourcePath('tests/data/properties.toml'), 'utf8'));

test('properties come by name', () => {
    const recipe = withProperties();
    const { cells, items, tileKinds, itemKinds } = recipe.generate(1);
    assert.deepEqual(tileKinds[cells[2]].properties, { walk: true, needs: 'key', spends: true });
    assert.equal(tileKinds[cells[3]].properties.way, 'right');
    assert.deepEqual(itemKinds[items[1].kind].properties, { blocks: true });
    assert.equal(recipe.explain().solution.events[1].verb, 'open');
});

test('reasons have no limit', () => {
    const recipe = withProperties();
    const verdicts = [...recipe.sweep(1, 2), ...recipe.sweep(3, 1)];
    assert.equal(new Set(verdicts).size, 1);
    assert.deepEqual(recipe.reasons(verdicts[0]), ['islands.min', 'count_key.min']);
    assert.deepEqual(recipe.generate(1).reasons, ['islands.min', 'count_key.min']);
    assert.throws(() => withProperties().reasons(verdicts[0]), /no sweep of this recipe/);
});

test('a chunk is that of karst crop', () => {
    const path = sourcePath('docs/examples/endless.toml');
    const chunks = karst.chunks(readFileSync(path, 'utf8'), 7, ['step.1.walls=0.46']);
    const words = ['--seed', '7', '--set', 'step.1.walls=0.46', '--at', '2000001,77', '--size', '150x90'];
    const native = nativeJson(['crop', path, ...words, '--format', 'json']);
    const chunk = chunks.make(2000001, 77, 150, 90);
    assert.ok(chunk.items.length > 0);
    for (const key of ['rows', 'items', 'hash']) assert.deepEqual(asJson(chunk[key]), native[key], key);
    assert.throws(() => chunks.make(2097152, 0, 1, 1), /does not lie within/);
    assert.throws(() => chunks.make(0.5, 0, 1, 1), KarstError);
    assert.throws(() => karst.chunks(karst.builtins.world, 1), /without within/);
    chunks.dispose();
    assert.throws(() => chunks.make(0, 0, 1, 1), /disposed/);
});

test('summed-area tables and the other random streams give the native levels', () => {
    const overrides = ['automaton.rule=R4 >= 41 or R2 <= 2', 'rng=python', 'rng=dotnet', 'movement=8-way'];
    for (const override of overrides) {
        const native = nativeLevel('cave', 5, '--set', override);
        assert.equal(karst.builtin('cave', [override]).generate(5).hash, native.hash, override);
    }
});

test('a seed is never rounded or wrapped', () => {
    const cave = karst.builtin('cave');
    for (const seed of ['9007199254740993', 2n ** 64n - 1n, '010', 0])
        assert.equal(cave.generate(seed).hash, nativeLevel('cave', seed).hash);
    for (const seed of [-1, -1n, 1.5, 2 ** 53, 2n ** 64n, 'abc', '', '0x10', NaN, undefined, null])
        assert.throws(() => cave.generate(seed), /is not a seed/);
    assert.throws(() => cave.sweep(2n ** 64n - 1n, 2), /past the last/);
    assert.throws(() => cave.stage(1, 2 ** 32), /attempt: expected/);
});

test('a pack gives its vetted levels, as text or as bytes, and no others', () => {
    const file = nativeJson(['sweep', 'dungeon', '--seeds', '4..6', '--pack', '-']);
    const text = JSON.stringify(file);
    const { hash } = nativeLevel('dungeon', 6, '--floor', '3');
    for (const given of [text, Buffer.from(`\ufeff${text}`), new TextEncoder().encode(text).buffer]) {
        const pack = karst.pack(given);
        assert.deepEqual([pack.count, pack.floors], [3, karst.builtin('dungeon').floors]);
        assert.equal(pack.level(2, 3).hash, hash);
        assert.throws(() => pack.level(3), /no index 3/);
        pack.dispose();
        assert.throws(() => pack.level(0), /disposed/);
    }
    assert.throws(() => karst.pack(text.replace(hash, '0'.repeat(16))).level(2, 3), KarstError);
    for (const bad of ['', '{}', text.slice(0, 100)]) assert.throws(() => karst.pack(bad), KarstError);
});

test('a text gives the seed of --seed-text', () => {
    const native = nativeJson(['gen', 'cave', '--seed-text', 'grüne Höhle', '--format', 'json']);
    assert.equal(karst.seedFromText('grüne Höhle'), BigInt(native.seed));
});

test('sweep, stage and check agree with generate', () => {
    const cave = karst.builtin('cave', ['attempts=1']);
    const verdicts = cave.sweep(1, 100);
    assert.ok(verdicts.includes(0) && verdicts.some((verdict) => verdict !== 0));
    verdicts.forEach((verdict, i) => {
        const level = cave.generate(i + 1);
        assert.deepEqual(cave.reasons(verdict), level.failures.map(({ check, side }) => `${check}.${side}`));
        assert.deepEqual(cave.stage(i + 1, 0), level);
        assert.deepEqual(cave.check(level.rows), { ...level, seed: '0' });
    });
    assert.deepEqual(cave.steps, ['noise', 'automaton', 'keep_largest', 'stairs']);
    assert.equal(cave.stage(1, 0, 3).entrance, null);
});

test('errors name the line, and leave the module whole however many there are', () => {
    assert.throws(() => karst.parse('[[step]]\nuse = "noise"\nwals = 1', [], 'mine.toml'), {
        name: 'KarstError',
        message: /^mine\.toml:3: noise\.wals: unknown key/,
    });
    for (let i = 0; i < 20000; ++i) assert.throws(() => karst.parse('width = = 1'), KarstError);
    assert.throws(() => karst.parse(`a = ${'['.repeat(100000)}`), KarstError);
    assert.throws(() => karst.parse('w\0i\0'), /NUL/);
    assert.equal(karst.builtin('cave').generate(7).hash, nativeLevel('cave', 7).hash);
});

test('a recipe as Windows saves it gives the same level', () => {
    const saved = `\ufeff${karst.builtins.cave.replaceAll('\n', '\r\n')}`;
    assert.equal(karst.parse(saved).generate(7).hash, karst.builtin('cave').generate(7).hash);
});

test('a level that makes the memory grow leaves other recipes working', () => {
    const small = karst.builtin('cave');
    const before = small.generate(1);
    const overrides = ['width=4096', 'height=3000', 'attempts=1'];
    const large = karst.builtin('cave', overrides);
    const words = overrides.flatMap((override) => ['--set', override]);
    assert.equal(large.generate(1).hash, nativeLevel('cave', 1, ...words).hash);
    large.dispose();
    large.dispose();
    assert.throws(() => large.generate(1), /disposed/);
    assert.deepEqual(small.generate(1), before);
});

test('the packed module installs, runs the example and has types', (t) => {
    const folder = mkdtempSync(join(tmpdir(), 'karst-'));
    t.after(() => rmSync(folder, { recursive: true }));
    const run = (...words) => execFileSync(words[0], words.slice(1), { cwd: folder, encoding: 'utf8' });
    writeFileSync(join(folder, 'package.json'), '{"type": "module"}');
    run('npm', 'install', '--offline', '--no-audit', '--no-fund', process.env.KARST_TARBALL);

    const notices = readFileSync(join(folder, 'node_modules/karst/NOTICES.txt'), 'utf8');
    for (const part of ['libtomlplusplus-dev', 'nlohmann-json3-dev', 'emscripten'])
        assert.ok(notices.includes(`= ${part} =`));

    copyFileSync(sourcePath('docs/examples/level.mjs'), join(folder, 'level.mjs'));
    const native = nativeLevel('rogue', 7);
    assert.equal(run('node', 'level.mjs', 'rogue', '7'), [native.hash, ...native.rows, ''].join('\n'));

    writeFileSync(
        join(folder, 'game.ts'),
        `import { load, type Level } from 'karst';
         const level: Level = (await load()).builtin('cave').generate(7n);
         export const x: number | undefined = level.entrance?.[0];
         // @ts-expect-error: a hash is text
         export const hash: number = level.hash;`,
    );
    const tsc = requireTool.resolve('typescript/bin/tsc');
    run('node', tsc, '--strict', '--noEmit', '--module', 'nodenext', '--target', 'es2022', 'game.ts');
});
