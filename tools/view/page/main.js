import { Marks } from './marks.js';
import { grouped, make, part, say, swatch } from './panels.js';
import { Pieces } from './pieces.js';
import { Pointer } from './pointer.js';
import { ask, boundsOf, cellAt, crs, middleOf } from './world.js';

const leastZoom = -13;
const closeZoom = 3;
const isWide = () => matchMedia('(min-width: 56rem)').matches;

const world = await ask('world');
const whole = boundsOf([0, 0, world.width, world.height]);
const map = L.map('map', {
    crs, minZoom: leastZoom, maxZoom: world.mostZoom, preferCanvas: true, attributionControl: false,
});
const pieces = new Pieces(world, world.hasStoredSummary ? world.leastWholeZoom : leastZoom);
const marks = world.things.map((look) => new Marks(map, look));
const pointer = new Pointer(map, world);
/** The whole world as one picture, for where pieces would show only samples. @type {L.ImageOverlay | undefined} */
let overview;
/** @type {Set<string>} */
const damaged = new Set();

/** @param {import('./world.js').Area[]} areas */
function showDamage(areas) {
    for (const area of areas.filter((found) => !damaged.has(found.join()))) {
        damaged.add(area.join());
        L.rectangle(boundsOf(area), { color: '#dc3232', weight: 1, fillOpacity: 0.6, interactive: false }).addTo(map);
        part('damage').textContent = 'The file is damaged where the map is red. karst verify lists all such places.';
    }
}

function refresh() {
    const zoom = map.getZoom();
    const present = [...pieces.shown.values()].filter((shown) => shown.zoom === zoom).map((shown) => shown.piece);
    const areWhole = zoom >= world.leastWholeZoom;
    for (const [kind, ofKind] of marks.entries())
        ofKind.show(areWhole ? present.map((piece) => piece.things[kind]) : null);
    showDamage(present.flatMap((piece) => piece.damage));
    // It also stands in while the first pieces load. Closer up it would be millions of pixels wide.
    if (zoom <= world.leastWholeZoom + 1) overview?.addTo(map);
    else overview?.remove();
    const isSampled = !areWhole && !overview && !world.hasStoredSummary;
    part('sampled').textContent = isSampled ? 'Each square is a sample from its middle. Zoom in for all cells.' : '';
    part('scale').textContent = zoom > 0 ? `${2 ** zoom} px a cell` : `1:${grouped(2 ** -zoom)}`;
}

async function loadSummary() {
    const { picture, scale, things, damage } = await ask('summary');
    for (const [kind, places] of things.entries()) marks[kind].knowAll(places);
    showDamage(damage ?? []);
    if (picture) {
        const covered = (/** @type {number} */ cells) => Math.ceil(cells / scale) * scale;
        const bounds = boundsOf([0, 0, covered(world.width), covered(world.height)]);
        map.createPane('overview').style.zIndex = '100';
        overview = L.imageOverlay(picture, bounds, { pane: 'overview', alt: 'The whole world' });
        L.Util.setOptions(pieces, { minZoom: world.leastWholeZoom });
        if (map.getZoom() < world.leastWholeZoom) pieces.remove().addTo(map);
    }
    refresh();
}

/** A link to a place ends as in #at=300,120&zoom=2&hide=gem,chest */
function writeAddress() {
    const hidden = marks.filter(({ toggle }) => !toggle.checked).map(({ look }) => encodeURIComponent(look.name));
    const hide = hidden.length > 0 ? `&hide=${hidden}` : '';
    history.replaceState(null, '', `#at=${cellAt(world, map.getCenter())}&zoom=${map.getZoom()}${hide}`);
}

function followAddress() {
    const given = new URLSearchParams(location.hash.slice(1));
    const hidden = given.get('hide')?.split(',') ?? [];
    for (const { toggle, look } of marks) toggle.checked = !hidden.includes(look.name);
    const zoom = Math.round(Number(given.get('zoom') ?? closeZoom));
    if (!goTo(given.get('at') ?? '', Number.isFinite(zoom) ? zoom : closeZoom)) showWhole();
}

function showWhole() {
    map.fitBounds(whole, { animate: false });
}

/** @param {string} text A cell, as in "300,120". @param {number} zoom @returns {boolean} Whether it is one. */
function goTo(text, zoom) {
    const match = /^\s*(\d+)[\s,]+(\d+)\s*$/.exec(text);
    if (!match) return false;
    const cell = cellAt(world, L.latLng(Math.min(Number(match[2]), 1e9), Math.min(Number(match[1]), 1e9)));
    const isInside = cell[0] === Number(match[1]) && cell[1] === Number(match[2]);
    map.setView(middleOf(cell), zoom, { animate: false });
    say(isInside ? '' : `The world ends at ${world.width - 1},${world.height - 1}.`);
    pointer.pointAt(cell);
    return true;
}

/** @param {number} kind */
async function goToNearest(kind) {
    const { name } = world.things[kind];
    const [x, y] = cellAt(world, map.getCenter());
    if (!isWide()) part('legend').removeAttribute('open');
    say(`Looking for the nearest ${name}…`);
    const { cells, within } = await ask('nearest', { kind, x, y });
    if (cells.length > 0) goTo(cells[0].join(), Math.max(map.getZoom(), closeZoom));
    else say(within === null ? `The world holds no ${name}.` : `No ${name} lies within ${grouped(within)} cells.`);
}

/** No farther out than shows the whole world. */
function limitZoom() {
    const { x, y } = map.getSize();
    const fits = Math.floor(Math.log2(Math.min(x / world.width, y / world.height)));
    map.setMinZoom(Math.max(leastZoom, Math.min(fits, 0)));
}

/** The middle of the map stays in the world, so any cell can be there and the world cannot be lost from sight. */
function keepInWorld() {
    if (!whole.contains(map.getCenter())) map.panTo(middleOf(cellAt(world, map.getCenter())));
}

function fillPanels() {
    document.title = `${world.name} · karst view`;
    part('name').textContent = world.name;
    part('facts').textContent = `${grouped(world.width)} × ${grouped(world.height)}, seed ${world.seed}`;
    part('things').append(...marks.map(({ row }) => row));
    part('tiles').append(...world.tiles.map((look) => make('li', {}, swatch(look), look.name)));
    part('legend').toggleAttribute('open', isWide());
}

function listen() {
    for (const [kind, { toggle, nearest }] of marks.entries()) {
        toggle.onchange = () => map.fire('moveend');
        nearest.onclick = () => goToNearest(kind).catch(say);
    }
    const place = /** @type {HTMLInputElement} */ (part('place'));
    part('go').onsubmit = (event) => {
        event.preventDefault();
        goTo(place.value, Math.max(map.getZoom(), closeZoom));
    };
    part('whole').onclick = showWhole;
    part('copy').onclick = () =>
        navigator.clipboard.writeText(location.href).then(
            () => say('The link to this place is copied.'),
            () => say("Copy the link from the browser's address bar."),
        );
    onhashchange = followAddress;
    map.on('resize', limitZoom).on('moveend', keepInWorld).on('moveend', writeAddress).on('moveend', refresh);
    map.on('dragstart zoomstart', () => say(''));
    map.on('mousemove click', (event) => {
        const { latlng } = /** @type {L.LeafletMouseEvent} */ (event);
        if (whole.contains(latlng)) pointer.pointAt(cellAt(world, latlng));
    });
    pieces.on('tileload', refresh);
}

fillPanels();
limitZoom();
listen();
followAddress();
pieces.addTo(map);
await loadSummary().catch(say);
