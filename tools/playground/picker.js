import { byId, element } from './dom.js';
import { areDraftsStored, drafts } from './drafts.js';

const picker = byId('builtin', HTMLSelectElement);
/** The text of each option, by its value. @type {Map<string, string>} */
let texts = new Map();

/** @type {(label: string, names: string[]) => HTMLElement} */
const group = (label, names) => Object.assign(element('optgroup', ...names.map((name) => new Option(name))), { label });

/**
 * Lists the edited recipes and the built-in ones, and selects the one with this text.
 * @param {string} toml
 * @param {Record<string, string>} builtins
 */
export function showRecipes(toml, builtins) {
    const own = drafts().map((draft) => /** @type {const} */ ([draft.name, draft.toml]));
    const names = String([...texts.keys()]);
    texts = new Map([...own, ...Object.entries(builtins)]);
    if (names !== String([...texts.keys()])) {
        picker.replaceChildren(group('Built in', Object.keys(builtins)));
        if (own.length > 0) picker.prepend(group('Edited', own.map(([name]) => name)));
    }
    picker.value = [...texts].find(([, text]) => text === toml)?.[0] ?? '';
    byId('delete', HTMLElement).hidden = !own.some(([, text]) => text === toml);
    byId('unstored', HTMLElement).hidden = areDraftsStored() || own.length === 0;
}

/** @param {(toml: string) => void} listener */
export function onPick(listener) {
    picker.onchange = () => listener(texts.get(picker.value) ?? '');
}
