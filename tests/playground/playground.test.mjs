import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { after, before, test } from 'node:test';
import { launch } from '../support/browser.mjs';
import { nativeJson, nativeLevel, requireTool, sourcePath } from '../support/native.mjs';

const cave = readFileSync(sourcePath('tools/recipes/cave.toml'), 'utf8');
let server, browser, address;

before(async () => {
    server = spawn(sourcePath('tools/dev'), ['playground', '0'], { stdio: ['ignore', 'pipe', 'ignore'] });
    const [line] = await once(createInterface(server.stdout), 'line');
    [address] = /http:\/\/127\.0\.0\.1:\d+\//.exec(line);
    browser = await launch(requireTool('playwright-core'));
});

after(async () => {
    server.kill();
    await browser?.close();
});

/** Runs a test on a fresh page, which must report no error and ask nothing of any other host. */
function pageTest(name, body, { fragment = '', viewport = { width: 1280, height: 900 } } = {}) {
    test(name, async () => {
        const page = await browser.newPage({ viewport });
        const problems = [];
        page.on('pageerror', (error) => problems.push(error.message));
        page.on('console', (message) => message.type() === 'error' && problems.push(message.text()));
        page.on('request', (request) => request.url().startsWith(address) || problems.push(request.url()));
        const shows = (selector, text) => page.locator(selector).filter({ hasText: text }).waitFor();
        try {
            await page.goto(address + fragment);
            await shows('#verdict', /^Seed/);
            await body(page, shows);
            assert.deepEqual(problems, []);
        } finally {
            await page.close();
        }
    });
}

/** Replaces the recipe in one edit. In Firefox, page.fill() types key by key, which takes many seconds. */
const pasteRecipe = (page, recipe) =>
    page.$eval(
        '#recipe',
        (editor, text) => {
            editor.focus();
            editor.select();
            editor.ownerDocument.execCommand('insertText', false, text);
        },
        recipe,
    );

/** How many pixels of the picture have this red, green and blue. */
const pixelsOf = (page, wanted) =>
    page.$eval(
        '#picture',
        (canvas, colour) => {
            const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
            return data.filter((_, i) => i % 4 === 0 && colour.every((part, k) => data[i + k] === part)).length;
        },
        wanted,
    );

pageTest('from the side, pits and ledges out of reach are tinted as the jump changes', async (page, shows) => {
    const rows = ['.........', '.......#.', '.........', '.........', '.........', '<.....>..', '##..#####',
        '##..#####', '##..#####', '#########'];
    const steps = `step = [{ use = "map", rows = ${JSON.stringify(rows)} }]`;
    const withJump = (jump) => pasteRecipe(page, `movement = "side"\nplayer.jump = ${jump}\n${steps}`);
    const hasTint = async (colour) => (await pixelsOf(page, colour)) > 50;
    const tints = async () => [await hasTint([0xff, 0x7a, 0x8a]), await hasTint([0x9b, 0x8c, 0xf0])];
    await withJump(2);
    await shows('.legend', /pit with no way on/);
    assert.deepEqual(await tints(), [true, true]);
    await withJump(3);
    await shows('#verdict', /accepted/);
    assert.deepEqual(await tints(), [false, true]);
    await withJump(5);
    await page.locator('.legend').filter({ hasNotText: /ledge out of reach/ }).waitFor();
    assert.deepEqual(await tints(), [false, false]);
});

pageTest('a soft-lock is told and drawn, and the solution on request', async (page, shows) => {
    const count = (...colour) => pixelsOf(page, colour);
    await pasteRecipe(page, readFileSync(sourcePath('docs/examples/wasted_key.toml'), 'utf8'));
    await shows('#failures', /take key at .*; open gate at .*; stuck/);
    await shows('.legend', /gate/);
    assert.ok((await count(0xff, 0x2d, 0x78)) > 100);
    assert.equal(await count(0x16, 0x68, 0xdc), 0);
    await page.check('#show-solution');
    await shows('#solution', /leave at/);
    assert.ok((await count(0x16, 0x68, 0xdc)) > 100);
});

