import { byId, element, numberText } from './dom.js';
import { drawLevel } from './picture.js';

/** @import { Failure } from './karst.js' */
/** @import { Result } from './runner.js' */

const picture = byId('picture', HTMLCanvasElement);
const verdict = byId('verdict', HTMLElement);
const failures = byId('failures', HTMLElement);
const metrics = byId('metrics', HTMLElement);

/** @param {Failure} failure */
function failureText({ check, help, side, value = 0, bound = 0 }) {
    if (side === undefined) return `${check}: ${help}`;
    const relation = side === 'min' ? 'below the minimum' : 'above the maximum';
    return `${check} is ${numberText(value)}, ${relation} of ${numberText(bound)} (${help})`;
}

/** @param {Result<'preview'>} preview */
export function showLevel({ level, before, stage, steps, attempts, hash }) {
    drawLevel(picture, level, before);
    picture.classList.remove('stale');
    document.querySelector('.legend')?.classList.toggle('changes', before !== null);

    // The slider's last stop is the finished level, without marks of change.
    const slider = byId('stage', HTMLInputElement);
    slider.max = String(steps.length + 1);
    const isBeingMoved = document.activeElement === slider;
    if (!isBeingMoved) slider.value = String(stage ?? slider.max);
    byId('stage-name', HTMLElement).textContent = stage === null ? 'finished' : `${stage}. ${steps[stage - 1]}`;

    verdict.className = level.accepted ? 'accepted' : 'rejected';
    verdict.textContent = `Seed ${level.seed}${attempts > 1 ? `, attempt ${level.attempt}` : ''}: ${verdict.className}`;
    failures.replaceChildren(...level.failures.map((failure) => element('li', failureText(failure))));
    const values = Object.entries(level.metrics).map(([name, value]) => `${name}\u00a0${numberText(value)}`);
    metrics.textContent = [...values, `hash\u00a0${hash}`].join(' · ');
}

/**
 * Dims the last level, which no longer belongs to the recipe and seed.
 * @param {string} why
 * @param {boolean} isFault
 */
export function showNoLevel(why, isFault) {
    picture.classList.add('stale');
    verdict.className = isFault ? 'fault' : '';
    verdict.textContent = why;
    failures.replaceChildren();
    metrics.textContent = '';
}
