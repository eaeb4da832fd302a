import { fromFragment, toFragment } from './address.js';
import { clearBench, setUpBench } from './bench_panel.js';
import { byId } from './dom.js';
import { deleteDraft, keepDraft } from './drafts.js';
import { editor } from './editor.js';
import { showLevel, showNoLevel } from './level_panel.js';
import { onPick, showRecipes } from './picker.js';
import { Runner } from './runner.js';
import { clearSweep, setUpSweep } from './sweep_panel.js';

/** @import { View } from './address.js' */

const seedInput = byId('seed', HTMLInputElement);
const slider = byId('stage', HTMLInputElement);
const floorSlider = byId('floor', HTMLInputElement);
const link = byId('link', HTMLInputElement);
const runner = new Runner();

/** How long a level may take before the page says so, and before a newer request ends it. */
const patienceMilliseconds = 400;

/** @type {Record<string, string>} */
let builtins = {};
/** @type {View} */
let view = { toml: '', seed: '1', floor: 1, stage: null, firstAttempt: false };
/** @type {View | null} */
let drawing = null;
let addressTimer = 0;

/** Draws `view`. One that changes meanwhile is drawn next, so fast typing builds no queue. */
async function draw() {
    if (drawing !== null) return;
    const wanted = (drawing = view);
    const watch = setInterval(
        () => (view === wanted ? showNoLevel('Generating…', false) : runner.stop()),
        patienceMilliseconds,
    );
    try {
        await runner.run('preview', wanted, (preview) => {
            editor.showError(null);
            showLevel(preview, view === wanted);
        });
    } catch (error) {
        const { message } = /** @type {Error} */ (error);
        showNoLevel(editor.showError(message.startsWith('recipe:') ? message : null) || message, true);
    }
    clearInterval(watch);
    drawing = null;
    if (view !== wanted) await draw();
}

/** @param {Partial<View>} changes */
function change(changes) {
    const previous = view;
    view = { ...view, ...changes };
    if (view.toml !== previous.toml) {
        clearSweep();
        clearBench();
    }
    if (view.toml !== editor.text) editor.text = view.toml;
    if (view.seed !== seedInput.value) seedInput.value = view.seed;
    showRecipes(view.toml, builtins);
    byId('no-retries', HTMLElement).hidden = !view.firstAttempt;
    link.hidden = true;
    byId('shared', HTMLElement).textContent = '';
    // Browsers limit how often the address may change.
    clearTimeout(addressTimer);
    addressTimer = window.setTimeout(writeAddress, 300);
    void draw();
}

function writeAddress() {
    clearTimeout(addressTimer);
    addressTimer = 0;
    history.replaceState(null, '', toFragment(view));
}

/**
 * A step of the browser's history, so that Back returns the text before.
 * @param {string} toml
 */
function pickRecipe(toml) {
    writeAddress();
    history.pushState(null, '');
    change({ toml, floor: 1, stage: null, firstAttempt: false });
    writeAddress();
}

function followEdit() {
    if (editor.text !== view.toml) keepDraft(editor.text, view.toml, builtins);
    change({ toml: editor.text, firstAttempt: false });
}

/** Back undoes it, as a recipe in the address is kept again. */
function deleteRecipe() {
    deleteDraft(view.toml);
    pickRecipe(fromFragment('', builtins).toml);
}

/** Where the picture does not stay in sight by itself, it comes first. */
function scrollToLevel() {
    const picture = byId('picture', HTMLElement);
    (getComputedStyle(picture).position === 'sticky' ? byId('verdict', HTMLElement) : picture).scrollIntoView();
}

/** A reload takes the address from before the page is told of it, so what that lacks is kept in the tab. */
function keepUnwritten() {
    if (addressTimer !== 0) sessionStorage.setItem('unwritten', JSON.stringify([location.hash, toFragment(view)]));
}

function restoreUnwritten() {
    const [address, newer] = JSON.parse(sessionStorage.getItem('unwritten') ?? '[]');
    sessionStorage.removeItem('unwritten');
    if (address === location.hash) history.replaceState(null, '', newer);
}

/** @param {bigint} by */
function stepSeed(by) {
    const seed = /^\s*\d+\s*$/.test(view.seed) ? BigInt(view.seed) + by : 1n;
    if (seed === BigInt.asUintN(64, seed)) change({ seed: String(seed), firstAttempt: false });
}

function followAddress() {
    try {
        const linked = fromFragment(location.hash, builtins);
        keepDraft(linked.toml, '', builtins);
        change(linked);
    } catch (error) {
        showNoLevel(/** @type {Error} */ (error).message, true);
    }
}

async function share() {
    link.value = new URL(toFragment(view), location.href).href;
    link.hidden = false;
    link.select();
    const note = byId('shared', HTMLElement);
    try {
        await navigator.clipboard.writeText(link.value);
        note.textContent = 'Copied';
    } catch {
        note.textContent = 'Copy this link';
    }
}

async function start() {
    await runner.run('builtins', undefined, (texts) => (builtins = texts));
    onPick(pickRecipe);
    editor.onEdit(followEdit);
    byId('delete', HTMLElement).onclick = deleteRecipe;
    seedInput.oninput = () => change({ seed: seedInput.value, firstAttempt: false });
    floorSlider.oninput = () => change({ floor: floorSlider.valueAsNumber });
    slider.oninput = () => change({ stage: slider.value === slider.max ? null : slider.valueAsNumber });
    byId('previous-seed', HTMLElement).onclick = () => stepSeed(-1n);
    byId('next-seed', HTMLElement).onclick = () => stepSeed(1n);
    byId('show-solution', HTMLElement).onchange = () => change({});
    byId('share', HTMLElement).onclick = share;
    byId('allow-retries', HTMLElement).onclick = () => change({ firstAttempt: false });
    window.onhashchange = followAddress;
    window.onstorage = () => showRecipes(view.toml, builtins);
    window.onpagehide = keepUnwritten;
    setUpSweep((seed, floor, firstAttempt) => {
        change({ seed: String(seed), floor, stage: null, firstAttempt });
        scrollToLevel();
    });
    setUpBench();
    restoreUnwritten();
    followAddress();
}

start().catch((error) => showNoLevel(error.message, true));