pageTest('any floor of a run is shown and shared, and a sweep leads to the floor that fails', async (page, shows) => {
    const path = sourcePath('tests/data/floors.toml');
    assert.ok(await page.isHidden('#floor'));
    await pasteRecipe(page, readFileSync(path, 'utf8'));
    await shows('#floor-name', '1 of 3');
    await page.fill('#floor', '3');
    await shows('#metrics', nativeLevel(path, 1, '--floor', '3').hash);
    await page.waitForURL(/floor=3/);
    await page.reload();
    await shows('#verdict', /^Seed 1, floor 3/);
    await page.fill('#sweep-count', '200');
    await page.click('#sweep-run');
    await shows('#sweep-summary', /^200 seeds/);
    await page.locator('#rejects button').nth(1).click();
    await shows('#verdict', /floor \d, attempt 1: rejected/);
});

/** The floor of the picture, as rows of `.` and `#`, from the colour at each cell's corner. */
const drawnRows = (page, width) =>
    page.$eval(
        '#picture',
        (canvas, cells) => {
            const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
            const scale = canvas.width / cells;
            const cellAt = (at) => (data[at] + data[at + 1] + data[at + 2] < 120 ? '#' : '.');
            return Array.from({ length: canvas.height / scale }, (_, y) =>
                Array.from({ length: cells }, (_, x) => cellAt(4 * scale * (y * canvas.width + x))).join(''),
            );
        },
        width,
    );

pageTest('picks recipes, steps through seeds, and draws the level of karst gen', async (page, shows) => {
    assert.deepEqual(await drawnRows(page, 80), nativeLevel('cave', 1).rows);
    await page.selectOption('#builtin', 'rogue');
    await shows('#metrics', nativeLevel('rogue', 1).hash);
    await page.fill('#seed', '9007199254740992');
    await page.click('#next-seed');
    await shows('#metrics', nativeLevel('rogue', '9007199254740993').hash);
    await page.click('#previous-seed');
    await shows('#verdict', 'Seed 9007199254740992');
    await page.fill('#seed', '-1');
    await shows('#verdict', 'is not a seed');
});

pageTest('follows typing, and shows an error at its line, as text', async (page, shows) => {
    await pasteRecipe(page, cave.replace('walls = 0.45', 'walls = 0.47'));
    await shows('#metrics', nativeLevel('cave', 1, '--set', 'noise.walls=0.47').hash);
    assert.equal(await page.inputValue('#builtin'), 'my cave');

    await pasteRecipe(page, cave.replace('use = "automaton"', 'use = "<b>x</b>"'));
    await shows('#error', '<b>x</b>');
    assert.equal(await page.textContent('.faulty'), 'use = "<b>x</b>"');
    const [line, note] = [await page.locator('.faulty').boundingBox(), await page.locator('#error').boundingBox()];
    assert.ok(Math.abs(note.y - (line.y + line.height)) < 8);

    await pasteRecipe(page, cave);
    await shows('#metrics', nativeLevel('cave', 1).hash);
    assert.ok(await page.isHidden('#error'));
});

pageTest("no line crosses a pad's jump, and a failure says what is missing", async (page, shows) => {
    await pasteRecipe(page, readFileSync(sourcePath('tests/data/pads.toml'), 'utf8'));
    await page.check('#show-solution');
    await shows('#solution', 'enter pad at 2,0 to 6,0');
    const isOnLine = await page.$eval('#picture', (canvas) => {
        const side = canvas.height;
        const pixelAt = (x) => canvas.getContext('2d').getImageData((x + 0.5) * side, side / 2, 1, 1).data;
        return [2, 4, 7].map((x) => String(pixelAt(x)) === '22,104,220,255');
    });
    assert.deepEqual(isOnLine, [true, false, true]);
    await page.fill('#floor', '2');
    await shows('#failures', 'no key exists');
});

