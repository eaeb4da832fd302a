// The levels of `karst gen`, made in WebAssembly. The manual is docs/web.md.

import createEngine from './engine.js';
import { readExplanation } from './explanation.js';
import { readLevel } from './level.js';
import { Cursor, textAt, withBlock, withBytes, withTexts } from './memory.js';
import { Verdicts } from './verdicts.js';

/** @typedef {import('./level.js').Level} Level */
/** @typedef {import('./level.js').Failure} Failure */
/** @typedef {import('./explanation.js').Explanation} Explanation */
/** @typedef {import('./explanation.js').Play} Play */
/** @typedef {bigint | number | string} Seed 0 to 2^64-1; above 2^53-1 a number is refused, as it may be rounded */

/** Bad input. The message is for the user; for a recipe it starts with name, line and key. */
export class KarstError extends Error {
    name = 'KarstError';
}

/** @param {Seed} seed */
function seedBits(seed) {
    const isWhole = typeof seed === 'number' ? Number.isSafeInteger(seed) : /^\s*\d+\s*$/.test(String(seed));
    if (isWhole && BigInt.asUintN(64, BigInt(seed)) === BigInt(seed)) return BigInt(seed);
    const hint = typeof seed === 'number' && seed > 2 ** 53 - 1 ? '; give one this large as a string or a bigint' : '';
    throw new KarstError(`"${seed}" is not a seed: seeds are decimal numbers from 0 to ${2n ** 64n - 1n}${hint}`);
}

/**
 * WebAssembly would wrap or round any other value without a word.
 * @param {string} name
 * @param {number} value
 */
function count(name, value) {
    if (value !== (value | 0) || value < 0) throw new KarstError(`${name}: expected a whole number, not ${value}`);
    return value;
}

/** @type {import('./engine.js').Engine} */
let engine;
/** @type {Promise<void> | undefined} */
let loading;

/** @param {number} pointer to a karst_reasons */
function reasonsAt(pointer) {
    const c = new Cursor(engine.HEAPU8, pointer);
    return c.list(c.int32(), (name) => name.text());
}

/** A context and the recipe that it serves. */
class Handles {
    context = engine._karst_context_create();
    recipe = 0;
    chunks = 0;
    pack = 0;

    /**
     * Calls a function of karst.h that takes a context and returns a status.
     * @param {string} name
     * @param {(number | bigint)[]} values
     */
    call(name, ...values) {
        if (this.context === 0) throw new KarstError('the recipe has been disposed of');
        if (engine[`_karst_${name}`](this.context, ...values) !== 0)
            throw new KarstError(textAt(engine.HEAPU8, engine._karst_context_error(this.context)));
    }

    /**
     * The same for one whose last parameter receives a pointer, which is returned.
     * @param {string} name
     * @param {(number | bigint)[]} values
     */
    make(name, ...values) {
        return withBlock(engine, 4, (result) => {
            this.call(name, ...values, result);
            return new Cursor(engine.HEAPU8, result).int32();
        });
    }

    /**
     * Frees all at once if `fill` throws, and otherwise when the owner is forgotten.
     * @param {object} owner
     * @param {() => void} fill
     */
    open(owner, fill) {
        try {
            fill();
        } catch (error) {
            this.free();
            throw error;
        }
        forgotten.register(owner, this);
    }

    free() {
        engine._karst_context_destroy(this.context);
        engine._karst_recipe_destroy(this.recipe);
        engine._karst_chunks_destroy(this.chunks);
        engine._karst_pack_destroy(this.pack);
        this.context = this.recipe = this.chunks = this.pack = 0;
    }
}

/** @type {FinalizationRegistry<Handles>} */
const forgotten = new FinalizationRegistry((handles) => handles.free());

/** A recipe with its working memory. Get one from `builtin` or `parse`, and keep it for many levels. */
export class Recipe {
    #handles = new Handles();
    #verdicts;

