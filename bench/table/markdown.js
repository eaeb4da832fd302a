// Tables in Markdown that also lines up in a terminal.

/** @param {number} value */
export const threeDigits = (value) => (value < 99.95 ? value.toPrecision(3) : value.toFixed(0));

/** @param {number} seconds */
export function duration(seconds) {
    if (seconds >= 1e-3) return `${threeDigits(1e3 * seconds)} ms`;
    return seconds >= 1e-6 ? `${threeDigits(1e6 * seconds)} us` : `${threeDigits(1e9 * seconds)} ns`;
}

/**
 * @param {string[][]} rows the first is the heading
 * @param {string} sides for each column, l or r
 */
export function markdownTable(rows, sides) {
    const widths = [...sides].map((_, column) => Math.max(...rows.map((row) => row[column].length)));
    const rule = widths.map((width, column) => '-'.repeat(width - 1) + (sides[column] === 'r' ? ':' : '-'));
    const padded = (/** @type {string} */ cell, /** @type {number} */ column) =>
        (sides[column] === 'r' ? cell.padStart(widths[column]) : cell.padEnd(widths[column]));
    return [rows[0], rule, ...rows.slice(1)].map((row) => `| ${row.map(padded).join(' | ')} |\n`).join('');
}
