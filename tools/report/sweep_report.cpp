#include "tools/report/sweep_report.hpp"

#include "engine/recipe/generator.hpp"
#include "tools/text/numbers.hpp"
#include "tools/text/summary.hpp"

#include <algorithm>
#include <cmath>
#include <fmt/core.h>

namespace karst::report {
namespace {

bool walls_up_pockets(const Step& step) { return std::holds_alternative<in_worlds::Prunes>(step.role); }

/// A program is not run again for a seed that had an incident, which may be a hang.
Specimen run_again(const SweepResult& result, std::string_view recipe_words, LevelId id) {
    Specimen specimen{"seed " + seed_text(id),
                      gen_command(recipe_words, result.recipe, id, result.source->id().is_worlds())};
    if (const auto incident = result.tally.incidents.find(id.seed); incident != result.tally.incidents.end()) {
        specimen.incident = incident->second;
    } else if (result.source->is_at_hand()) {
        const auto maker = result.source->new_maker(result.recipe, {}, result.tally.metrics_seen());
        const Outcome& outcome = maker->make_again(id, nullptr);
        if (outcome.has_level()) specimen.level = outcome.level;
        specimen.verdict = outcome.verdict;
        specimen.floor = outcome.floor;
        specimen.incident = outcome.incident;
    }
    return specimen;
}

Specimen regenerate(const SweepResult& result, std::string_view recipe_words, LevelId id) {
    if (!result.source->id().is_steps()) return run_again(result, recipe_words, id);
    const Recipe& recipe = result.recipe;
    Grid walled_up(recipe.width, recipe.height);
    // Gathers the floor as each pruning step finds it, and takes away the floor as that step and the last leave it.
    Grid before;
    const StageObserver watch = [&](std::size_t stage, const Level& level) {
        const bool pruned = stage > 0 && stage <= recipe.steps.size() && walls_up_pockets(recipe.steps[stage - 1]);
        for (std::size_t i = 0; i < walled_up.word_count(); ++i)
            walled_up.words()[i] =
                (walled_up.words()[i] | (pruned ? before.words()[i] : 0)) & ~level.floor().words()[i];
        if (stage < recipe.steps.size() && walls_up_pockets(recipe.steps[stage])) before = level.floor();
    };
    const auto maker = result.source->new_maker(recipe, {}, result.tally.metrics_seen());
    const Outcome& outcome = maker->make_again(id, &watch);
    return {fmt::format("seed {}{}", seed_text(id), recipe.attempts > 1 ? fmt::format(", attempt {}", id.attempt) : ""),
            gen_command(recipe_words, recipe, id),
            outcome.level,
            outcome.verdict,
            std::move(walled_up),
            "",
            id.floor};
}

std::vector<Blame> blames_of(const SweepResult& result, LevelId id) {
    const auto maker = result.source->new_maker(result.recipe, {}, {});
    return blame_steps(*maker, maker->make_again(id, nullptr), result.recipe, {});
}

/// The first attempts of the first seeds, on one floor after another.
std::vector<LevelId> first_levels(const SeedSet& seeds, std::uint64_t sample_size, int floors) {
    const SeedSet first = SeedCursor(seeds).take(sample_size);
    std::vector<LevelId> levels;
    for (const SeedRange range : first.ranges())
        for (std::uint64_t offset = 0; offset <= range.last - range.first; ++offset)
            levels.push_back({range.first + offset, 0, floors > 1 ? static_cast<int>(levels.size()) % floors + 1 : 0});
    return levels;
}

/// Varies the walls of the first noise step, which move a cave's metrics more than any other value.
std::string tune_command(const Recipe& recipe, std::string_view recipe_words) {
    const auto is_noise = [](const Step& step) { return step.name == "noise"; };
    const auto noise = std::find_if(recipe.steps.begin(), recipe.steps.end(), is_noise);
    if (noise == recipe.steps.end()) return "";
    const auto index = noise - recipe.steps.begin();
    const Setting& step = std::get<Setting::List>(recipe.resolved.find("step")->value)[index];
    const Setting* given = step.find("walls");
    if (given == nullptr || given->as<double>() == nullptr) return ""; // it changes over the floors or the map
    const double walls = std::round(100 * *given->as<double>()) / 100;
    const bool is_only = std::none_of(noise + 1, recipe.steps.end(), is_noise);
    return fmt::format("karst tune {} --vary {}.walls={:.2f}..{:.2f}:0.01", recipe_words,
                       is_only ? "noise" : "step." + (noise->id.empty() ? std::to_string(noise->number) : noise->id),
                       std::max(walls - 0.08, 0.0), std::min(walls + 0.08, 1.0));
}

RunTime run_time(const SweepResult& result) {
    const Timing& timing = result.timing;
    RunTime time{timing.seconds, timing.threads, timing.isa};
    if (!result.source->id().is_steps()) return time;
    for (std::size_t stage = 0; stage < timing.stage_seconds.size(); ++stage)
        time.stages.push_back({std::string(stage_name(result.recipe, stage)), timing.stage_seconds[stage]});
    return time;
}

} // namespace

Report sweep_report(const SweepResult& result, std::string_view recipe_words) {
    const Recipe& recipe = result.recipe;
    const bool is_steps = result.source->id().is_steps();
    return {
        .title = std::string(recipe_words),
        .subtitle = fmt::format("{}{} ({})", is_steps ? fmt::format("{}×{} · ", recipe.width, recipe.height) : "",
                                counted(result.covered.size(), "seed"), result.covered.text()),
        .view = result.view(),
        .time = run_time(result),
        .specimen = [&result, words = std::string(recipe_words)](LevelId id) { return regenerate(result, words, id); },
        .blames = [&result](LevelId id) { return blames_of(result, id); },
        .samples = first_levels(result.covered, is_steps ? std::max(200, 40 * std::min(result.floors(), 25)) : 16,
                                result.floors()),
        .recipe = to_toml(recipe.resolved),
        .next_command = is_steps ? tune_command(recipe, recipe_words) : "",
        .gap = missing_text(result, 4)};
}

} // namespace karst::report