    /**
     * Not for callers: use `builtin` or `parse`.
     * @param {string} reader a function of karst.h
     * @param {string[]} texts its arguments
     */
    constructor(reader, texts) {
        const handles = this.#handles;
        handles.open(this, () => {
            handles.recipe = withTexts(engine, texts, (...pointers) => handles.make(reader, ...pointers));
        });
        const info = new Cursor(engine.HEAPU8, engine._karst_recipe_describe(handles.recipe));
        /** @readonly */
        this.width = info.int32();
        /** @readonly */
        this.height = info.int32();
        /** @readonly */
        this.attempts = info.int32();
        const [steps, reasons] = [info.int32(), info.int32()];
        /** Each step's `use`. @readonly */
        this.steps = info.list(steps, (name) => name.text());
        this.#verdicts = new Verdicts(info.list(reasons, (name) => name.text()));
        /** How many levels a seed gives. @readonly */
        this.floors = info.int32();
        /** Whether each step runs on a floor: `stepRuns[floor - 1][step]`. @readonly */
        this.stepRuns = info.list(this.floors, (row) => this.steps.map(() => row.int32() !== 0));
    }

    /**
     * @param {string} name
     * @param {(number | bigint)[]} values
     */
    #level(name, ...values) {
        const level = this.#handles.make(name, this.#handles.recipe, ...values);
        return readLevel(new Cursor(engine.HEAPU8, level));
    }

    /**
     * The level of `karst gen --seed`: the first attempt that passes, or else the last.
     * @param {Seed} seed
     * @param {number} [floor] of a run, from 1
     * @returns {Level}
     */
    generate(seed, floor = 1) {
        return this.#level('generate_floor', seedBits(seed), count('floor', floor));
    }

    /**
     * One attempt after its first `steps` steps, with the verdict of the finished attempt.
     * @param {Seed} seed
     * @param {number} attempt from 0
     * @param {number} [steps] all by default
     * @param {number} [floor] of a run, from 1
     * @returns {Level}
     */
    stage(seed, attempt, steps = this.steps.length, floor = 1) {
        const place = [count('floor', floor), count('attempt', attempt), count('steps', steps)];
        return this.#level('generate_floor_stage', seedBits(seed), ...place);
    }

    /**
     * Holds a level of your own against the recipe's checks.
     * @param {string[]} rows of `#`, `.`, `%`, `<`, `>` and the recipe's own symbols
     * @returns {Level}
     */
    check(rows) {
        const broken = rows.findIndex((row) => row === '' || /[\r\n]/.test(row));
        if (broken >= 0) throw new KarstError(`row ${broken + 1} is empty or holds a line break`);
        return withTexts(engine, [rows.join('\n')], (text) => this.#level('check_rows', text));
    }

    /**
     * Why the last level of this recipe failed, and how it is won.
     * @returns {Explanation}
     */
    explain() {
        const explanation = this.#handles.make('explain');
        return readExplanation(new Cursor(engine.HEAPU8, explanation));
    }

    /**
     * Judges seeds in a row, faster than generating them.
     * @param {Seed} firstSeed
     * @param {number} seeds how many
     * @returns {Uint32Array} for each seed 0 if it is accepted, or else a value for `reasons`
     */
    sweep(firstSeed, seeds) {
        return withBlock(engine, 4 * count('seeds', seeds), (block) => {
            this.#handles.call('sweep_reasons', this.#handles.recipe, seedBits(firstSeed), seeds, block);
            const numbers = new Map([[0, 0]]); // by the pointer that seeds with the same reasons share
            return new Uint32Array(engine.HEAPU8.buffer, block, seeds).map((pointer) => {
                const number = numbers.get(pointer) ?? this.#verdicts.numberOf(reasonsAt(pointer));
                numbers.set(pointer, number);
                return number;
            });
        });
    }

    /**
     * Why a seed was rejected, such as `['open.max']`.
     * @param {number} verdict an element of what this recipe's `sweep` returned
     * @returns {string[]}
     */
    reasons(verdict) {
        const names = this.#verdicts.namesOf(verdict);
        if (names === undefined) throw new KarstError(`no sweep of this recipe gave the verdict ${verdict}`);
        return names;
    }

    /** Frees the memory now instead of when the garbage collector sees fit. */
    dispose() {
        this.#handles.free();
    }
}

/** The world of a recipe and a seed, made a window at a time. Get one from `chunks`. */
export class Chunks {
    #handles = new Handles();

