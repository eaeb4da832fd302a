// What the workers do. Each job yields its results as they come.

/** @import { Karst, Recipe } from './karst.js' */

/** Beyond this the picture would take longer to draw than typing allows. */
const maxCells = 2048 * 2048;
const seedsKept = 12;

/**
 * @template T
 * @param {Recipe} recipe
 * @param {(recipe: Recipe) => Generator<T>} job
 */
function* using(recipe, job) {
    try {
        if (recipe.width * recipe.height > maxCells)
            throw new Error(`${recipe.width}x${recipe.height} is more than the playground's limit of 2048x2048 cells`);
        yield* job(recipe);
    } finally {
        recipe.dispose();
    }
}

/**
 * The level after `stage` steps, or after all, and at a chosen stage also the cells before that step.
 * @param {Karst} karst
 * @param {import('./address.js').View} request
 */
export function preview(karst, { toml, seed, floor: wanted, stage, firstAttempt }) {
    return using(karst.parse(toml), function* (recipe) {
        const { steps, attempts, floors } = recipe;
        const floor = Math.min(wanted, floors);
        const finished = firstAttempt ? recipe.stage(seed, 0, steps.length, floor) : recipe.generate(seed, floor);
        const explanation = recipe.explain();
        const after = (/** @type {number} */ count) => recipe.stage(seed, finished.attempt, count, floor);
        const shown = stage !== null && stage <= steps.length ? stage : null;
        const level = shown === null ? finished : after(shown);
        const before = shown === null || shown < 2 ? null : after(shown - 1).cells;
        const plays = [explanation.solution, ...explanation.evidence.map(({ play }) => play)];
        const others = new Set(plays.flatMap((play) => play?.floors ?? []).filter((other) => other !== finished.floor));
        const played = [finished, ...[...others].map((other) => recipe.generate(seed, other))];
        const isSkipped = shown !== null && !recipe.stepRuns[floor - 1][shown - 1];
        const { hash } = finished;
        yield { level, before, explanation, played, stage: shown, isSkipped, steps, attempts, floor, floors, hash };
    });
}

/**
 * Calls work(first, count) on the seeds from 1 up in batches, which grow to take about a tenth of a second.
 * @param {(first: number, count: number) => void} work
 * @param {number} seeds
 */
function* inBatches(work, seeds) {
    for (let done = 0, batch = 1, milliseconds = 0; done < seeds; ) {
        const count = Math.min(batch, seeds - done);
        const start = performance.now();
        work(done + 1, count);
        const elapsed = performance.now() - start;
        done += count;
        milliseconds += elapsed;
        if (elapsed < 50) batch *= 2;
        yield { done, milliseconds };
    }
}

/**
 * Each reason for which a seed is rejected, with the first floor that has it.
 * @param {Recipe} recipe
 * @param {number} seed
 */
function floorsByReason(recipe, seed) {
    /** @type {Record<string, number>} */
    const floors = {};
    for (let floor = 1; floor <= recipe.floors; ++floor)
        for (const name of recipe.generate(seed, floor).reasons) floors[name] ??= floor;
    return floors;
}

/**
 * The tally so far, with the lowest seeds for each reason.
 * @param {Karst} karst
 * @param {{toml: string, seeds: number, firstAttempt: boolean}} request
 */
export function sweep(karst, { toml, seeds, firstAttempt }) {
    return using(karst.parse(toml, firstAttempt ? ['attempts=1'] : []), function* (recipe) {
        /** @type {Record<string, {count: number, examples: {seed: number, floor: number}[]}>} */
        const reasons = {};
        /** @type {Record<number, string[]>} */
        const namesOf = {};
        let rejected = 0;
        /** @type {(first: number, count: number) => void} */
        const judge = (first, count) =>
            recipe.sweep(first, count).forEach((verdict, i) => {
                if (verdict === 0) return;
                ++rejected;
                const names = (namesOf[verdict] ??= recipe.reasons(verdict));
                const seed = first + i;
                for (const name of names) {
                    const reason = (reasons[name] ??= { count: 0, examples: [] });
                    if (++reason.count > seedsKept) continue;
                    reason.examples.push({ seed, floor: recipe.floors > 1 ? floorsByReason(recipe, seed)[name] : 1 });
                }
            });
        for (const progress of inBatches(judge, seeds)) yield { ...progress, rejected, reasons };
    });
}

/**
 * Milliseconds a level over a second of work, after a fifth of a second in which the browser optimises the code.
 * @param {(first: number, count: number) => void} work
 */
function timePerLevel(work) {
    /** @param {number} budget */
    const run = (budget) => {
        for (const { done, milliseconds } of inBatches(work, Infinity))
            if (milliseconds >= budget) return milliseconds / done;
        return NaN;
    };
    run(200);
    return run(1000);
}

/**
 * @param {Karst} karst
 * @param {{recipes: {name: string, toml: string}[]}} request
 */
export function* bench(karst, { recipes }) {
    for (const { name, toml } of recipes)
        yield* using(karst.parse(toml), function* (recipe) {
            const label = `${name}, ${recipe.width}x${recipe.height}`;
            const perSeed = timePerLevel((first, count) => recipe.sweep(first, count));
            yield { job: `${label}: judge`, milliseconds: perSeed / recipe.floors };
            const milliseconds = timePerLevel((first, count) => {
                for (let seed = first; seed < first + count; ++seed) recipe.generate(seed, (seed % recipe.floors) + 1);
            });
            yield { job: `${label}: generate`, milliseconds };
        });
}

/** @param {Karst} karst */
export function* builtins(karst) {
    yield karst.builtins;
}
