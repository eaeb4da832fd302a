import { byId, element, numberText } from './dom.js';
import { editor } from './editor.js';
import { Runner } from './runner.js';

/** @import { Result } from './runner.js' */

const button = byId('bench-run', HTMLButtonElement);
const status = byId('bench-status', HTMLElement);
const table = byId('bench-results', HTMLTableElement);
const runner = new Runner();

/** @param {Result<'bench'>} result */
function addRow({ job, milliseconds }) {
    const [value, unit] = milliseconds < 1 ? [1000 * milliseconds, 'µs'] : [milliseconds, 'ms'];
    const cells = [job, `${Number(value.toPrecision(3))} ${unit}`, numberText(Math.floor(16 / milliseconds))];
    table.tBodies[0].append(element('tr', ...cells.map((text) => element('td', text))));
    table.hidden = false;
}

/** @param {string} headline the headline job's recipe */
export function setUpBench(headline) {
    const label = button.textContent;
    button.onclick = async () => {
        if (runner.isBusy) return runner.stop();
        button.textContent = 'Stop';
        status.textContent = 'Measuring, for about five seconds…';
        table.tBodies[0].replaceChildren();
        const recipes = [
            { name: 'Headline job', toml: headline },
            { name: 'This recipe', toml: editor.text },
        ];
        status.textContent = await runner.run('bench', { recipes }, addRow).then(
            (finished) => (finished ? 'Means on one thread, retries included.' : 'Stopped.'),
            (error) => error.message,
        );
        button.textContent = label;
    };
}
