#include "engine/store/tally_json.hpp"

#include <algorithm>

namespace karst {
namespace {

Json histogram_json(const Histogram& histogram) {
    const auto first =
        std::find_if(histogram.counts.begin(), histogram.counts.end(), [](std::uint64_t count) { return count != 0; });
    return {{"first", histogram.start_of(first - histogram.counts.begin())},
            {"bin_width", std::int64_t{1} << histogram.shift},
            {"counts", std::vector(first, histogram.counts.end())}};
}

Json metric_tally_json(Per per, const MetricTally& tally, std::int64_t whole,
                       const std::function<Json(LevelId)>& level_json) {
    const auto shown = [&](std::int64_t value) { return metric_json(per, value, whole); };
    return {{"count", tally.count},
            {"min", shown(tally.min.value)},
            {"p1", shown(tally.quantile(0.01))},
            {"p50", shown(tally.quantile(0.5))},
            {"p99", shown(tally.quantile(0.99))},
            {"max", shown(tally.max.value)},
            {"mean", static_cast<double>(tally.sum) / static_cast<double>(tally.count) / static_cast<double>(whole)},
            {"min_at", level_json(tally.min.level)},
            {"max_at", level_json(tally.max.level)},
            {"denominator", whole},
            {"sum", tally.sum.text()},
            {"histogram", histogram_json(tally.histogram)}};
}

} // namespace

Json failures_json(const TallyView& view, const std::function<void(Json&, const FailureTally&)>& add_details) {
    Json failures = Json::array();
    for (const auto& [reason, tally] : view.tally.failures) {
        Json failure{{"check", view.rules.check_of(reason)}};
        if (!reason.side_name().empty()) failure["side"] = reason.side_name();
        if (const auto bound = view.rules.bound_of(reason)) failure["bound"] = *bound;
        failure["count"] = tally.levels;
        add_details(failure, tally);
        failures.push_back(std::move(failure));
    }
    return failures;
}

Json metrics_json(const TallyView& view, const std::map<Metric, MetricTally>& tallies,
                  const std::function<Json(LevelId)>& level_json) {
    Json metrics = Json::object();
    for (const auto& [metric, tally] : tallies)
        metrics[view.rules.name_of(metric)] =
            metric_tally_json(view.rules.per(metric), tally, view.denominator_of(metric), level_json);
    return metrics;
}

Json heat_map_json(const TallyView& view) {
    const Tally& tally = view.tally;
    const HeatMap& map = tally.heat_map;
    std::vector<std::int64_t> bins;
    for (std::int64_t bin = 0; bin < std::ssize(map.counts); ++bin)
        if (map.counts[bin] != 0)
            bins.insert(bins.end(), {map.across.start_of(bin % HeatMap::side), map.up.start_of(bin / HeatMap::side),
                                     static_cast<std::int64_t>(map.counts[bin])});
    return {{"x", view.rules.name_of(tally.heat_x)},
            {"y", view.rules.name_of(tally.heat_y)},
            {"bin_size", Json::array({std::int64_t{1} << map.across.shift, std::int64_t{1} << map.up.shift})},
            {"bins", bins}};
}

} // namespace karst
