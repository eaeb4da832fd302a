// Each kernel on each instruction set that this CPU has. Names are KERNEL/VARIANT/SIZE/ISA.

#include "bench/support/harness.hpp"
#include "engine/core/text.hpp"
#include "engine/steps/noise.hpp"
#include "engine/steps/smooth_noise.hpp"
#include "engine/sweep/threads.hpp"
#include "kernels/dispatch.hpp"

#define STB_PERLIN_IMPLEMENTATION
#include <stb_perlin.h>

namespace karst::bench {
namespace {

using benchmark::State;

void time_noise(State& state, Size size, const Backend& backend) {
    const NoiseStep step{noise_threshold(Rng::threefry, 0.45)};
    Grid floor(size.width, size.height);
    for (std::uint64_t seed = 1; state.KeepRunning(); ++seed)
        fill_noise(floor, step, CounterStream(seed), {0, 0}, backend);
    report_per_cell(state, size);
}

constexpr int field_octaves = 4;

void time_field(State& state, Size size, int scale, const Backend& backend) {
    const NoisePlan plan({scale, scale}, field_octaves);
    const std::int32_t least = plan.quantile(0);
    const std::int32_t end = plan.quantile(20'000);
    SmoothNoise noise;
    Grid floor(size.width, size.height);
    for (std::uint64_t seed = 1; state.KeepRunning(); ++seed) {
        noise.begin(plan, CounterStream(seed), 0, backend);
        floor.reset(size.width, size.height);
        noise.cut(floor, {}, least, end);
    }
    report_per_cell(state, size);
}

/// Its time does not depend on the scale.
void time_stb_perlin(State& state, Size size) {
    Grid floor(size.width, size.height);
    for (int seed = 0; state.KeepRunning(); ++seed)
        for (int y = 0; y < size.height; ++y)
            for (int x = 0; x < size.width; ++x)
                floor.set({x, y},
                          stb_perlin_fbm_noise3(static_cast<float>(x) / 32, static_cast<float>(y) / 32,
                                                static_cast<float>(seed % 256), 2, 0.5F, field_octaves) < -0.15F);
    benchmark::DoNotOptimize(floor.words());
    report_per_cell(state, size);
}

void time_counting(State& state, Size size, const Backend& backend) {
    const Grid& floor = maps_of(Scene::noise, size).front();
    while (state.KeepRunning()) benchmark::DoNotOptimize(backend.count(floor));
    report_per_cell(state, size);
}

/// The first cell of the largest region from the middle of the map on.
Point search_start(const Grid& floor) {
    Regions regions;
    regions.label(floor, false, {});
    Grid largest = floor;
    regions.keep_only(largest, [keep = regions.largest()](std::uint32_t region) { return region == keep; });
    return *largest.first_from({floor.width() / 2, floor.height() / 2});
}

void time_search(State& state, Scene scene, Size size, Searcher::Method method, const Backend& backend) {
    const std::vector<Grid>& maps = maps_of(scene, size);
    std::vector<Point> starts;
    starts.reserve(maps.size());
    for (const Grid& floor : maps) starts.push_back(search_start(floor));
    Searcher searcher(method);
    double rings = 0;
    for (std::size_t turn = 0; state.KeepRunning(); turn = (turn + 1) % maps.size())
        rings += searcher.flood(maps[turn], starts[turn], Movement::four_way, backend).distance;
    state.counters["depth"] = benchmark::Counter(rings, benchmark::Counter::kAvgIterations);
    report_per_cell(state, size);
}

void add_steps(Size size, const kernels::Table* table) {
    for (const int radius : {1, 2, 5, 16}) {
        for (const Counts counts : {Counts::adders, Counts::summed_area}) {
            if (counts == Counts::adders && radius > kernels::max_adder_radius) continue;
            add(concat("step/", counts == Counts::adders ? "adders" : "sat", "/r", radius, '/', size.name(), '/',
                       table->name),
                [=](State& state) { time_step(state, size, radius, {table, counts}); });
        }
    }
}

void add_searches(const kernels::Table* table) {
    using enum Searcher::Method;
    for (const auto& [name, method] :
         {std::pair{"rings", rings}, {"blocks", blocks}, {"frontier", frontier}, {"cheapest", cheapest}})
        for (const Scene scene : {Scene::cave, Scene::maze, Scene::serpentine})
            for (const Size size : {level_size, Size{256, 256}, Size{1024, 1024}})
                if (method != rings || scene != Scene::serpentine || size.width < 1024) // that one takes seconds
                    add(concat("search/", name, '/', name_of(scene), '/', size.name(), '/', table->name),
                        [=, chosen = method](State& state) { time_search(state, scene, size, chosen, {table}); });
}

void add_kernels(const kernels::Table* table) {
    for (const Size size : {level_size, large_size}) {
        const std::string where = concat('/', size.name(), '/', table->name);
        add("noise" + where, [=](State& state) { time_noise(state, size, {table}); });
        for (const int scale : {32, 256})
            add(concat("field/scale", scale, where), [=](State& state) { time_field(state, size, scale, {table}); });
        add("count" + where, [=](State& state) { time_counting(state, size, {table}); });
        add_steps(size, table);
        for (const Scene scene : all_scenes)
            add(concat("label/", name_of(scene), where),
                [=](State& state) { time_labelling(state, scene, size, {table}); });
    }
    add_searches(table);
}

} // namespace

void add_benchmarks() {
    for (const kernels::Table* table : kernels::available_tables()) add_kernels(table);
    add("field/stb_perlin/" + level_size.name(), [](State& state) { time_stb_perlin(state, level_size); });
    for (const int threads : {1, 2})
        add(concat("label/cave/16384x16384/threads", threads),
            [=](State& state) {
                time_labelling(state, Scene::cave, {16384, 16384}, {.executor = tbb_executor(threads)});
            })
            ->UseRealTime()
            ->MinTime(0.3);
}

} // namespace karst::bench
