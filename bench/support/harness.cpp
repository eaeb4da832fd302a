#include "bench/support/harness.hpp"

namespace karst::bench {
namespace {

bool any_failed = false;

} // namespace

benchmark::internal::Benchmark* add(const std::string& name, std::function<void(benchmark::State&)> body) {
    const auto guarded = [body = std::move(body)](benchmark::State& state) {
        try {
            body(state);
        } catch (const std::exception& error) {
            state.SkipWithError(error.what());
            any_failed = true;
        }
    };
    return benchmark::RegisterBenchmark(name.c_str(), guarded)->Unit(benchmark::kMicrosecond);
}

void report_per_cell(benchmark::State& state, Size size) {
    using benchmark::Counter;
    state.counters["per_cell"] =
        Counter(static_cast<double>(size.cells()), Counter::kIsIterationInvariantRate | Counter::kInvert);
}

// Counting takes the same time whatever the cells are, so the one map is stepped again and again.
void time_step(benchmark::State& state, Size size, int radius, const Backend& backend) {
    const AutomatonStep step = majority_step(radius);
    const Grid noise = maps_of(Scene::noise, size).front();
    Grid floor = noise;
    Automaton automaton;
    automaton.run(floor, step, backend);
    for (std::uint64_t round = 0; state.KeepRunning(); ++round) {
        if (round % 4 == 0) floor = noise; // or it would turn to rock, which is passed over
        automaton.run(floor, step, backend);
    }
    report_per_cell(state, size);
}

void time_labelling(benchmark::State& state, Scene scene, Size size, const Backend& backend) {
    const std::vector<Grid>& maps = maps_of(scene, size);
    Regions regions;
    regions.label(maps.front(), false, backend);
    state.counters["regions"] = regions.count();
    for (std::size_t turn = 0; state.KeepRunning(); ++turn) regions.label(maps[turn % maps.size()], false, backend);
    report_per_cell(state, size);
}

} // namespace karst::bench

int main(int argc, char** argv) {
    benchmark::Initialize(&argc, argv);
    if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
    benchmark::AddCustomContext("best_isa", karst::Backend().kernels->name);
    karst::bench::add_benchmarks();
    benchmark::RunSpecifiedBenchmarks();
    benchmark::Shutdown();
    return karst::bench::any_failed ? 1 : 0;
}
