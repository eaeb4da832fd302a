#include "engine/sweep/result.hpp"
#include "engine/sweep/setting_json.hpp"

#include <algorithm>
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

Json failures_json(const SweepResult& result) {
    Json failures = Json::array();
    for (std::size_t number = 0; number < Reason::count; ++number) {
        const FailureTally& tally = result.tally.failures[number];
        if (tally.levels == 0) continue;
        const Reason reason(number);
        Json failure{{"check", reason.check()}};
        if (const auto bound = broken_bound(result.recipe.checks, reason)) {
            failure["side"] = reason.side();
            failure["bound"] = *bound;
        }
        failure["count"] = tally.levels;
        failure["rejected_seeds"] = tally.rejected_seeds;
        add_examples(failure, tally.examples);
        failures.push_back(std::move(failure));
    }
    return failures;
}

Json histogram_json(const Histogram& histogram) {
    const auto first =
        std::find_if(histogram.counts.begin(), histogram.counts.end(), [](std::uint64_t count) { return count != 0; });
    return {{"first", std::int64_t{first - histogram.counts.begin()} << histogram.shift},
            {"bin_width", std::int64_t{1} << histogram.shift},
            {"counts", std::vector(first, histogram.counts.end())}};
}

Json metric_tally_json(Metric metric, const MetricTally& tally, std::int64_t whole) {
    const auto shown = [&](std::int64_t value) { return metric_json(metric, value, whole); };
    return {{"count", tally.count},
            {"min", shown(tally.min.value)},
            {"p1", shown(tally.quantile(0.01))},
            {"p50", shown(tally.quantile(0.5))},
            {"p99", shown(tally.quantile(0.99))},
            {"max", shown(tally.max.value)},
            {"mean", static_cast<double>(tally.sum) / static_cast<double>(tally.count) / static_cast<double>(whole)},
            {"min_at", level_id_json(tally.min.level)},
            {"max_at", level_id_json(tally.max.level)},
            {"denominator", whole},
            {"sum", std::to_string(tally.sum)},
            {"histogram", histogram_json(tally.histogram)}};
}

Json heat_map_json(const Tally& tally) {
    const HeatMap& map = tally.heat_map;
    std::vector<std::uint64_t> bins;
    for (std::size_t bin = 0; bin < map.counts.size(); ++bin)
        if (map.counts[bin] != 0)
            bins.insert(bins.end(),
                        {bin % HeatMap::side << map.x_shift, bin / HeatMap::side << map.y_shift, map.counts[bin]});
    return {{"x", info_of(tally.heat_x).name},
            {"y", info_of(tally.heat_y).name},
            {"bin_size", Json::array({std::int64_t{1} << map.x_shift, std::int64_t{1} << map.y_shift})},
            {"bins", bins}};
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
    Json metrics = Json::object();
    for (const MetricInfo& info : metric_table)
        if (const MetricTally& metric = tally.metrics[index_of(info.metric)]; metric.count > 0)
            metrics[std::string(info.name)] = metric_tally_json(
                info.metric, metric, denominator(info.metric, result.recipe.width, result.recipe.height));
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
                      {"failures", failures_json(result)},
                      {"metrics", std::move(metrics)},
                      {"heat_map", heat_map_json(tally)},
                      {"timing", timing_json(result)}});
}

} // namespace karst
