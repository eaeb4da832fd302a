// The page round the map. Names from the world become text, never markup.

import { colourOf } from './world.js';

/** @param {string} id */
export const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | boolean>} properties
 * @param {(Node | string)[]} children
 */
export function make(tag, properties, ...children) {
    const made = document.createElement(tag);
    Object.assign(made, properties).append(...children);
    return made;
}

/** @param {import('./world.js').Look} look */
export function swatch(look) {
    const square = make('span', { className: 'swatch' });
    square.style.background = colourOf(look);
    return square;
}

/** @param {number} count */
export const grouped = (count) => count.toLocaleString('en');

/** Shows a note until the map is next moved by hand. @param {string | Error} note */
export function say(note) {
    part('message').textContent = note instanceof Error ? note.message : note;
}
