#include "engine/core/error.hpp"
#include "engine/core/hash.hpp"
#include "engine/core/text.hpp"
#include "engine/io/console.hpp"
#include "engine/io/input.hpp"
#include "engine/io/process.hpp"
#include "engine/io/signals.hpp"
#include "engine/recipe/builtin.hpp"
#include "engine/recipe/chunks.hpp"
#include "engine/sweep/sweep.hpp"
#include "kernels/dispatch.hpp"
#include "tools/cli/common_options.hpp"
#include "tools/cli/pairs.hpp"
#include "tools/cli/progress.hpp"
#include "tools/cli/result_outputs.hpp"
#include "tools/cli/source_options.hpp"
#include "tools/device/plan.hpp"
#include "tools/device/show/page.hpp"
#include "tools/text/summary.hpp"

#include <algorithm>
#include <filesystem>

namespace karst::cli {
namespace {

using device::Baseline;
using device::Finding;
using device::Plan;
using device::RecipeCost;
using device::Report;

constexpr std::string_view default_bench_seeds = "1..1000000";
constexpr std::string_view default_seeds_if_all_are_made = "1..10000";
constexpr double default_seconds = 10;

device::Budget chosen_budget(const Arguments& arguments) {
    device::Budget budget{arguments.seconds("--budget"), lower_case(trim(arguments.text("--at", "p99"))),
                          arguments.bytes("--memory")};
    if (budget.at != "p50" && budget.at != "p99" && budget.at != "worst")
        throw Error(concat("--at: expected p50, p99 or worst, not ", in_quotes(arguments.text("--at"))));
    // Windows does not tell the memory of a program that has ended.
    if (budget.bytes && arguments.has("--exec")) require_posix_shell("--memory with --exec");
    return budget;
}

void add_recipe(Plan& plan, Report& report, const std::string& name, Recipe recipe) {
    require_seeds(recipe, plan.seeds);
    const std::string resolved = to_toml(recipe.resolved) + plan.source->id().detail;
    report.recipes.push_back(
        {name, hash_text(hash_bytes(resolved.data(), resolved.size())), recipe.width, recipe.height});
    plan.recipes.push_back(std::move(recipe));
}

void add_chunks(const Arguments& arguments, Point size, Plan& plan, Report& report) {
    if (!arguments.has("RECIPE")) throw Error("--chunk needs a RECIPE whose steps look only nearby");
    if (chosen_program(arguments)) throw Error("--exec does not go with --chunk");
    plan.chunks = {plan.seeds.ranges().front().first, size};
    plan.source = device::chunk_source(*plan.chunks);
    const RecipeSource source = recipe_source(arguments);
    add_recipe(plan, report, concat(shell_words(source), " --chunk ", plan.source->id().detail),
               source.load(world_recipe_options()));
}

void add_builtin_recipes(const Arguments& arguments, Plan& plan, Report& report) {
    RecipeSource source = recipe_source(arguments);
    for (const BuiltinRecipe& builtin : builtin_recipes()) {
        Setting setting = parse_toml(builtin.toml, builtin.name);
        for (const std::string& assignment : source.overrides) apply_override(setting, assignment);
        source.name = builtin.name;
        add_recipe(plan, report, shell_words(source), read_recipe(setting));
    }
    // So many recipes leave time for one thread and all of them only.
    if (plan.sweep_threads.size() > 2) plan.sweep_threads = {1, plan.sweep_threads.back()};
}

/// Also names the report's recipes.
Plan plan_for(const Arguments& arguments, Report& report) {
    Plan plan;
    const bool makes_all = report.budget.at == "worst" || report.budget.bytes;
    plan.seeds = chosen_seeds(arguments, makes_all ? default_seeds_if_all_are_made : default_bench_seeds);
    plan.backend = chosen_backend(arguments);
    plan.seconds = arguments.seconds("--time").value_or(default_seconds);
    plan.sweep_kernels = arguments.has("--isa") || arguments.has("--exec") ? std::vector{plan.backend.kernels}
                                                                           : kernels::available_tables();
    plan.sweep_threads = device::doubling_thread_counts(thread_count(arguments));
    if (const std::optional<Point> size = size_option(arguments, "--chunk", max_grid_side)) {
        add_chunks(arguments, *size, plan, report);
    } else if (arguments.has("RECIPE") || chosen_program(arguments)) {
        ChosenSource chosen(arguments);
        plan.source = chosen.source;
        add_recipe(plan, report, chosen.words, std::move(chosen.recipe));
    } else {
        add_builtin_recipes(arguments, plan, report);
    }
    return plan;
}

Baseline read_baseline(const std::string& path, bool is_renewed, const Report& report) {
    Report old = device::read_report_json(
        is_renewed ? read_own_file(path, device::max_report_bytes) : read_file(path, device::max_report_bytes), path);
    const auto is_in_old = [&](const RecipeCost& cost) { return old.counterpart_of(cost) != nullptr; };
    if (std::any_of(report.recipes.begin(), report.recipes.end(), is_in_old)) return {path, std::move(old)};
    std::vector<std::string_view> names;
    names.reserve(old.recipes.size());
    for (const RecipeCost& cost : old.recipes) names.emplace_back(cost.name);
    throw Error(concat(path, " has no recipe in common with this run", names.empty() ? "" : "; bench ", one_of(names)));
}

/// --json may renew a file of --against, as a rolling baseline.
bool is_renewed(const Arguments& arguments, const std::string& path) {
    std::error_code either_is_missing;
    return std::filesystem::equivalent(path, arguments.text("--json"), either_is_missing);
}

void measure_with_bar(const Plan& plan, Report& report) {
    constexpr std::uint64_t whole = 1'000'000;
    std::optional<ProgressBar> bar(std::in_place, whole);
    double shown = 0;
    device::measure(plan, report, [&](double share, const std::string& part) {
        if (share < std::exchange(shown, share)) bar.emplace(whole);
        bar->show(static_cast<std::uint64_t>(share * whole), part);
    });
    report.warnings = device::warnings_for(report);
}

std::string slowest_drawn(const Arguments& arguments, const Plan& plan, const RecipeCost& cost, std::size_t recipe) {
    return device::slow_cards(plan.job(recipe), cost, [&](const device::SlowSeed& slow) {
        if (!plan.chunks)
            return gen_command(cost.name, plan.recipes[recipe], {slow.seed, slow.attempts - 1, slow.floor});
        return concat("karst crop ", shell_words(recipe_source(arguments)), " --seed ", plan.chunks->world_seed,
                      " --at ", slow.place, " --size ", plan.source->id().detail);
    });
}

Status measure_and_publish(const Arguments& arguments) {
    Report report;
    report.machine = device::this_machine();
    report.budget = chosen_budget(arguments);
    const std::optional<double> max_slowdown = arguments.share("--max-slowdown");
    if (max_slowdown && !arguments.has("--against")) throw Error("--max-slowdown goes with --against");
    const Plan plan = plan_for(arguments, report);
    std::vector<Baseline> baselines;
    for (const std::string& path : arguments.all("--against"))
        baselines.push_back(read_baseline(path, is_renewed(arguments, path), report));

    catch_stop_signals();
    std::optional<OutputFile> json;
    std::optional<OutputFile> html;
    if (arguments.has("--json")) json.emplace(arguments.text("--json"));
    if (arguments.has("--html")) html.emplace(arguments.text("--html"));
    measure_with_bar(plan, report);

    std::string text = device::report_text(report);
    std::vector<Finding> findings = device::budget_findings(report);
    for (const Baseline& baseline : baselines) {
        text += device::comparison_text(report, baseline);
        if (!max_slowdown) continue;
        for (Finding& finding : device::slowdown_findings(report, baseline, *max_slowdown)) {
            if (!finding.passes && is_renewed(arguments, baseline.path)) { // or a second try would pass
                json.reset();
                finding.text += "; that file is kept as it was";
            }
            findings.push_back(std::move(finding));
        }
    }
    std::vector<OutputFile*> files;
    if (json) files.emplace_back(&*json)->write(device::report_json(report));
    if (html)
        files.emplace_back(&*html)->write(device::bench_page(report, baselines, findings, [&](std::size_t recipe) {
            return slowest_drawn(arguments, plan, report.recipes[recipe], recipe);
        }));
    publish(text + device::conclusion_text(report, findings), files);
    return std::all_of(findings.begin(), findings.end(), std::mem_fn(&Finding::passes)) ? done : verdict_failed;
}

Status bench(const Arguments& arguments) try { return measure_and_publish(arguments); } catch (const Stopped&) {
    print_message("interrupted; a part of a run gives no result");
    return interrupted;
}

const Registration bench_command{{
    40,
    "bench",
    "Measure what a level costs on this device",
    "  karst bench\n"
    "  karst bench my.toml --budget 16ms --memory 8MB --json pi.json\n"
    "  karst bench my.toml --budget 16ms --at worst --seeds 1..100000\n"
    "  karst bench my.toml --against pi.json --html devices.html",
    Options{
        {"RECIPE", "", "A TOML file, or a name from `karst recipes` (all the built-in recipes)"},
        set_option(),
        {"--budget", "TIME", "Exit with status 1 if a level takes longer than this, as in 16ms"},
        {"--at", "FIGURE", "What the budget holds for: p50, p99, or the worst of all --seeds (p99)"},
        {"--memory", "SIZE", "Exit with status 1 if any of --seeds needs more memory than this, as in 8MB"},
        {"--chunk", "WxH", "Time chunks of the recipe's world instead of levels"},
        {"--time", "TIME", "About how long to measure (10s)"},
        seeds_option(concat(default_bench_seeds, "; with --at worst or --memory, ", default_seeds_if_all_are_made)),
        output_option("--json", "Write the whole result as JSON; - is standard output"),
        output_option("--html", "Write a page with the verdict, charts and the slowest seeds"),
        {"--against", "FILE", "Compare with the JSON of another device or build; may be repeated", false, true},
        {"--max-slowdown", "SHARE", "Exit with status 1 if levels are clearly slower than that by more, as in 10%"}} +
        exec_options() + speed_options("Time sweeps on 1, 2, 4 and up to N threads"),
    bench,
}};

} // namespace
} // namespace karst::cli
