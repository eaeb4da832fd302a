// Whole levels, beside the plain C++ baseline. An iteration is one attempt at a level.

#include "bench/play.hpp"
#include "bench/steps.hpp"
#include "bench/support/harness.hpp"
#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/recipe/builtin.hpp"
#include "engine/recipe/generator.hpp"
#include "engine/sweep/sweep.hpp"
#include "kernels/dispatch.hpp"

#include "engine/io/input.hpp"
#include "engine/io/output.hpp"
#include <filesystem>

namespace karst::bench {
namespace {

using benchmark::State;

constexpr std::array<Size, 8> headline_sizes{
    {{40, 30}, level_size, {128, 128}, {256, 256}, {512, 512}, {1024, 1024}, {2048, 2048}, large_size}};

constexpr std::string_view thousand_step_walk = R"(
[[step]]
use = "walk"
steps = 1000
[[step]]
use = "stairs"
place = "walk"
)";

Recipe recipe_from(std::string_view toml, const std::vector<std::string>& overrides = {}) {
    Setting source = parse_toml(toml, "recipe");
    for (const std::string& assignment : overrides) apply_override(source, assignment);
    return read_recipe(source);
}

Recipe headline(Size size, std::string_view rng = "threefry") {
    return recipe_from(read_file(KARST_HEADLINE, max_recipe_bytes),
                       {concat("width=", size.width), concat("height=", size.height), concat("rng=", rng)});
}

/// The baseline draws other random numbers, so it is by these that the two are seen to do the same job.
void report_levels(State& state, double accepted, double distance_sum) {
    state.counters["accepted"] = benchmark::Counter(accepted, benchmark::Counter::kAvgIterations);
    state.counters["exit_distance"] = benchmark::Counter(distance_sum, benchmark::Counter::kAvgIterations);
}

// The baseline stays a program of its own, built as its first lines say. The Time column is what it reports.
void time_plain(State& state, Size size) {
    const auto levels = static_cast<double>(state.max_iterations);
    const std::string command = concat("'" KARST_PLAIN "' ", state.max_iterations, ' ', size.width, ' ', size.height);
    while (state.KeepRunningBatch(state.max_iterations)) {
        std::FILE* output = popen(command.c_str(), "r");
        if (output == nullptr) throw Error("cannot run " + command);
        double accepted = 0, distance = 0, microseconds = 0;
        const int fields = // NOLINTNEXTLINE(bugprone-unchecked-string-to-number-conversion): the count is checked
            std::fscanf(output, "%*[^,],%*[^:]:%lf,%*[^:]:%lf,%*[^:]:%lf", &accepted, &distance, &microseconds);
        if (pclose(output) != 0 || fields != 3) throw Error(command + " failed");
        state.SetIterationTime(1e-6 * microseconds * levels);
        report_levels(state, accepted, distance * levels);
    }
}

void time_attempt(State& state, const Recipe& recipe, const Backend& backend = {}) {
    Generator generator(recipe, backend);
    generator.generate_attempt(1, 0);
    std::int64_t accepted = 0;
    const auto floors = static_cast<std::uint64_t>(recipe.floors);
    for (std::uint64_t level = 0; state.KeepRunning(); ++level) {
        generator.on_floor(static_cast<int>(1 + level % floors));
        accepted += generator.generate_attempt(1 + level / floors, 0).verdict.accepted() ? 1 : 0;
    }
    state.counters["accepted"] = benchmark::Counter(static_cast<double>(accepted), benchmark::Counter::kAvgIterations);
}

void time_sweep(State& state, const Recipe& recipe, const SweepOptions& options, const SweepListener& listener = {}) {
    const SeedSet seeds({{1, static_cast<std::uint64_t>(state.max_iterations)}});
    while (state.KeepRunningBatch(state.max_iterations)) {
        const Tally tally = run_sweep(recipe, seeds, options, listener).tally;
        report_levels(state, static_cast<double>(tally.accepted),
                      static_cast<double>(tally.of(Metric::exit_distance).sum));
    }
}

void time_logged_sweep(State& state, int threads) {
    SweepOptions options;
    options.threads = threads;
    options.log_rejects = true;
    OutputFile log((std::filesystem::temp_directory_path() / "karst-rejects.csv").string()); // never committed
    time_sweep(state, headline(level_size), options, [&](const SweepResult& /*so_far*/, const LogRows& rows) {
        log.write(rows.rejects);
        return true;
    });
}

void add_headline(Size size) {
    add("plain/" + size.name(), [=](State& state) { time_plain(state, size); })->UseManualTime();
    for (const kernels::Table* table : kernels::available_tables())
        add(concat("sweep/", size.name(), '/', table->name), [=](State& state) {
            SweepOptions options;
            options.backend.kernels = table;
            time_sweep(state, headline(size), options);
        })->MeasureProcessCPUTime();
}

} // namespace

void add_benchmarks() {
    for (const Size size : headline_sizes) add_headline(size);
    add_play_benchmarks();
    add_side_benchmarks();
    add_step_benchmarks();
    for (const kernels::Table* table : kernels::available_tables())
        add(concat("attempt/headline/", table->name),
            [=](State& state) { time_attempt(state, headline(level_size), {table}); });
    for (const char* rng : {"lcg32", "rot.js", "python", "dotnet"})
        add(concat("attempt/headline/", rng), [=](State& state) { time_attempt(state, headline(level_size, rng)); });
    for (const char* movement : {"8-way", "8-way-no-cutting"})
        add(concat("attempt/headline/", movement), [=](State& state) {
            time_attempt(state,
                         recipe_from(read_file(KARST_HEADLINE, max_recipe_bytes), {concat("movement=", movement)}));
        });
    add("attempt/walk_1000_steps", [](State& state) { time_attempt(state, recipe_from(thousand_step_walk)); });
    for (const BuiltinRecipe& builtin : builtin_recipes())
        add(concat("attempt/", builtin.name), [=](State& state) { time_attempt(state, recipe_from(builtin.toml)); });
    for (const int threads : {1, 2})
        add(concat("logged_sweep/threads", threads), [=](State& state) { time_logged_sweep(state, threads); })
            ->UseRealTime()
            ->MinTime(0.3);
}

} // namespace karst::bench
