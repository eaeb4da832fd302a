#include "engine/sweep/tally.hpp"

#include <algorithm>
#include <cmath>

namespace karst {
namespace {

void widen(MetricTally& tally, MetricTally::Extreme low, MetricTally::Extreme high) {
    if (low.value <= tally.min.value && (low.value < tally.min.value || low.level < tally.min.level)) tally.min = low;
    if (high.value >= tally.max.value && (high.value > tally.max.value || high.level < tally.max.level))
        tally.max = high;
}

[[gnu::flatten]] void add_values(std::map<Metric, MetricTally>& tallies, const Metrics& values, const LevelId& level) {
    for (const auto& [metric, value] : values) {
        MetricTally& tally = tallies[metric];
        ++tally.count;
        tally.sum += value;
        tally.histogram.add(value);
        if (value <= tally.min.value || value >= tally.max.value) widen(tally, {value, level}, {value, level});
    }
}

template <class Key, class Value> const Value& entry_or_empty(const std::map<Key, Value>& entries, Key key) {
    static const Value empty;
    const auto found = entries.find(key);
    return found != entries.end() ? found->second : empty;
}

} // namespace

void Examples::insert(LevelId level) {
    const auto place =
        std::find_if(levels.begin(), levels.end(), [&](LevelId other) { return other.seed >= level.seed; });
    if (place != levels.end() && place->seed == level.seed)
        *place = std::min(*place, level);
    else
        levels.insert(place, level);
    levels.resize(std::min(levels.size(), most));
}

void Examples::merge(const Examples& other) {
    for (const LevelId level : other.levels) add(level);
}

void MetricTally::merge(const MetricTally& other) {
    count += other.count;
    sum += other.sum;
    histogram.merge(other.histogram);
    widen(*this, other.min, other.max);
}

std::int64_t MetricTally::quantile(double share) const { return std::max(histogram.quantile(share), min.value); }

void FloorTally::Spread::merge(const Spread& other) {
    count += other.count;
    sum += other.sum;
    min = std::min(min, other.min);
    max = std::max(max, other.max);
}

void FloorTally::add(const Verdict& verdict) {
    ++levels;
    for (const Reason reason : verdict.reasons) ++failures[reason];
    if (!verdict.accepted()) return;
    ++accepted;
    for (const auto& [metric, value] : verdict.metrics) metrics[metric].merge({1, value, value, value});
}

void FloorTally::merge(const FloorTally& other) {
    levels += other.levels;
    accepted += other.accepted;
    for (const auto& [metric, spread] : other.metrics) metrics[metric].merge(spread);
    for (const auto& [reason, count] : other.failures) failures[reason] += count;
}

std::optional<Reason> FloorTally::main_failure() const {
    const auto most = std::max_element(failures.begin(), failures.end(),
                                       [](const auto& a, const auto& b) { return a.second < b.second; });
    return most != failures.end() ? std::optional(most->first) : std::nullopt;
}

bool Tally::knows_failures_by_floor() const {
    std::uint64_t by_floor = 0;
    std::uint64_t in_all = 0;
    for (const FloorTally& floor : floors)
        for (const auto& entry : floor.failures) by_floor += entry.second;
    for (const auto& entry : failures) in_all += entry.second.levels;
    return !floors.empty() && by_floor == in_all;
}

std::uint64_t Tally::accepted_levels() const {
    std::uint64_t count = floors.empty() ? accepted : 0;
    for (const FloorTally& floor : floors) count += floor.accepted;
    return count;
}

bool Tally::knows_accepted_metrics() const {
    return accepted_levels() > 0 && entry_or_empty(accepted_metrics, Metric::open).count == accepted_levels();
}

const FailureTally& Tally::of(Reason reason) const { return entry_or_empty(failures, reason); }

const MetricTally& Tally::of(Metric metric) const { return entry_or_empty(metrics, metric); }

MetricSet Tally::metrics_seen() const {
    MetricSet seen;
    for (const auto& entry : metrics) seen.set(index_of(entry.first));
    return seen;
}

void Tally::note_worst(LevelId level) {
    if (seeds() == 0 || level.attempt > worst.attempt || (level.attempt == worst.attempt && level.seed < worst.seed))
        worst = level;
}

void Tally::add(LevelId level, const Verdict& verdict, bool is_last) {
    ++levels;
    placed_stairs += verdict.placed_stairs ? 1 : 0;
    add_values(metrics, verdict.metrics, level);
    if (verdict.accepted()) add_values(accepted_metrics, verdict.metrics, level);
    if (const auto x = verdict.metrics[heat_x], y = verdict.metrics[heat_y]; x && y) heat_map.add(*x, *y);
    for (const Reason reason : verdict.reasons) {
        FailureTally& failure = failures[reason];
        ++failure.levels;
        failure.examples.add(level);
    }
    if (level.floor > 0) {
        floors.resize(std::max<std::size_t>(floors.size(), level.floor));
        floors[level.floor - 1].add(verdict);
    }
    if (is_last) settle(level, verdict.reasons);
}

void Tally::settle(LevelId level, const std::vector<Reason>& reasons) {
    for (const Reason reason : reasons) ++failures[reason].rejected_seeds;
    note_worst(level);
    if (reasons.empty()) {
        ++accepted;
        attempts.resize(std::max(attempts.size(), static_cast<std::size_t>(level.attempt) + 1));
        ++attempts[level.attempt];
    } else {
        ++rejected;
        rejected_examples.add(level);
        rejected_seeds.add(level.seed, reasons);
    }
}

void Tally::note_incident(std::uint64_t seed, const std::string& incident) {
    incidents[seed] = incident;
    prune_incidents();
}

void Tally::note_assumption(const std::string& assumption) {
    constexpr std::size_t most = 24;
    assumptions.insert(assumption);
    if (assumptions.size() > most) assumptions.erase(std::prev(assumptions.end()));
}

void Tally::prune_incidents() {
    std::erase_if(incidents, [&](const auto& incident) {
        return std::none_of(failures.begin(), failures.end(), [&](const auto& failure) {
            const std::vector<LevelId>& examples = failure.second.examples.levels;
            return std::any_of(examples.begin(), examples.end(),
                               [&](LevelId level) { return level.seed == incident.first; });
        });
    });
}

void Tally::merge(const Tally& other) {
    if (other.seeds() > 0) note_worst(other.worst);
    accepted += other.accepted;
    rejected += other.rejected;
    levels += other.levels;
    placed_stairs += other.placed_stairs;
    attempts.resize(std::max(attempts.size(), other.attempts.size()));
    for (std::size_t i = 0; i < other.attempts.size(); ++i) attempts[i] += other.attempts[i];
    rejected_examples.merge(other.rejected_examples);
    rejected_seeds.merge(other.rejected_seeds);
    for (const auto& [reason, theirs] : other.failures) {
        FailureTally& failure = failures[reason];
        failure.levels += theirs.levels;
        failure.rejected_seeds += theirs.rejected_seeds;
        failure.examples.merge(theirs.examples);
    }
    for (const auto& [metric, theirs] : other.metrics) metrics[metric].merge(theirs);
    for (const auto& [metric, theirs] : other.accepted_metrics) accepted_metrics[metric].merge(theirs);
    heat_map.merge(other.heat_map);
    floors.resize(std::max(floors.size(), other.floors.size()));
    for (std::size_t i = 0; i < other.floors.size(); ++i) floors[i].merge(other.floors[i]);
    incidents.insert(other.incidents.begin(), other.incidents.end());
    for (const std::string& assumption : other.assumptions) note_assumption(assumption);
    prune_incidents();
}

void Tally::remove_seeds_with(Fault fault) {
    const std::uint64_t count = of(Reason(fault)).levels;
    rejected -= count;
    levels -= count;
    failures.erase(Reason(fault));
    rejected_seeds.remove(Reason(fault));
    std::erase_if(rejected_examples.levels,
                  [&](LevelId level) { return rejected_seeds.reasons_of(level.seed).empty(); });
    prune_incidents();
}

double ratio(std::uint64_t count, std::uint64_t total) {
    return static_cast<double>(count) / static_cast<double>(total);
}

Interval confidence_interval(std::uint64_t count, std::uint64_t total) {
    if (total == 0) return {};
    constexpr double z = 1.959964;
    const auto k = static_cast<double>(count);
    const auto n = static_cast<double>(total);
    const double centre = (k + z * z / 2) / (n + z * z);
    const double half = z / (n + z * z) * std::sqrt(k * (n - k) / n + z * z / 4);
    return {count == 0 ? 0 : centre - half, count == total ? 1 : centre + half};
}

} // namespace karst
