// A seed's reasons as one number, so that a sweep gives a typed array.

const firstListed = 2 ** 31;

/** Reasons with a bit in karst_sweep() have it here. Any other set of reasons is listed, and numbered as it is met. */
export class Verdicts {
    #bitNames;
    /** @type {string[][]} */
    #listed = [];
    /** @type {Map<string, number>} */
    #numbers = new Map();

    /** @param {string[]} bitNames the `reasons` of karst_recipe_info */
    constructor(bitNames) {
        this.#bitNames = bitNames.slice(0, 31);
    }

    /** @param {string[]} names */
    numberOf(names) {
        const bits = names.map((name) => this.#bitNames.indexOf(name));
        if (!bits.includes(-1)) return bits.reduce((sum, bit) => sum | (1 << bit), 0);
        const key = names.join(' ');
        const number = this.#numbers.get(key) ?? firstListed + this.#listed.push(names) - 1;
        this.#numbers.set(key, number);
        return number;
    }

    /**
     * @param {number} verdict
     * @returns {string[] | undefined} nothing for a number that `numberOf` never gave
     */
    namesOf(verdict) {
        if (verdict >= firstListed) return this.#listed[verdict - firstListed]?.slice();
        return this.#bitNames.filter((_, bit) => (verdict >>> bit) & 1);
    }
}
