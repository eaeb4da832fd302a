import { byId, element } from './dom.js';

const input = byId('recipe', HTMLTextAreaElement);
const lines = byId('lines', HTMLElement);
const note = byId('error', HTMLElement);

function copyLines() {
    const copy = document.createDocumentFragment();
    for (const line of input.value.split('\n')) copy.append(element('div', line));
    lines.replaceChildren(copy);
}

/** The recipe's text, which shows an error at its line. */
export const editor = {
    get text() {
        return input.value;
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

    /** @param {string | null} message */
    showError(message) {
        const [, number, cause] = /^recipe:(\d+): (.*)$/s.exec(message ?? '') ?? [];
        const line = number ? (lines.children[Number(number) - 1] ?? lines.lastElementChild) : null;
        lines.querySelector('.faulty')?.classList.remove('faulty');
        line?.classList.add('faulty');
        input.setAttribute('aria-invalid', String(message !== null));
        note.hidden = message === null;
        note.textContent = number ? `Line ${number}: ${cause}` : message;
        note.style.top = `${line instanceof HTMLElement ? line.offsetTop + line.offsetHeight : 0}px`;
    },
};
