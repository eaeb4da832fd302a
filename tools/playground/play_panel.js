// Stepping through the solution, or through a play that loses.

import { byId } from './dom.js';
import { drawLevel } from './picture.js';
import { levelAfter } from './replay.js';

/** @import { Explanation, Level, Play } from './karst.js' */

const picture = byId('picture', HTMLCanvasElement);
const slider = byId('play', HTMLInputElement);

/**
 * Shut bars cross their cell, and open ones leave only their posts. The player is a disc.
 * @param {ReturnType<typeof levelAfter>} state
 * @param {[x: number, y: number]} player
 */
function drawState({ level, bars }, [x, y]) {
    const pen = picture.getContext('2d'); // which drawLevel() has left at a unit a cell
    if (pen === null) return;
    pen.fillStyle = pen.strokeStyle = level.tileKinds[1].colour;
    for (const { at, isOpen } of bars)
        for (const left of isOpen ? [0.1, 0.75] : [0.1, 0.425, 0.75])
            pen.fillRect(at[0] + left, at[1], 0.15, isOpen ? 0.15 : 1);
    const radius = 0.36 * Math.max(1, level.width / 60, level.height / 60);
    Object.assign(pen, { fillStyle: '#fff', lineWidth: radius / 3 });
    pen.beginPath();
    pen.arc(x + 0.5, y + 0.5, radius, 0, 2 * Math.PI);
    pen.fill();
    pen.stroke();
}

/**
 * @param {Play} play
 * @param {Level[]} levels
 * @param {Explanation} explanation
 */
function showStep(play, levels, explanation) {
    const [step, last] = [slider.valueAsNumber, play.path.length - 1];
    const state = levelAfter(levels, play, step);
    const soFar = { ...play, path: play.path.slice(0, step + 1), floors: play.floors.slice(0, step + 1) };
    const [isSolution, lost] = [play === explanation.solution, explanation.evidence.find((one) => one.play === play)];
    const evidence = lost ? [{ ...lost, play: soFar, cells: step === last ? lost.cells : [] }] : [];
    drawLevel(picture, state.level, null, { ...explanation, evidence, solution: isSolution ? soFar : null });
    drawState(state, play.path[step]);
    const deeds = play.events.filter((event) => event.step === step).map(({ verb, name }) => `${verb} ${name}`);
    if (step === last) deeds.push(isSolution ? 'won' : 'stuck');
    const floor = levels.length > 1 ? [`floor ${play.floors[step]}`] : [];
    byId('play-name', HTMLElement).textContent = [`Step ${step} of ${last}`, ...floor, ...deeds].join(', ');
}

/**
 * Offers the solution if that is shown, or else a play that loses. At the slider's first stop the picture is whole.
 * @param {Explanation | null} explanation as much as is drawn
 * @param {Level[]} levels each floor that a play may visit
 * @param {() => void} drawWhole
 */
export function offerPlay(explanation, levels = [], drawWhole = () => {}) {
    const play = explanation?.solution ?? explanation?.evidence.find((one) => one.play)?.play;
    byId('play-row', HTMLElement).hidden = !play;
    if (!explanation || !play) return;
    const show = () => {
        if (slider.valueAsNumber >= 0) return showStep(play, levels, explanation);
        drawWhole();
        const what = explanation.solution ? 'solution' : 'losing play';
        byId('play-name', HTMLElement).textContent = `Step through the ${what}`;
    };
    const stepBy = (/** @type {number} */ steps) => () => {
        slider.valueAsNumber += steps;
        show();
    };
    Object.assign(slider, { max: String(play.path.length - 1), value: '-1', oninput: show });
    byId('previous-step', HTMLElement).onclick = stepBy(-1);
    byId('next-step', HTMLElement).onclick = stepBy(1);
    show();
}