pageTest('each key typed over a sample redraws the level', async (page, shows) => {
    const ruins = readFileSync(sourcePath('tools/recipes/ruins.toml'), 'utf8');
    const hashes = new Set();
    const showsLevelOf = async (toml) => {
        assert.equal(await page.inputValue('#recipe'), toml);
        const { hash } = nativeJson(['gen', '-', '--seed', '1', '--format', 'json'], toml);
        await shows('#metrics', hash);
        hashes.add(hash);
    };
    await page.selectOption('#builtin', 'ruins');
    await showsLevelOf(ruins);
    await shows('.legend', /water/);

    const cell = ruins.indexOf('#.......+') + 3;
    const drawn = (cells) => ruins.slice(0, cell) + cells + ruins.slice(cell + cells.length);
    await page.focus('#recipe');
    await putCaret(page, cell);
    for (const typed of ['~', '~#', '~#%']) {
        await page.keyboard.type(typed.at(-1));
        await showsLevelOf(drawn(typed));
    }
    assert.equal(hashes.size, 4);

    await page.keyboard.press('Backspace');
    await shows('#error', 'row 4 has 21 cells');
    await page.keyboard.type('+');
    await showsLevelOf(drawn('~#+'));

    await putCaret(page, ruins.indexOf('attempts = ') + 'attempts = '.length);
    await page.keyboard.type('1');
    await showsLevelOf(drawn('~#+').replace('attempts = ', 'attempts = 1'));
});

pageTest('a recipe that is too large or too slow does not hold up the next', async (page, shows) => {
    const sized = (side) => cave.replace('width = 80', `width = ${side}`).replace('height = 45', `height = ${side}`);
    await pasteRecipe(page, sized(30000));
    await shows('#verdict', "playground's limit");
    await pasteRecipe(page, `${sized(2048).replace('attempts = 50', 'attempts = 10000')}dead_ends = { max = 0 }`);
    await shows('#verdict', 'Generating');
    await pasteRecipe(page, cave);
    await shows('#metrics', nativeLevel('cave', 1).hash);
});

pageTest('steps through the stages', async (page, shows) => {
    await page.fill('#stage', '1');
    await shows('#stage-name', '1. noise');
    const noise = ['gen', '-', '--attempt', String(nativeLevel('cave', 1).attempt), '--format', 'json'];
    assert.deepEqual(await drawnRows(page, 80), nativeJson(noise, '[[step]]\nuse = "noise"\nwalls = 0.45').rows);
    await page.fill('#stage', '3');
    await shows('#stage-name', '3. keep_largest');
    await page.fill('#stage', '5');
    await shows('#stage-name', 'finished');
});

pageTest('sweeps as karst sweep does, and says why a seed is rejected', async (page, shows) => {
    await page.fill('#sweep-count', '900');
    await page.check('#sweep-first');
    await page.click('#sweep-run');
    const { rejected } = nativeJson(['sweep', 'cave', '--set', 'attempts=1', '--seeds', '1..900', '--json', '-']);
    await shows('#sweep-summary', new RegExp(`^900 seeds .*: ${rejected} \\(`));

    const button = page.locator('[id="reason-open.max"] button').nth(1);
    const native = nativeLevel('cave', await button.textContent(), '--attempt', '0');
    await button.click();
    await shows('#verdict', `Seed ${native.seed}, attempt 0: rejected`);
    await shows('#failures', `open is ${Number(native.metrics.open.toFixed(4))}, above the maximum of 0.6`);
    await shows('#metrics', native.hash);
});

pageTest('a sweep names any reason, and a one-way tile has its arrow', async (page, shows) => {
    await pasteRecipe(page, readFileSync(sourcePath('tests/data/properties.toml'), 'utf8'));
    await shows('#failures', 'count_key is 1');
    const coloursOfLedge = await page.$eval('#picture', (canvas) => {
        const side = canvas.height;
        return new Set(new Uint32Array(canvas.getContext('2d').getImageData(3 * side, 0, side, side).data.buffer)).size;
    });
    assert.ok(coloursOfLedge > 1);
    await page.fill('#sweep-count', '5');
    await page.click('#sweep-run');
    await shows('[id="reason-count_key.min"]', 'count_key.min: 5 (100%)');
});

