import { byId, element, numberText } from './dom.js';
import { drawLevel } from './picture.js';
import { offerPlay } from './play_panel.js';

/** @import { Explanation, Failure, Level } from './karst.js' */
/** @import { Result } from './runner.js' */

const picture = byId('picture', HTMLCanvasElement);
const verdict = byId('verdict', HTMLElement);
const failures = byId('failures', HTMLElement);
const metrics = byId('metrics', HTMLElement);
/** @type {Explanation} */
const noExplanation = { evidence: [], solution: null };

/** @param {Failure} failure */
function failureText({ check, help, side, value = 0, bound = 0 }) {
    if (side === undefined) return `${check}: ${help}`;
    if (side === 'unreachable') return `${check}: there is no ${help}`;
    if (side === 'undefined') return `${check}: ${help} has no value`;
    const relation = side === 'min' ? 'below the minimum' : 'above the maximum';
    const shown = numberText(value) === numberText(bound) ? String : numberText;
    return `${check} is ${shown(value)}, ${relation} of ${shown(bound)} (${help})`;
}

/**
 * @param {Failure} failure
 * @param {Explanation['evidence'][number]} evidence
 */
function failureItem(failure, { play, why }) {
    const details = [why, play?.text].flatMap((text) => (text ? [element('br'), element('code', text)] : []));
    return element('li', failureText(failure), ...details);
}

/**
 * The own tiles and items of the floors that may be shown, and the tints.
 * @param {Level[]} levels
 * @param {Explanation} explanation
 */
function showLegend(levels, { unreachedLedges, pits }) {
    const [{ tileKinds, itemKinds }] = levels;
    const tiles = new Set(levels.flatMap(({ cells }) => [...new Set(cells)]));
    const kinds = new Set(levels.flatMap(({ items }) => items.map((item) => item.kind)));
    const shown = [
        ...tileKinds.filter((_, number) => number > 1 && tiles.has(number)),
        ...itemKinds.filter((_, number) => kinds.has(number)),
        ...(unreachedLedges ? [{ name: 'ledge out of reach', colour: 'var(--unreached)' }] : []),
        ...(pits ? [{ name: 'pit with no way on', colour: 'var(--pit)' }] : []),
    ];
    byId('own-legend', HTMLElement).replaceChildren(
        ...shown.flatMap(({ name, colour }) => {
            const key = element('span', name);
            key.style.setProperty('--swatch', colour);
            return [key, ' '];
        }),
    );
}

/**
 * @param {Result<'preview'>} preview
 * @param {boolean} isLatest if not, the sliders may have moved on, and stay where they are
 */
export function showLevel(preview, isLatest) {
    const { level, before, explanation, played, stage, isSkipped, steps, attempts, floor, floors, hash } = preview;
    const isEarly = stage !== null && stage < steps.length;
    const solution = byId('show-solution', HTMLInputElement).checked ? explanation.solution : null;
    const shown = isEarly ? noExplanation : { ...explanation, solution };
    const draw = () => drawLevel(picture, level, before, shown);
    draw();
    offerPlay(shown, played, draw);
    showLegend(shown.solution || shown.evidence.some(({ play }) => play) ? played : [level], shown);
    byId('solution', HTMLElement).textContent = solution ? `${solution.path.length - 1} steps: ${solution.text}` : '';
    picture.classList.remove('stale');
    document.querySelector('.legend')?.classList.toggle('changes', before !== null);

    const floorSlider = byId('floor', HTMLInputElement);
    floorSlider.max = String(floors);
    if (isLatest) floorSlider.value = String(floor);
    byId('floor-name', HTMLElement).textContent = `${floor} of ${floors}`;
    byId('floor-row', HTMLElement).hidden = floors === 1;

    // The slider's last stop is the finished level, without marks of change.
    const slider = byId('stage', HTMLInputElement);
    slider.max = String(steps.length + 1);
    if (isLatest) slider.value = String(stage ?? slider.max);
    byId('stage-name', HTMLElement).textContent =
        stage === null ? 'finished' : `${stage}. ${steps[stage - 1]}${isSkipped ? ' (skipped)' : ''}`;

    verdict.className = level.accepted ? 'accepted' : 'rejected';
    const place = (floors > 1 ? `, floor ${floor}` : '') + (attempts > 1 ? `, attempt ${level.attempt}` : '');
    verdict.textContent = `Seed ${level.seed}${place}: ${verdict.className}`;
    failures.replaceChildren(...level.failures.map((failure, i) => failureItem(failure, explanation.evidence[i])));
    const values = Object.entries(level.metrics).map(([name, value]) => `${name}\u00a0${numberText(value)}`);
    metrics.textContent = (isEarly ? 'When finished: ' : '') + [...values, `hash\u00a0${hash}`].join(' · ');
}

/**
 * Dims the last level, which no longer belongs to the recipe and seed.
 * @param {string} why
 * @param {boolean} isFault
 */
export function showNoLevel(why, isFault) {
    picture.classList.add('stale');
    offerPlay(null);
    verdict.className = isFault ? 'fault' : '';
    verdict.textContent = why;
    failures.replaceChildren();
    metrics.textContent = byId('solution', HTMLElement).textContent = '';
}
