#include "engine/core/error.hpp"
#include "engine/core/hash.hpp"
#include "engine/core/text.hpp"
#include "engine/recipe/builtin.hpp"
#include "kernels/dispatch.hpp"
#include "tools/cli/bench_chunks.hpp"
#include "tools/cli/common_options.hpp"
#include "tools/cli/progress.hpp"
#include "tools/device/text.hpp"

#include "engine/io/console.hpp"
#include "engine/io/input.hpp"
#include "engine/io/signals.hpp"
#include "tools/cli/result_outputs.hpp"
#include "tools/cli/source_options.hpp"
#include <algorithm>

namespace karst::cli {
namespace {

using device::RecipeCost;
using device::Report;

constexpr std::string_view default_bench_seeds = "1..1000000";
constexpr double default_seconds = 10;

/// How the time is shared out. The rest is for the overrun of each measurement.
constexpr double first_call_share = 0.02;
constexpr double levels_share = 0.35;
constexpr double sweeps_share = 0.55;

struct Plan {
    SourcePointer source = step_source();
    std::vector<Recipe> recipes; ///< one for each of the report's
    SeedSet seeds;
    Backend backend;
    std::vector<const kernels::Table*> sweep_kernels;
    std::vector<int> sweep_threads;
    double seconds = 0;
};

void add_recipe(Plan& plan, Report& report, const std::string& name, Recipe recipe) {
    require_seed(recipe.rng, plan.seeds.ranges().front().first);
    require_seed(recipe.rng, plan.seeds.ranges().back().last);
    const std::string resolved = to_toml(recipe.resolved) + plan.source->id().detail;
    report.recipes.push_back(
        {name, hash_text(hash_bytes(resolved.data(), resolved.size())), recipe.width, recipe.height});
    plan.recipes.push_back(std::move(recipe));
}

/// Also names the report's recipes.
Plan plan_for(const Arguments& arguments, Report& report) {
    Plan plan;
    plan.seeds = chosen_seeds(arguments, default_bench_seeds);
    plan.backend = chosen_backend(arguments);
    plan.seconds = arguments.seconds("--time").value_or(default_seconds);
    plan.sweep_kernels = arguments.has("--isa") || arguments.has("--exec") ? std::vector{plan.backend.kernels}
                                                                           : kernels::available_tables();
    plan.sweep_threads = device::doubling_thread_counts(thread_count(arguments));

    if (arguments.has("RECIPE") || chosen_program(arguments)) {
        ChosenSource chosen(arguments);
        plan.source = chosen.source;
        add_recipe(plan, report, chosen.words, std::move(chosen.recipe));
        return plan;
    }
    RecipeSource source = recipe_source(arguments);
    for (const BuiltinRecipe& builtin : builtin_recipes()) {
        Setting setting = parse_toml(builtin.toml, builtin.name);
        for (const std::string& assignment : source.overrides) apply_override(setting, assignment);
        source.name = builtin.name;
        add_recipe(plan, report, shell_words(source), read_recipe(setting));
    }
    // So many recipes leave time for one thread and all of them only.
    if (plan.sweep_threads.size() > 2) plan.sweep_threads = {1, plan.sweep_threads.back()};
    return plan;
}

std::optional<Report> report_to_compare(const Arguments& arguments, const Report& report) {
    if (!arguments.has("--against")) return std::nullopt;
    const std::string path = arguments.text("--against");
    // --json may renew the same file, as a rolling baseline.
    Report old = device::read_report_json(read_own_file(path, device::max_report_bytes), path);
    const auto is_in_old = [&](const RecipeCost& cost) { return old.counterpart_of(cost) != nullptr; };
    if (std::any_of(report.recipes.begin(), report.recipes.end(), is_in_old)) return old;
    std::vector<std::string_view> names;
    names.reserve(old.recipes.size());
    for (const RecipeCost& cost : old.recipes) names.emplace_back(cost.name);
    throw Error(concat(path, " has no recipe in common with this run", names.empty() ? "" : "; bench ", one_of(names)));
}

// The order matters: first calls fork, so they come before any thread, and single levels before sweeps heat the device.
void measure(const Plan& plan, Report& report) {
    const double each = plan.seconds / static_cast<double>(plan.recipes.size());
    const double each_sweep =
        sweeps_share * each / static_cast<double>(plan.sweep_kernels.size() * plan.sweep_threads.size());
    const auto total_microseconds = static_cast<std::uint64_t>(1e6 * plan.seconds) + 1;
    const device::Stopwatch watch;
    device::SteadinessMonitor monitor;
    ProgressBar bar(total_microseconds);
    const device::Pause pause = [&] {
        if (stop_requested()) throw Stopped();
        if (monitor.sample())
            bar.show(std::min(static_cast<std::uint64_t>(1e6 * watch.seconds()), total_microseconds), "measuring");
    };
    const auto for_each_recipe = [&](const auto& visit) {
        for (std::size_t i = 0; i < plan.recipes.size(); ++i) visit(plan.recipes[i], report.recipes[i]);
    };

    for_each_recipe([&](const Recipe& recipe, RecipeCost& cost) {
        std::ignore = plan.source->try_out(recipe, plan.seeds, plan.backend);
        cost.first_call =
            device::measure_first_call(recipe, plan.seeds, plan.backend, first_call_share * each, *plan.source);
    });
    for_each_recipe([&](const Recipe& recipe, RecipeCost& cost) {
        monitor.watch_one_thread([&] {
            cost.times =
                device::measure_levels(recipe, plan.seeds, plan.backend, levels_share * each, pause, *plan.source);
        });
        if (!plan.source->id().is_steps())
            std::tie(cost.width, cost.height) = std::pair(cost.times.size.x, cost.times.size.y);
    });
    for_each_recipe([&](const Recipe& recipe, RecipeCost& cost) {
        for (const int threads : plan.sweep_threads)
            for (const kernels::Table* table : plan.sweep_kernels)
                cost.sweeps.push_back(device::measure_throughput(recipe,
                                                                 {table, plan.backend.counts, {}, plan.backend.stop},
                                                                 threads, each_sweep, pause, plan.source));
    });
    report.isa = plan.backend.kernels->name;
    report.steadiness = monitor.result();
    report.warnings = device::warnings_for(report);
}

Status bench(const Arguments& arguments) {
    if (arguments.has("--chunk"))
        return bench_chunks(arguments, arguments.seconds("--time").value_or(default_seconds),
                            arguments.seconds("--budget"));
    Report report;
    report.machine = device::this_machine();
    report.budget = arguments.seconds("--budget");
    const Plan plan = plan_for(arguments, report);
    const std::optional<Report> old = report_to_compare(arguments, report);

    catch_stop_signals();
    std::optional<OutputFile> json;
    if (arguments.has("--json")) json.emplace(arguments.text("--json"));
    try {
        measure(plan, report);
    } catch (const Stopped&) {
        print_message("interrupted; a part of a run gives no result");
        return interrupted;
    }

    if (json) json->write(device::report_json(report));
    const std::string text = device::report_text(report) +
                             (old ? device::comparison_text(report, *old, arguments.text("--against")) : "") +
                             device::conclusion_text(report);
    publish(text, json ? std::vector{&*json} : std::vector<OutputFile*>{});
    return report.passes() ? done : verdict_failed;
}

const Registration bench_command{{
    40,
    "bench",
    "Measure what a level costs on this device",
    "  karst bench\n"
    "  karst bench my.toml --budget 16ms --json pi.json\n"
    "  karst bench my.toml --against pi.json",
    Options{{"RECIPE", "", "A TOML file, or a name from `karst recipes` (all the built-in recipes)"},
            set_option(),
            {"--budget", "TIME", "Exit with status 1 if p99 of a level is longer than this, as in 16ms"},
            {"--chunk", "WxH", "Time chunks of the recipe's world instead of levels"},
            {"--time", "TIME", "About how long to measure (10s)"},
            seeds_option(default_bench_seeds),
            output_option("--json", "Write the whole result as JSON; - is standard output"),
            {"--against", "FILE", "Compare with the JSON of another device or version"}} +
        exec_options() + speed_options(),
    bench,
}};

} // namespace
} // namespace karst::cli