pageTest('stays usable during a long sweep, which can be stopped', async (page, shows) => {
    await page.fill('#sweep-count', '1000000000');
    await page.click('#sweep-run');
    await shows('#sweep-summary', 'seeds in');
    await page.click('#next-seed');
    await shows('#verdict', 'Seed 2');
    await page.getByRole('button', { name: 'Stop' }).click();
    await shows('#sweep-run', 'Sweep');
});

pageTest('an edited recipe survives a reload at once, and the picking of another', async (page, shows) => {
    const edited = cave.replace('walls = 0.45', 'walls = 0.47');
    const { hash } = nativeLevel('cave', 1, '--set', 'noise.walls=0.47');
    await pasteRecipe(page, edited);
    await page.reload();
    await shows('#metrics', hash);
    for (const restore of [() => page.goBack(), () => page.selectOption('#builtin', 'my cave')]) {
        await page.selectOption('#builtin', 'rogue');
        await shows('#metrics', nativeLevel('rogue', 1).hash);
        await restore();
        await shows('#metrics', hash);
        assert.equal(await page.inputValue('#recipe'), edited);
    }
});

const editedNames = (page) => page.locator('optgroup[label=Edited] option').allTextContents();

pageTest('every edited recipe stays in the list until it is deleted', async (page, shows) => {
    const ruins = readFileSync(sourcePath('tools/recipes/ruins.toml'), 'utf8');
    const pick = async (name, text) => {
        await page.selectOption('#builtin', name);
        assert.equal(await page.inputValue('#recipe'), text);
    };
    await pasteRecipe(page, `${cave}# one`);
    await pasteRecipe(page, `${cave}# one more`);
    await pick('ruins', ruins);
    await pasteRecipe(page, `${ruins}# two`);
    await page.evaluate('history.back()');
    await page.waitForFunction(() => document.getElementById('builtin').value === 'my cave');
    await pick('cave', cave);
    await pasteRecipe(page, `${cave}# three`);
    await pasteRecipe(page, 'step = [{ use = "noise" }]');
    await page.selectOption('#builtin', 'rogue');
    await page.reload();
    await shows('#metrics', nativeLevel('rogue', 1).hash);
    assert.deepEqual(await editedNames(page), ['my cave', 'my ruins', 'my cave 2', 'my recipe']);
    assert.ok(await page.isHidden('#delete'));
    await pick('my cave', `${cave}# one more`);
    await pick('my cave 2', `${cave}# three`);
    await pick('my ruins', `${ruins}# two`);
    await page.click('#delete');
    await page.reload();
    await shows('#metrics', nativeLevel('cave', 1).hash);
    assert.deepEqual(await editedNames(page), ['my cave', 'my cave 2', 'my recipe']);
});

const putCaret = (page, at) => page.$eval('#recipe', (input, place) => input.setSelectionRange(place, place), at);

const stamps = `width = 12
height = 8
tile.water.symbol = "~"

[[step]]
use = "stamp" # rows = ["a", "b"]
at = [1, 1]
on = ["floor", "water", "wall"]
fragments = [["...", "..."],
             ["....",
              ".##.",
              "...."]]
`;

pageTest("a drawing's error marks its row, and covers none", async (page, shows) => {
    const marks = async (from, to, cause) => {
        await pasteRecipe(page, stamps.replace(from, to));
        await shows('#error', cause);
        assert.ok((await page.textContent('.faulty')).includes(to));
        const [last, note] = [page.locator('#lines div').nth(11), page.locator('#error')];
        const [row, box] = [await last.boundingBox(), await note.boundingBox()];
        assert.ok(box.y >= row.y + row.height - 1);
    };
    await marks('".##."', '".#."', /^Line 11: .*row 2 has 3 cells/);
    await marks('".##."', '".#@."', /^Line 11: .*row 2, column 3/);
    await marks('["....",', '[".....",', /^Line 10: .*row 1 has 5/);
    await pasteRecipe(page, stamps.replace('"stamp"', 'stamp'));
    await shows('#error', /^Line 6: not valid TOML: .*text needs quotes/);
});

