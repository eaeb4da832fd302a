// Where the drawings lie in a recipe's text, which may not be valid TOML at the moment.

/** @typedef {{start: number, cells: string[], end: number}} Row its places are those of the text */
/** @typedef {{keyAt: number, rows: Row[]}} Drawing */

const token = /#.*|([\w-]+)\s*=|("""|''')([^]*?)\2|("(?:\\.|[^"\\\n])*"|'[^'\n]*')|[[\]]/g;

/**
 * The lines of a string, as karst reads them: without blank ones, and without spaces at their ends.
 * @param {string} content
 * @param {number} at
 * @returns {Row[]}
 */
const rowsOf = (content, at) =>
    [...content.matchAll(/\S(?:.*\S)?/g)].map(({ 0: row, index = 0 }) => ({
        start: at + index,
        cells: [...row],
        end: at + index + row.length,
    }));

/** @param {string} text */
function drawingsIn(text) {
    /** @type {Drawing[]} */
    const drawings = [];
    let [key, keyAt, depth] = ['', 0, 0];
    for (const { 0: whole, 1: name, 3: lines, 4: quoted, index = 0 } of text.matchAll(token)) {
        if (name) [key, keyAt, depth] = [name.toLowerCase(), index, 0];
        if (!['rows', 'sample', 'fragments'].includes(key)) continue;
        const isString = lines !== undefined || quoted !== undefined;
        // Each element of `fragments` is a drawing. Under the other keys, the whole value is one.
        if ((isString || whole === '[') && depth === (key === 'fragments' ? 1 : 0)) drawings.push({ keyAt, rows: [] });
        if (isString && drawings.at(-1)?.keyAt === keyAt)
            drawings.at(-1)?.rows.push(...(quoted ? rowsOf(quoted.slice(1, -1), index + 1) : rowsOf(lines, index + 3)));
        depth += Number(whole === '[') - Number(whole === ']');
    }
    return drawings;
}

/**
 * How much of the text from a place on is to give way to what is typed there: as many cells as the row has left,
 * if the place is in a drawing whose rows are equally long.
 * @param {string} text
 * @param {number} at
 * @param {string} typed
 */
export function lengthTypedOver(text, at, typed) {
    for (const { rows } of typed.includes('\n') ? [] : drawingsIn(text)) {
        const row = rows.find(({ start, end }) => at >= start && at < end);
        if (row && rows.length > 1 && rows.every(({ cells }) => cells.length === row.cells.length))
            return [...text.slice(at, row.end)].slice(0, [...typed].length).join('').length;
    }
    return 0;
}

/**
 * An error in a drawing names the line of its key, and a row. This gives the lines of that row and of the last one.
 * @param {string} text
 * @param {number} line from 1
 * @param {string} cause
 */
export function linesOfFault(text, line, cause) {
    const lineAt = (/** @type {number} */ at) => text.slice(0, at).split('\n').length;
    const [, number, width, column, symbol] = /row (\d+)(?: has (\d+) cell|, column (\d+): "(.+?)")/u.exec(cause) ?? [];
    for (const { keyAt, rows } of number ? drawingsIn(text) : []) {
        const row = rows[Number(number) - 1];
        if (lineAt(keyAt) !== line || !row) continue;
        const widths = rows.map(({ cells }) => cells.length);
        if (width ? row.cells.length === widths[0] : row.cells[Number(column) - 1] !== symbol) continue;
        // Rows are measured against the first, which may itself be the odd one.
        const isFirstOdd = width && rows.length > 2 && widths.slice(1).every((other) => other === Number(width));
        return { faulty: lineAt((isFirstOdd ? rows[0] : row).start), last: lineAt(rows[rows.length - 1].start) };
    }
    return { faulty: line, last: line };
}
