// Opens karst's pages in a headless browser. KARST and KARST_BROWSER name the two programs.

import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import playwright from 'playwright-core';
import { launch } from '../../support/browser.mjs';

const folder = mkdtempSync(join(tmpdir(), 'karst-pages-'));
const browser = await launch(playwright);
after(async () => {
    await browser.close();
    rmSync(folder, { recursive: true });
});

/**
 * Runs karst with --html and opens the page. `complaints` gathers errors and requests for other files.
 * @param {string[]} words
 */
async function open(words, status = 0, piped = '') {
    const options = { cwd: folder, encoding: 'utf8', input: piped && readFileSync(join(folder, piped)) };
    const made = spawnSync(process.env.KARST, [...words, '--html', 'page.html'], options);
    assert.equal(made.status, status, made.stderr);
    const url = pathToFileURL(join(folder, 'page.html')).href;
    const page = await browser.newPage();
    const complaints = [];
    page.on('console', (message) => complaints.push(message.text()));
    page.on('request', (request) => request.url() === url || request.url().startsWith('data:') || complaints.push(request.url()));
    await page.goto(url);
    return { page, complaints };
}

/** Runs in the page. @returns {string[]} */
function layoutFaults() {
    const faults = [];
    const root = document.documentElement;
    if (root.scrollWidth > root.clientWidth) faults.push('the page scrolls sideways');
    for (const picture of document.querySelectorAll('.level, .plot'))
        if (picture.getBoundingClientRect().width < 200) faults.push(`tiny: ${picture.outerHTML.slice(0, 80)}`);
    for (const heading of document.querySelectorAll('th'))
        if (getComputedStyle(heading).overflowWrap !== 'normal') faults.push(`${heading.textContent} may break in a word`);
    for (const plot of document.querySelectorAll('.plot')) {
        const card = plot.closest('.card').getBoundingClientRect();
        const shown = [...plot.querySelectorAll('text')].filter((text) => getComputedStyle(text).display !== 'none');
        const labels = shown.map((text) => [text.textContent, text.getBoundingClientRect()]);
        for (const [i, [text, a]] of labels.entries()) {
            if (a.left < card.left || a.right > card.right) faults.push(`${text} leaves its card`);
            for (const [other, b] of labels.slice(0, i))
                if (a.left < b.right && b.left < a.right && a.top + 2 < b.bottom && b.top + 2 < a.bottom)
                    faults.push(`${text} covers ${other}`);
        }
    }
    return faults;
}

/** Runs in the page: the first level's pixels, a letter a colour in order of appearance. @returns {Promise<string[]>} */
async function firstPicture() {
    const image = new Image();
    image.src = document.querySelector('.level image').getAttribute('href');
    await image.decode();
    const context = new OffscreenCanvas(image.width, image.height).getContext('2d');
    context.drawImage(image, 0, 0);
    const pixels = [...new Uint32Array(context.getImageData(0, 0, image.width, image.height).data.buffer)];
    const colours = [...new Set(pixels)];
    return pixels.map((pixel) => 'abcdefgh'[colours.indexOf(pixel)]).join('').match(new RegExp(`.{${image.width}}`, 'g'));
}

const pages = {
    cave: ['sweep', 'cave', '--seeds', '1..2000'],
    roguelike: ['sweep', 'roguelike', '--seeds', '1..300'],
    'large levels': ['sweep', 'cave', '--set', 'width=900', '--set', 'height=900', '--set', 'attempts=1', '--seeds', '1..6'],
    'long seeds': ['sweep', 'cave', '--seeds', '18446744073709551600..18446744073709551615'],
    floors: ['sweep', 'cave', '--set', 'floors=12', '--seeds', '1..20'],
    dungeon: ['sweep', 'dungeon', '--seeds', '1..60'],
    'long values': ['tune', 'cave', '--vary', 'noise.walls=0.36..0.55:0.01', '--vary', 'movement=4-way,8-way-no-cutting',
        '--seeds', '1..30'],
    curve: ['tune', 'cave', '--vary', 'noise.walls=0.40..0.55:0.01', '--seeds', '1..200'],
    'heat map': ['tune', 'cave', '--vary', 'noise.walls=0.42..0.52', '--vary', 'automaton.times=1..6', '--seeds', '1..50'],
};

for (const [name, words] of Object.entries(pages))
    test(`${name}: works offline and fits a desktop, a tablet and a phone`, async () => {
        const { page, complaints } = await open(words);
        assert.ok((await page.locator('.level').count()) >= 4 && (await page.locator('.plot').count()) >= 5);
        for (const width of [1280, 768, 360]) {
            await page.setViewportSize({ width, height: 800 });
            assert.deepEqual(await page.evaluate(layoutFaults), [], `at ${width} pixels`);
        }
        assert.deepEqual(complaints, []);
    });