pageTest('a cell in a list of rows is typed over, with an input method too', async (page, shows) => {
    const holds = async (from, to) => assert.equal(await page.inputValue('#recipe'), stamps.replace(from, to));
    await pasteRecipe(page, stamps);
    await putCaret(page, stamps.indexOf('##.'));
    await page.keyboard.type('~');
    await holds('.##.', '.~#.');
    if (/firefox/.test(process.env.KARST_BROWSER)) {
        // Its driver has no input method, so this sends the events of one.
        await page.$eval('#recipe', (input) => {
            input.dispatchEvent(new CompositionEvent('compositionstart'));
            input.setRangeText('%', input.selectionStart, input.selectionEnd, 'end');
            input.dispatchEvent(new InputEvent('input', { isComposing: true }));
            input.dispatchEvent(new CompositionEvent('compositionend'));
        });
    } else {
        const session = await page.context().newCDPSession(page);
        await session.send('Input.imeSetComposition', { text: '%', selectionStart: 1, selectionEnd: 1 });
        await session.send('Input.insertText', { text: '%' });
    }
    await holds('.##.', '.~%.');
    await shows('#metrics', nativeJson(['gen', '-', '--format', 'json'], stamps.replace('.##.', '.~%.')).hash);
    await pasteRecipe(page, stamps.replace(', "wall"', ''));
    await putCaret(page, stamps.indexOf('floor'));
    await page.keyboard.type('x');
    await holds('"floor", "water", "wall"', '"xfloor", "water"');
});

for (const viewport of [{ width: 1280, height: 720 }, { width: 360, height: 640 }])
    pageTest(`a clicked seed is in sight at ${viewport.width} pixels`, async (page, shows) => {
        await page.fill('#sweep-count', '200');
        await page.check('#sweep-first');
        await page.click('#sweep-run');
        await page.locator('#rejects button').last().click();
        await shows('#verdict', 'rejected');
        const picture = await page.locator('#picture').boundingBox();
        const verdict = await page.locator('#verdict').boundingBox();
        assert.ok(picture.y > -1 && picture.y + picture.height <= verdict.y);
        assert.ok(verdict.y + verdict.height <= viewport.height);
    }, { viewport });

pageTest('a focused slider follows Back, and a stage that the floor skips is marked', async (page, shows) => {
    await pasteRecipe(page, 'floors = 2\nstep = [{ use = "noise" }, { use = "automaton", floors = 2 }]');
    await page.fill('#stage', '2');
    await shows('#stage-name', '2. automaton (skipped)');
    await page.fill('#floor', '2');
    await shows('#stage-name', /^2\. automaton$/);
    await page.selectOption('#builtin', 'cave');
    await shows('#stage-name', 'finished');
    await page.focus('#stage');
    await page.evaluate('history.back()');
    await shows('#stage-name', '2. automaton');
    assert.deepEqual([await page.inputValue('#stage'), await page.inputValue('#floor')], ['2', '2']);
});

const crateAndBars = `tile.plate = { symbol = "_", holds = "red" }
tile.bars = { symbol = "R", open_if = "red", colour = "#ffcccc" }
item.crate = { symbol = "C", pushes = true, colour = "#aa5500" }
step = [{ use = "map", rows = ["<C._#", "##.##", "##.R>"] }]`;

