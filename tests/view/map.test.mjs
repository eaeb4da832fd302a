// The page of `karst view`, in the browser that KARST_BROWSER names.

import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { launch } from '../support/browser.mjs';
import { requireTool, sourcePath } from '../support/native.mjs';
import { folder, karst, view } from './viewer.mjs';

const browser = await launch(requireTool('playwright-core'));
after(() => browser.close());
const { address } = await view('a.world');
const [gem, temple] = [0x00ffff, 0xff00ff];

/** The test fails if the page throws, or asks another host for anything. */
async function open(t, url, viewport = { width: 1100, height: 640 }) {
    const page = await browser.newPage();
    await page.setViewportSize(viewport);
    const complaints = [];
    const own = new URL(url).origin;
    page.on('pageerror', (error) => complaints.push(error.message));
    page.on('request', (sent) => [own, 'null'].includes(new URL(sent.url()).origin) || complaints.push(sent.url()));
    t.after(async () => {
        await page.close();
        assert.deepEqual(complaints, []);
    });
    await page.goto(url);
    await loaded(page);
    return page;
}

/** The page's policy forbids the eval() of Playwright's own waiting. */
async function until(page, condition, argument) {
    for (const end = Date.now() + 60_000; !(await page.evaluate(condition, argument)); await page.waitForTimeout(30))
        assert.ok(Date.now() < end, `waited in vain for ${condition} with ${JSON.stringify(argument)}`);
}

const loaded = (page) =>
    until(page, () =>
        document.querySelector('#map img') && !document.querySelector('.piece:not(.leaflet-tile-loaded)'));

const says = (page, id, text) =>
    until(page, ([part, words]) => document.getElementById(part).textContent.includes(words), [id, text]);

/** Until marks of that colour are drawn, or are not. */
const marksShow = (page, colour, expected = true) =>
    until(page, ([wanted, shows]) => {
        const canvas = document.querySelector('#map canvas');
        const bytes = canvas?.getContext('2d').getImageData(0, 0, canvas.width, canvas.height).data;
        const pixels = new DataView(bytes?.buffer ?? new ArrayBuffer(0));
        for (let at = 0; at < pixels.byteLength; at += 4) if (pixels.getUint32(at) === wanted * 256 + 255) return shows;
        return !shows;
    }, [colour, expected]);

/** The colour of the terrain at places of the screen. */
const terrainAt = (page, places) =>
    page.evaluate((points) => points.map(([x, y]) => {
        const holds = (box) => x >= box.left && x < box.right && y >= box.top && y < box.bottom;
        const picture = [...document.querySelectorAll('.piece img')].find((img) => holds(img.getBoundingClientRect()));
        const box = picture.getBoundingClientRect();
        const pen = document.createElement('canvas').getContext('2d');
        pen.imageSmoothingEnabled = false;
        pen.drawImage(picture, box.left - x, box.top - y, box.width, box.height);
        return new DataView(pen.getImageData(0, 0, 1, 1).data.buffer).getUint32(0) >>> 8;
    }), places);

async function middleOfMap(page) {
    const { x, y, width, height } = await page.locator('#map').boundingBox();
    return [Math.round(x + width / 2), Math.round(y + height / 2)];
}

/** The cells round x,y, which is in the middle at 8 pixels a cell, must be those of `crop`. */
async function expectCells(page, [x, y], ...source) {
    const window = ['--at', `${x - 10},${y - 10}`, '--size', '20x20'];
    const crop = JSON.parse(karst('crop', ...source, ...window, '--format', 'json'));
    const colours = { '#': 0x23202b, '.': 0xe6dcc3, '~': 0x0000ff };
    const [left, top] = (await middleOfMap(page)).map((pixel) => pixel - 80);
    const places = Array.from({ length: 400 }, (_, i) => [left + 8 * (i % 20), top + 8 * Math.floor(i / 20)]);
    assert.deepEqual(await terrainAt(page, places), [...crop.rows.join('')].map((symbol) => colours[symbol]));
}

test('it opens on the whole world, with its landmarks named', async (t) => {
    const page = await open(t, address);
    assert.equal(await page.textContent('#facts'), '1,500 × 900, seed 3');
    await says(page, 'scale', '1:2');
    await says(page, 'map', 'temple');
    await marksShow(page, temple);
    await says(page, 'things', 'zoom in');
    await marksShow(page, gem, false);
    assert.deepEqual(await page.locator('#things li:visible label').allTextContents(), ['gem', 'temple']);
});

test('a link leads to its cells, and the pointer names them', async (t) => {
    const page = await open(t, `${address}#at=702,401&zoom=3`);
    await expectCells(page, [702, 401], 'a.world');
    await says(page, 'cell', '702,401 temple on floor');
    const [x, y] = await middleOfMap(page);
    await page.mouse.move(x - 16, y + 8);
    await says(page, 'cell', '700,402 water');
});