test('rejected seeds and maps come first, by name and picture', async () => {
    const { page } = await open(['sweep', 'cave', '--set', 'attempts=8', '--seeds', '1..200', '--rejects', 'bad.csv']);
    const rows = readFileSync(join(folder, 'bad.csv'), 'utf8').split('\n').map((row) => row.split(','));
    const names = rows.filter(([, attempt]) => attempt === '7').map(([seed]) => `seed ${seed}, attempt 7`);
    assert.ok(names.length > 8);
    assert.deepEqual(await page.locator('#rejected .name span:first-child').allTextContents(), names);
    assert.equal(await page.locator('section').nth(1).locator('.level').count(), names.length);

    writeFileSync(join(folder, 'maps.txt'), '...\n\n'.repeat(13) + '..#.\n\n'.repeat(7));
    assert.equal(await (await open(['check', 'maps.txt'], 1)).page.locator('#rejected .level').count(), 7);
});

test('the headline is not green when something is missing or worse', async () => {
    writeFileSync(join(folder, 'good.txt'), '...\n');
    writeFileSync(join(folder, 'torn.txt'), '...\n.\n');
    for (const [words, status, headline] of [
        [['check', 'good.txt', 'torn.txt'], 2, /^Incomplete: torn.txt could not be read/],
        [['sweep', 'bsp', '--seeds', '1..10', '--shard', '0/2'], 0, /^Incomplete: 5 seeds missing: 6..10/],
        [['tune', 'cave', '--vary', 'noise.walls=0.43,0.44', '--seeds', '1..200'], 0, /fewer than with the recipe/],
    ]) {
        const heading = (await open(words, status)).page.locator('h2').first();
        assert.match(await heading.textContent(), headline);
        assert.equal(await heading.locator('.good').count(), 0);
    }
});

test('a thin region keeps its colour in a large map, and a value differs from the bound that it breaks', async () => {
    const row = (cell) => `${cell.repeat(700)}\n`;
    writeFileSync(join(folder, 'thin.txt'), row('#') + row('.') + row('#').repeat(2) + row('.') + row('#') + row('.').repeat(3));
    const { page } = await open(['check', 'thin.txt', '--set', 'check.open.max=0.55555'], 1);
    assert.deepEqual((await page.evaluate(firstPicture)).map((pixels) => pixels[100]), ['a', 'b', 'c']);
    assert.match(await page.locator('.findings').first().textContent(), /open 0.555556 > 0.55555/);
});

test('regions get a colour each, and walled-up pockets another', async () => {
    writeFileSync(join(folder, 'map.toml'), `step = [
        { use = "map", rows = ["#########", "#....#.##", "######.#.", "#..######"] },
        { use = "fill_small", below = 2 }]`);
    const { page } = await open(['sweep', 'map.toml', '--seeds', '1']);
    assert.deepEqual(await page.evaluate(firstPicture), ['aaaaaaaaa', 'abbbbacaa', 'aaaaaacad', 'aeeaaaaaa']);
});

test('a name that looks like markup stays text, and one click selects a command that works', async () => {
    const name = `<img src=x> --'&amp;"$HOME.toml`;
    const recipe = spawnSync(process.env.KARST, ['recipes', 'cave']).stdout;
    writeFileSync(join(folder, name), recipe);
    const { page, complaints } = await open(['sweep', name, '--seeds', '1..20']);
    assert.equal(await page.locator('img').count(), 0);
    await page.locator('#typical .command').first().click();
    const command = await page.evaluate(() => getSelection().toString().trim());
    const level = spawnSync('sh', ['-c', command.replace(/^karst/, '"$KARST"')], { cwd: folder, encoding: 'utf8' });
    assert.equal(level.status, 0, level.stderr);
    assert.equal(level.stdout.trim().split('\n').length, 45);
    assert.deepEqual(complaints, []);
});

test('a recipe from a pipe can be saved, and its commands then work', async () => {
    writeFileSync(join(folder, 'input.toml'), spawnSync(process.env.KARST, ['recipes', 'cave']).stdout);
    const { page } = await open(['sweep', '-', '--seeds', '1..20', '--set', 'height=30'], 0, 'input.toml');
    const link = page.locator('a[download]');
    const bytes = Buffer.from((await link.getAttribute('href')).split(',')[1], 'base64');
    writeFileSync(join(folder, await link.getAttribute('download')), bytes);
    const command = await page.locator('#typical .command').first().textContent();
    const level = spawnSync('sh', ['-c', command.replace(/^karst/, '"$KARST"')], { cwd: folder, encoding: 'utf8' });
    assert.equal(level.stdout.trim().split('\n').length, 30, level.stderr);
});
