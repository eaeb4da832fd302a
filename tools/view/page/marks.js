import { grouped, make, swatch } from './panels.js';
import { colourOf, middleOf } from './world.js';

/** @typedef {import('./world.js').Places} Places */

/** More marks of a kind in one piece would hide the terrain, unless each has a cell to itself. */
const mostInPiece = 100;
const zoomWithRoomForAll = 3;
const mostWithLabels = 12;

/** One kind of thing: its marks on the map, and its row in the legend. */
export class Marks {
    toggle = make('input', { type: 'checkbox', checked: true });
    nearest = make('button', { type: 'button' }, 'Nearest');
    #remark = make('small', {});
    /** In the whole world, if that is known. @type {Places | null} */
    #all = null;
    /** @type {Map<Places, L.FeatureGroup>} */
    #drawn = new Map();

    /** @param {L.Map} map @param {import('./world.js').Look} look */
    constructor(map, look) {
        this.map = map;
        this.look = look;
        this.nearest.ariaLabel = `Go to the nearest ${look.name}`;
        this.row = make('li', {}, make('label', {}, this.toggle, swatch(look), look.name), this.#remark, this.nearest);
    }

    /** @param {Places | null} places */
    knowAll(places) {
        this.#all = places;
        this.row.hidden = places?.count === 0;
    }

    /** @param {Places[] | null} inPieces Its places in each piece of the present zoom, unless those are not whole. */
    show(inPieces) {
        const zoom = this.map.getZoom();
        const areListed = this.#all !== null && this.#all.cells.length === this.#all.count;
        const areCrowded = zoom < zoomWithRoomForAll && inPieces?.some(({ count }) => count > mostInPiece);
        const canShow = areListed || (inPieces !== null && !areCrowded);
        const remarks = [this.#all && grouped(this.#all.count), !canShow && 'zoom in'];
        this.#remark.textContent = remarks.filter(Boolean).join(', ');

        const lists = this.#all && areListed ? [this.#all] : (inPieces ?? []);
        const wanted = new Set(canShow && this.toggle.checked ? lists : []);
        for (const [places, group] of this.#drawn) {
            if (wanted.has(places)) continue;
            group.remove();
            this.#drawn.delete(places);
        }
        const isRare = areListed && lists[0].count <= mostWithLabels;
        const radius = Math.max(isRare ? 6 : 3, 0.35 * 2 ** zoom);
        for (const places of wanted) {
            const group = this.#drawn.get(places) ?? this.#groupOf(places, isRare).addTo(this.map);
            this.#drawn.set(places, group.invoke('setRadius', radius));
        }
    }

    /** @param {Places} places @param {boolean} hasLabels */
    #groupOf(places, hasLabels) {
        const style = { fillColor: colourOf(this.look), fillOpacity: 1, color: '#000', weight: 1, interactive: false };
        const marks = places.cells.map((cell) => L.circleMarker(middleOf(cell), { ...style, radius: 0 }));
        for (const mark of hasLabels ? marks : [])
            mark.bindTooltip(make('span', {}, this.look.name), { permanent: true, direction: 'right', offset: [6, 0] });
        return L.featureGroup(marks);
    }
}
