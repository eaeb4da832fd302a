// The recipes that the user has edited. They stay in this browser until they are deleted, and all tabs share them.

/** @typedef {{name: string, toml: string}} Draft */

const key = 'karst-drafts-1';
/** All there is if the browser refuses to store them. @type {Draft[] | null} */
let unstored = null;

/** @returns {Draft[]} */
export function drafts() {
    try {
        return unstored ?? JSON.parse(localStorage.getItem(key) ?? '[]');
    } catch {
        return (unstored = []);
    }
}

export const areDraftsStored = () => unstored === null;

/** @param {Draft[]} list */
function store(list) {
    try {
        localStorage.setItem(key, JSON.stringify(list));
        unstored = null;
    } catch {
        unstored = list;
    }
}

/** @param {string} toml */
export function deleteDraft(toml) {
    store(drafts().filter((draft) => draft.toml !== toml));
}

/**
 * Whether one edit has left at least half of a text, or else has put another in its place.
 * @param {string} before
 * @param {string} after
 */
function goesOnFrom(before, after) {
    const shorter = Math.min(before.length, after.length);
    let [head, tail] = [0, 0];
    while (head < shorter && before[head] === after[head]) ++head;
    while (head + tail < shorter && before.at(-1 - tail) === after.at(-1 - tail)) ++tail;
    return before.length - head - tail <= Math.max(before.length / 2, 20);
}

/**
 * Keeps a text. A draft is known by its text alone, so an edit of an outdated one, as in a second tab or after Back,
 * starts a new draft and overwrites nothing.
 * @param {string} toml
 * @param {string} before the text of which it is an edit, if any
 * @param {Record<string, string>} builtins
 */
export function keepDraft(toml, before, builtins) {
    const list = drafts();
    const builtinOf = (/** @type {string} */ text) => Object.keys(builtins).find((name) => builtins[name] === text);
    const isEdit = before !== '' && goesOnFrom(before, toml);
    const edited = list.find((draft) => isEdit && draft.toml === before);
    if (toml === '' || builtinOf(toml) || list.some((draft) => draft.toml === toml)) {
        if (edited) deleteDraft(before);
        return;
    }
    const stem = isEdit && builtinOf(before) ? `my ${builtinOf(before)}` : 'my recipe';
    let name = stem;
    for (let number = 2; list.some((draft) => draft.name === name); ++number) name = `${stem} ${number}`;
    if (edited) edited.toml = toml;
    store(edited ? list : [...list, { name, toml }]);
}
