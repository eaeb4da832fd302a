#include "engine/sweep/result.hpp"
#include "engine/sweep/setting_json.hpp"
#include "engine/sweep/tally_json.hpp"

#include <numeric>

namespace karst {
namespace {

Json level_id_json(LevelId level) { return {{"seed", std::to_string(level.seed)}, {"attempt", level.attempt}}; }

void add_examples(Json& json, const Examples& examples) {
    Json seeds = Json::array();
    Json attempts = Json::array();
    for (const LevelId level : examples.levels) {
        seeds.push_back(std::to_string(level.seed));
        attempts.push_back(level.attempt);
    }
    json["seeds"] = std::move(seeds);
    json["attempts"] = std::move(attempts);
}

void add_failure_details(Json& failure, const FailureTally& tally) {
    failure["rejected_seeds"] = tally.rejected_seeds;
    add_examples(failure, tally.examples);
}

Json timing_json(const SweepResult& result) {
    const Timing& timing = result.timing;
    const double sampled = std::accumulate(timing.stage_seconds.begin(), timing.stage_seconds.end(), 0.0);
    Json steps = Json::array();
    for (std::size_t stage = 0; stage < timing.stage_seconds.size(); ++stage)
        steps.push_back({{"step", stage_name(result.recipe, stage)},
                         {"share", sampled > 0 ? timing.stage_seconds[stage] / sampled : 0},
                         {"sampled_seconds", timing.stage_seconds[stage]}});
    return {{"seconds", timing.seconds},
            {"levels_per_second", timing.seconds > 0 ? static_cast<double>(result.tally.levels) / timing.seconds : 0},
            {"threads", timing.threads},
            {"isa", timing.isa},
            {"resumed_seeds", timing.resumed_seeds},
            {"steps", std::move(steps)}};
}

} // namespace

std::string sweep_json(const SweepResult& result) {
    const Tally& tally = result.tally;
    Json ranges = Json::array();
    for (const SeedRange range : result.covered.ranges())
        ranges.push_back(Json::array({std::to_string(range.first), std::to_string(range.last)}));
    const TallyView view{tally, result.recipe.checks, result.recipe.width, result.recipe.height};
    Json rejected_examples;
    add_examples(rejected_examples, tally.rejected_examples);
    const Interval interval = confidence_interval(tally.rejected, tally.seeds());

    return json_text({{"format", sweep_format},
                      {"version", sweep_format_version},
                      {"recipe", setting_json(result.recipe.resolved)},
                      {"ranges", std::move(ranges)},
                      {"seeds", tally.seeds()},
                      {"accepted", tally.accepted},
                      {"rejected", tally.rejected},
                      {"rejected_interval", Json::array({interval.low, interval.high})},
                      {"rejected_examples", std::move(rejected_examples)},
                      {"levels", tally.levels},
                      {"attempts", tally.attempts},
                      {"worst", tally.seeds() > 0 ? level_id_json(tally.worst) : Json()},
                      {"failures", failures_json(view, add_failure_details)},
                      {"metrics", metrics_json(view, level_id_json)},
                      {"heat_map", heat_map_json(tally)},
                      {"timing", timing_json(result)}});
}

} // namespace karst