    /**
     * Not for callers: use `chunks`.
     * @param {string[]} texts the recipe and its overrides
     * @param {Seed} seed
     */
    constructor(texts, seed) {
        const handles = this.#handles;
        handles.open(this, () => {
            const bits = seedBits(seed);
            handles.chunks = withTexts(engine, texts, (...all) => handles.make('chunks_create', ...all, bits));
        });
    }

    /**
     * That part of what `karst world` builds, in the window's coordinates and unjudged.
     * @param {number} x
     * @param {number} y
     * @param {number} width
     * @param {number} height
     * @returns {Level}
     */
    make(x, y, width, height) {
        const window = [count('x', x), count('y', y), count('width', width), count('height', height)];
        const level = this.#handles.make('chunks_make', this.#handles.chunks, ...window);
        return readLevel(new Cursor(engine.HEAPU8, level));
    }

    /** Frees the memory now instead of when the garbage collector sees fit. */
    dispose() {
        this.#handles.free();
    }
}

/** A file of `karst sweep --pack`: a recipe and vetted seeds. Get one from `pack`. */
export class Pack {
    #handles = new Handles();

    /**
     * Not for callers: use `pack`.
     * @param {Uint8Array} bytes
     */
    constructor(bytes) {
        const handles = this.#handles;
        handles.open(this, () => {
            handles.pack = withBytes(engine, bytes, (block) => handles.make('pack_parse', block, bytes.length));
        });
        /** How many seeds it holds. @readonly @type {number} */
        this.count = engine._karst_pack_count(handles.pack);
        const info = new Cursor(engine.HEAPU8, engine._karst_recipe_describe(engine._karst_pack_recipe(handles.pack)));
        info.skip(7);
        /** How many levels a seed gives. @readonly */
        this.floors = info.int32();
    }

    /**
     * Makes a seed's level, and throws unless it is the very one that was vetted.
     * @param {number} index from 0
     * @param {number} [floor] of a run, from 1
     * @returns {Level}
     */
    level(index, floor = 1) {
        const place = [count('index', index), count('floor', floor)];
        const level = this.#handles.make('pack_level', this.#handles.pack, ...place);
        return readLevel(new Cursor(engine.HEAPU8, level));
    }

    /** Frees the memory now instead of when the garbage collector sees fit. */
    dispose() {
        this.#handles.free();
    }
}

/** What `load` gives. Each `overrides` is a list of what `--set` takes, such as `['width=120']`. */
export class Karst {
    /** @readonly */
    version = textAt(engine.HEAPU8, engine._karst_version());

    /**
     * The text of each built-in recipe, by name.
     * @readonly
     * @type {Record<string, string>}
     */
    builtins = {};

    constructor() {
        for (let i = 0, name; (name = engine._karst_builtin_name(i)) !== 0; ++i)
            this.builtins[textAt(engine.HEAPU8, name)] = textAt(engine.HEAPU8, engine._karst_builtin_toml(i));
    }

    /**
     * @param {string} name
     * @param {string[]} [overrides]
     */
    builtin(name, overrides = []) {
        return new Recipe('recipe_builtin', [name, overrides.join('\n')]);
    }

    /**
     * @param {string} toml
     * @param {string[]} [overrides]
     * @param {string} [name] stands for the text in messages
     */
    parse(toml, overrides = [], name = 'recipe') {
        return new Recipe('recipe_parse', [toml, name, overrides.join('\n')]);
    }

    /**
     * @param {string} toml a recipe whose steps look only nearby; the world has its size
     * @param {Seed} seed
     * @param {string[]} [overrides]
     */
    chunks(toml, seed, overrides = []) {
        return new Chunks([toml, overrides.join('\n')], seed);
    }

    /** @param {string | Uint8Array | ArrayBuffer} file the text or the bytes of a pack */
    pack(file) {
        return new Pack(typeof file === 'string' ? new TextEncoder().encode(file) : new Uint8Array(file));
    }

    /**
     * The seed that `--seed-text` makes of a text.
     * @param {string} text
     * @returns {bigint}
     */
    seedFromText(text) {
        return BigInt.asUintN(64, withTexts(engine, [text], engine._karst_seed_from_text));
    }
}

/** Compiles the engine, the first time. Everything after that is synchronous. */
export async function load() {
    loading ??= createEngine().then((created) => void (engine = created));
    await loading;
    return new Karst();
}
