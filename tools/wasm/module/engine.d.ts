// The types of engine.js, which Emscripten makes of karst.h. Pointers are numbers, and 64-bit integers are bigints.
export interface Engine {
    HEAPU8: Uint8Array;
    _malloc(bytes: number): number;
    _free(pointer: number): void;
    [name: `_karst_${string}`]: (...values: (number | bigint)[]) => any;
}

export default function createEngine(): Promise<Engine>;
