// Passing values to and from the C API.

/** @import { Engine } from './engine.js' */

const decoder = new TextDecoder();
const encoder = new TextEncoder();

/** Reads the fields of C structs in the order of their declaration. It is valid until the next call into the engine. */
export class Cursor {
    #bytes;
    #view;
    #at;

    /**
     * @param {Uint8Array} bytes the engine's memory
     * @param {number} at
     */
    constructor(bytes, at, view = new DataView(bytes.buffer)) {
        this.#bytes = bytes;
        this.#view = view;
        this.#at = at;
    }

    /** @param {4 | 8} size a field's size, which is also its alignment */
    #take(size) {
        const at = Math.ceil(this.#at / size) * size;
        this.#at = at + size;
        return at;
    }

    /** @param {number} fields how many of four bytes */
    skip(fields) {
        this.#at += 4 * fields;
    }

    int32() {
        return this.#view.getInt32(this.#take(4), true);
    }

    int64() {
        return this.#view.getBigInt64(this.#take(8), true);
    }

    uint64() {
        return this.#view.getBigUint64(this.#take(8), true);
    }

    double() {
        return this.#view.getFloat64(this.#take(8), true);
    }

    /** Follows a pointer to text. */
    text() {
        return textAt(this.#bytes, this.int32());
    }

    /**
     * Follows a pointer to bytes, and copies them.
     * @param {number} count
     */
    bytes(count) {
        const at = this.int32();
        return this.#bytes.slice(at, at + count);
    }

    /**
     * Follows a pointer to a struct, unless it is null.
     * @template T
     * @param {(fields: Cursor) => T} read
     */
    optional(read) {
        const at = this.int32();
        return at === 0 ? null : read(new Cursor(this.#bytes, at, this.#view));
    }

    /**
     * Follows a pointer to an array.
     * @template T
     * @param {number} count
     * @param {(element: Cursor) => T} read reads all of an element's fields
     * @returns {T[]}
     */
    list(count, read) {
        const elements = new Cursor(this.#bytes, this.int32(), this.#view);
        const list = [];
        for (let i = 0; i < count; ++i) list.push(read(elements));
        return list;
    }
}

/**
 * @param {Uint8Array} bytes
 * @param {number} at
 */
export function textAt(bytes, at) {
    return decoder.decode(bytes.subarray(at, bytes.indexOf(0, at)));
}

/**
 * Lends `use` a block of the engine's memory.
 * @template T
 * @param {Engine} engine
 * @param {number} size
 * @param {(block: number) => T} use
 * @returns {T}
 */
export function withBlock(engine, size, use) {
    const block = size < 2 ** 31 ? engine._malloc(Math.max(size, 1)) : 0;
    if (block === 0) throw new RangeError('out of memory');
    try {
        return use(block);
    } finally {
        engine._free(block);
    }
}

/**
 * Lends `use` a copy of the bytes.
 * @template T
 * @param {Engine} engine
 * @param {Uint8Array} bytes
 * @param {(block: number) => T} use
 * @returns {T}
 */
export function withBytes(engine, bytes, use) {
    return withBlock(engine, bytes.length, (block) => {
        engine.HEAPU8.set(bytes, block);
        return use(block);
    });
}

/**
 * Lends `use` the texts as C strings.
 * @template T
 * @param {Engine} engine
 * @param {string[]} texts
 * @param {(...pointers: number[]) => T} use
 * @returns {T}
 */
export function withTexts(engine, texts, use) {
    const [text, ...others] = texts;
    if (texts.length === 0) return use();
    if (typeof text !== 'string') throw new TypeError(`expected a string, not ${typeof text}`);
    if (text.includes('\0')) throw new TypeError('the text holds a NUL character; was a UTF-16 file read as UTF-8?');
    return withBytes(engine, encoder.encode(text + '\0'), (block) =>
        withTexts(engine, others, (...pointers) => use(block, ...pointers)),
    );
}