pageTest('a play is stepped through, with crates and bars where they then are', async (page, shows) => {
    const colourAt = (x, y) =>
        page.$eval('#picture', (canvas, cell) => {
            const [left, top] = cell.map((at) => ((at + 0.5) * canvas.width) / 5);
            return [...canvas.getContext('2d').getImageData(left, top, 1, 1).data.slice(0, 3)].join();
        }, [x, y]);
    const [crate, shut, player, line] = ['170,85,0', '35,32,43', '255,255,255', '22,104,220'];
    await pasteRecipe(page, crateAndBars);
    await shows('#verdict', 'accepted');
    await page.check('#show-solution');
    await page.fill('#stage', '1');
    await shows('#stage-name', '1. map');
    assert.equal(await colourAt(2, 1), line, 'the last stage has the solution');
    await page.fill('#play', '1');
    await shows('#play-name', 'Step 1 of 6, push crate');
    assert.deepEqual([await colourAt(1, 0), await colourAt(2, 0), await colourAt(3, 2)], [player, crate, shut]);
    await page.click('#next-step');
    const open = '255,204,204';
    assert.deepEqual([await colourAt(2, 0), await colourAt(3, 0), await colourAt(3, 2)], [player, crate, open]);

    await pasteRecipe(page, readFileSync(sourcePath('docs/examples/wasted_key.toml'), 'utf8'));
    await page.uncheck('#show-solution');
    await shows('#play-name', 'losing play');
    await page.fill('#play', await page.getAttribute('#play', 'max'));
    await shows('#play-name', /open gate, stuck$/);
});

pageTest('says when retries are off, and shows no figure that is out of date', async (page, shows) => {
    await page.check('#sweep-first');
    await page.fill('#sweep-count', '1000000000');
    await page.click('#sweep-run');
    await page.locator('#rejects button').first().click();
    await shows('#no-retries', 'Retries are off');
    await page.fill('#sweep-count', '');
    await page.click('#sweep-run');
    await shows('#sweep-summary', /^Stopped\. .* seeds in/);
    await page.uncheck('#sweep-first');
    assert.equal(await page.textContent('#sweep-summary'), '');
    await page.click('#bench-run');
    await shows('#bench-results', 'Headline job');
    await pasteRecipe(page, `${cave}\n`);
    await shows('#verdict', 'accepted');
    assert.ok((await page.isHidden('#no-retries')) && (await page.isHidden('#bench-results')));
    await page.fill('#stage', '1');
    await shows('#metrics', /^When finished/);
    await page.click('#share');
    await shows('#shared', /Cop/);
});

pageTest('an error on the last line is in sight', async (page, shows) => {
    await pasteRecipe(page, `${cave}${'\n'.repeat(40)}no_such_metric = { min = 1 }`);
    await shows('#error', 'no_such_metric');
    const [note, frame] = [await page.locator('#error').boundingBox(), await page.locator('#editor').boundingBox()];
    assert.ok(note.y + note.height <= frame.y + frame.height + 1);
});

pageTest('a shared link gives the same recipe, seed and stage', async (page, shows) => {
    const toml = `# Höhle & 100% +more\n${cave}`;
    await pasteRecipe(page, toml);
    await page.fill('#seed', '18446744073709551615');
    await page.fill('#stage', '2');
    await page.click('#share');
    const link = await page.inputValue('#link');
    await page.goto('about:blank');
    await page.goto(link);
    await shows('#stage-name', '2. automaton');
    await shows('#metrics', nativeLevel('cave', '18446744073709551615').hash);
    assert.equal(await page.inputValue('#recipe'), toml);
    assert.equal(await page.inputValue('#stage'), '2');
    await page.evaluate("location.hash = 'v=2'"); // the driver of Firefox would wait for a new page
    await shows('#verdict', 'newer playground');
});

pageTest(
    'runs the benchmark, and fits a phone',
    async (page, shows) => {
        await shows('#metrics', nativeLevel('roguelike', 3).hash);
        await page.click('#bench-run');
        await shows('#bench-status', 'Means on one thread');
        const times = await page.locator('#bench-results td:nth-child(2)').allTextContents();
        assert.equal(times.filter((time) => parseFloat(time) > 0).length, 4);
        assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
    },
    { fragment: '#recipe=roguelike&seed=3', viewport: { width: 360, height: 740 } },
);