test('dragging, zooming and switching marks off go into the link', async (t) => {
    const page = await open(t, `${address}#at=702,401&zoom=2`);
    await marksShow(page, gem);
    await page.getByLabel('gem', { exact: true }).click();
    await marksShow(page, gem, false);
    await marksShow(page, temple);
    await page.mouse.move(300, 300);
    await page.mouse.down();
    await page.mouse.move(340, 300, { steps: 4 });
    await page.waitForTimeout(150); // or the map would glide on
    await page.mouse.move(340, 300);
    await page.mouse.up();
    await until(page, () => /^#at=6\d\d,401/.test(location.hash));
    await page.click('.leaflet-control-zoom-in');
    await until(page, () => location.hash.endsWith('&zoom=3&hide=gem'));
    const link = await page.evaluate(() => location.href);
    const again = await open(t, link);
    assert.equal(await again.evaluate(() => location.href), link);
    assert.equal(await again.getByLabel('gem', { exact: true }).isChecked(), false);
    await again.evaluate(() => (location.hash = 'at=nonsense&zoom=%'));
    await says(again, 'scale', '1:2');
});

test('on a phone all fits, and Nearest goes where `find` says', async (t) => {
    const name = '<img src=x onerror=alert(1)> and a very long name.world';
    writeFileSync(join(folder, name), readFileSync(join(folder, 'a.world')));
    const page = await open(t, (await view(name)).address, { width: 320, height: 568 });
    assert.equal(await page.textContent('#name'), name);
    await page.fill('#place', '90, 80');
    await page.click('#go button');
    await page.click('summary');
    const outside = await page.evaluate(() =>
        [...document.querySelectorAll('button, input, #legend, #cell, #scale')].filter((element) => {
            const { left, right, bottom } = element.getBoundingClientRect();
            return left < 0 || right > innerWidth || bottom > innerHeight;
        }).map((element) => element.outerHTML));
    assert.deepEqual(outside, []);
    assert.ok((await page.locator('#map').boundingBox()).height > 400);
    await page.getByLabel('Go to the nearest gem').click();
    const [place] = karst('find', 'a.world', 'gem', '--near', '90,80').split('\t');
    await says(page, 'cell', `${place} gem on floor`);
    assert.equal(await page.isVisible('#things'), false, 'the legend would cover it');
});

test('an endless recipe goes from samples of the whole down to its last cells', async (t) => {
    const source = ['r.toml', '--seed', '3', '--set', 'width=2097152', '--set', 'height=2097152'];
    const page = await open(t, (await view(...source)).address);
    await says(page, 'sampled', 'Each square is a sample');
    await marksShow(page, temple);
    await page.fill('#place', '2097140,2097140');
    await page.click('#go button');
    await says(page, 'scale', '8 px a cell');
    await loaded(page);
    await expectCells(page, [2097140, 2097140], ...source);
    assert.equal(await page.isVisible('#sampled'), false);
});

test('a large file opens on its overview, and reads no piece for it', async (t) => {
    karst('world', 'r.toml', '--size', '65536x1100', '-o', 'wide.world');
    const page = await open(t, (await view('wide.world')).address);
    await until(page, () => document.querySelector('#map img').naturalWidth === 1024);
    assert.equal(await page.locator('.piece').count(), 0);
    await marksShow(page, temple);
});

test('damage is shown where it lies, and the rest stays', async (t) => {
    const bytes = readFileSync(join(folder, 'a.world'));
    const index = bytes.length - 32 - 8 * (24 + 2);
    for (const record of [0, 24]) bytes[Number(bytes.readBigUInt64LE(index + 8 * record)) + 20] ^= 1;
    writeFileSync(join(folder, 'bad.world'), bytes);
    const page = await open(t, `${(await view('bad.world')).address}#at=10,10&zoom=0`);
    await says(page, 'damage', 'The file is damaged');
    await says(page, 'cell', 'tile 0 (256x256 cells at 0,0) is damaged');
    await page.getByLabel('Go to the nearest temple').click();
    await says(page, 'message', 'is damaged');
    await page.fill('#place', '702,401');
    await page.click('#go button');
    await says(page, 'cell', '702,401 temple');
    await loaded(page);
    await expectCells(page, [702, 401], 'a.world');
});

test('the files of earlier releases open, and a stopped server is named', async (t) => {
    for (const release of ['0.1', '0.2', '0.3']) {
        const old = await view(sourcePath(`tests/released/${release}/small.world`));
        const page = await open(t, `${old.address}#at=120,40&zoom=1`);
        await says(page, 'cell', '120,40 ');
        assert.doesNotMatch(await page.textContent('#notes'), /\w/);
        old.server.kill();
        await once(old.server, 'exit');
        await page.click('.leaflet-control-zoom-in');
        await says(page, 'message', 'karst view has stopped');
    }
});
