// Single steps at 1, 10 and 100 times a level's cells. A step is linear if its `per_cell` stays about the same.
// Also chunks of an endless world.

#include "bench/steps.hpp"

#include "bench/support/harness.hpp"
#include "engine/core/text.hpp"
#include "engine/recipe/chunks.hpp"
#include "engine/recipe/generator.hpp"

#include <chrono>

namespace karst::bench {
namespace {

constexpr std::string_view step_legend = R"(
tile.door = {}
tile.water = { walk = false }
tile.gate = { needs = "key", spends = true }
item.key = {}
)";

constexpr std::string_view rooms = "{use = 'bsp'},";
constexpr std::string_view rooms_and_stairs = "{use = 'bsp'}, {use = 'stairs'},";
constexpr std::string_view vault = "{use = 'stamp', protect = true, turn = true, rows = ['#####', '#...#', '##.##']";

struct TimedStep {
    std::string_view name;
    std::string steps;
};

/// What is counted grows with the map.
std::vector<TimedStep> timed_steps(int scale) {
    const std::string vaults = concat(rooms, vault, ", count = ", 2 * scale, '}');
    return {{"paint", concat(rooms, "{use = 'paint', tile = 'water', keep_connected = true, shape = "
                                    "[{use = 'noise', walls = 0.55}, {use = 'automaton', times = 4}]}")},
            {"doors", concat(rooms, "{use = 'doors'}")},
            {"lock_exit", concat(rooms_and_stairs, "{use = 'lock', count = 3}")},
            {"lock_sides", concat(rooms_and_stairs, "{use = 'lock', guards = 'side', count = ", scale, '}')},
            {"maze", "{use = 'maze', braid = 0.5}"},
            {"protected_stamp", vaults},
            {"link_round_stamps", concat(vaults, ", {use = 'link'}")},
            {"bsp_loops", "{use = 'bsp', loops = 0.3, corridor_width = 2}"},
            {"shaft", concat(rooms, "{use = 'stairs', place = 'shaft'}")},
            {"spaced_items", concat(rooms_and_stairs, "{use = 'items', in = 'rooms', min_distance = 20, spacing = 4, ",
                                    "count = ", 10 * scale, '}')}};
}

void time_last_step(benchmark::State& state, const std::string& steps, Size size) {
    using Clock = std::chrono::steady_clock;
    const Recipe recipe = read_recipe(parse_toml(
        concat("width = ", size.width, "\nheight = ", size.height, step_legend, "step = [", steps, ']'), "recipe"));
    Clock::time_point start;
    std::chrono::duration<double> taken{};
    const StageObserver observer = [&](std::size_t stage, const Level& /*level*/) {
        if (stage + 1 == recipe.steps.size()) start = Clock::now();
        if (stage == recipe.steps.size()) taken = Clock::now() - start;
    };
    Generator generator(recipe);
    generator.generate(0);
    double accepted = 0;
    for (std::uint64_t seed = 1; state.KeepRunning(); ++seed) {
        accepted += generator.generate(seed, &observer).verdict.accepted() ? 1 : 0;
        state.SetIterationTime(taken.count());
    }
    state.counters["accepted"] = benchmark::Counter(accepted, benchmark::Counter::kAvgIterations);
    report_per_cell(state, size);
}

Recipe endless_caves() {
    return read_recipe(parse_toml("width = 2097152\nheight = 2097152\nstep = [{use = 'noise', walls = 0.45}, "
                                  "{use = 'automaton', times = 5}, {use = 'link', within = 64}]",
                                  "recipe"),
                       world_recipe_options());
}

/// Connected chunks of plain caves: each the first of a new maker, or each the next one along.
void time_chunks(benchmark::State& state, bool is_cold) {
    const Recipe recipe = endless_caves();
    std::optional<ChunkMaker> maker;
    for (int number = 0; state.KeepRunning(); ++number) {
        if (is_cold || !maker) maker.emplace(recipe, number);
        benchmark::DoNotOptimize(maker->make({64 * (1000 + number % 30'000), 64 * 9000, 64, 64}).floor().words());
    }
}

} // namespace

void add_step_benchmarks() {
    add("chunk/cold", [](benchmark::State& state) { time_chunks(state, true); });
    add("chunk/next", [](benchmark::State& state) { time_chunks(state, false); });
    for (const Size size : {level_size, Size{253, 142}, Size{800, 450}}) {
        const int scale = static_cast<int>((size.cells() + level_size.cells() / 2) / level_size.cells());
        for (const TimedStep& step : timed_steps(scale))
            add(concat("one_step/", step.name, '/', size.name()),
                [steps = step.steps, size](benchmark::State& state) { time_last_step(state, steps, size); })
                ->UseManualTime()
                ->Iterations(2000 / scale);
    }
}

} // namespace karst::bench
