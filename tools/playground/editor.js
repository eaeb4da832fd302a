import { byId, element } from './dom.js';
import { lengthTypedOver, linesOfFault } from './drawings.js';

const input = byId('recipe', HTMLTextAreaElement);
const lines = byId('lines', HTMLElement);
const note = byId('error', HTMLElement);

function copyLines() {
    const copy = document.createDocumentFragment();
    for (const line of input.value.split('\n')) copy.append(element('div', line));
    lines.replaceChildren(copy);
}

// In a drawing, an inserted cell would make its row too long, so it replaces the next one.
input.addEventListener('beforeinput', ({ inputType, data, isComposing }) => {
    const { value, selectionStart: at, selectionEnd } = input;
    if (inputType === 'insertText' && !isComposing && at === selectionEnd)
        input.setSelectionRange(at, at + lengthTypedOver(value, at, data ?? ''));
});

/**
 * The text before an input method began to compose. Until that ends, nothing else may change the text.
 * @type {string | null}
 */
let uncomposed = null;

/** How much after the caret is to give way to what has been composed. */
function lengthComposedOver() {
    const { value, selectionEnd: caret } = input;
    if (uncomposed === null) return 0;
    const at = caret - (value.length - uncomposed.length);
    const isInsertion = at >= 0 && at < caret && value.slice(0, at) + value.slice(caret) === uncomposed;
    return isInsertion ? lengthTypedOver(uncomposed, at, value.slice(at, caret)) : 0;
}

input.addEventListener('compositionstart', () => (uncomposed = input.value));
input.addEventListener('compositionend', () => {
    const [caret, length] = [input.selectionEnd, lengthComposedOver()];
    uncomposed = null;
    if (length === 0) return;
    input.setRangeText('', caret, caret + length);
    copyLines();
});

/** The recipe's text, which shows an error at its line. */
export const editor = {
    get text() {
        const { value, selectionEnd: caret } = input;
        return value.slice(0, caret) + value.slice(caret + lengthComposedOver());
    },

    set text(text) {
        input.value = text;
        copyLines();
    },

    /** @param {() => void} listener */
    onEdit(listener) {
        input.addEventListener('input', () => {
            copyLines();
            listener();
        });
    },

    /** @param {string | null} message @returns {string | null} as it is shown */
    showError(message) {
        const [, number, cause] = /^recipe:(\d+): (.*)$/s.exec(message ?? '') ?? [];
        const { faulty, last } = linesOfFault(input.value, Number(number), cause ?? '');
        const [line, above] = [faulty, last].map((n) => (n ? (lines.children[n - 1] ?? lines.lastElementChild) : null));
        lines.querySelector('.faulty')?.classList.remove('faulty');
        line?.classList.add('faulty');
        input.setAttribute('aria-invalid', String(message !== null));
        note.hidden = message === null;
        note.textContent = number ? `Line ${faulty}: ${cause}` : message;
        note.style.top = `${above instanceof HTMLElement ? above.offsetTop + above.offsetHeight : 0}px`;
        // The note lies over the lines below the error or its drawing, and past the last it needs room of its own.
        const overhang = note.hidden ? 0 : note.offsetTop + note.offsetHeight + 4 - lines.offsetHeight;
        byId('editor', HTMLElement).style.paddingBottom = `${Math.max(overhang, 0)}px`;
        if (!note.hidden && document.activeElement === input && overhang > 0) note.scrollIntoView({ block: 'nearest' });
        return note.textContent;
    },
};
