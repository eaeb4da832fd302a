#include "engine/world/proof/world_judge.hpp"

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/metrics/formula.hpp"

#include <numeric>

namespace karst {
namespace {

/// The tile or item of a metric such as count_gem.
std::optional<Mark> subject_of(Metric metric, std::string_view prefix, const Rules& rules) {
    const std::string& name = rules.name_of(metric);
    if (!name.starts_with(prefix) || rules.declared[index_of(metric)]) return std::nullopt;
    return rules.legend->named(name.substr(prefix.size()));
}

bool needs_proof(Metric metric, const Rules& rules) {
    return metric == Metric::items_unreachable || subject_of(metric, "unreachable_", rules);
}

/// Without formulas.
std::vector<Metric> measured_in_world(const Rules& rules, const MetricSet& extra) {
    MetricSet set = rules.needed_metrics() | extra;
    for (const Metric route : rules.routes) set.set(index_of(route));
    std::vector<Metric> metrics = metrics_in(set.set(index_of(Metric::open)).set(index_of(Metric::regions)));
    std::erase_if(metrics, [&](Metric metric) { return rules.kind_of(metric).formula != nullptr; });
    return metrics;
}

std::optional<std::int64_t> measure_in_world(Metric metric, const WorldFacts& facts, const Inventory* inventory,
                                             const WorldProof& proof, const Rules& rules) {
    if (metric == Metric::open) return facts.totals.open_cells;
    if (metric == Metric::regions) return facts.totals.regions;
    if (const std::optional<Mark> mark = subject_of(metric, "count_", rules))
        return mark->kind == Mark::Kind::tile ? inventory->tile_counts[mark->number]
                                              : facts.things[2 + mark->number].count;
    if (!proof.unreachable_items) return std::nullopt;
    const std::vector<std::int64_t>& lost = *proof.unreachable_items;
    if (const std::optional<Mark> mark = subject_of(metric, "unreachable_", rules)) return lost[mark->number];
    return std::accumulate(lost.begin(), lost.end(), std::int64_t{0});
}

/// Without stairs or obstacles nothing is promised but what the checks say.
bool is_played(const WorldFacts& facts, const Inventory* inventory, const Rules& rules) {
    return rules.terms.side || facts.things[0].count + facts.things[1].count > 0 ||
           (inventory != nullptr && inventory->has_obstacles);
}

} // namespace

void require_world_metrics(const Rules& rules, const MetricSet& extra) {
    for (const Metric metric : measured_in_world(rules, extra))
        if (metric != Metric::open && metric != Metric::regions && !subject_of(metric, "count_", rules) &&
            !needs_proof(metric, rules))
            throw Error(concat(rules.name_of(metric), ": a world cannot measure this; it has open, regions, "
                                                      "count_NAME, items_unreachable and unreachable_NAME"));
}

WorldVerdict judge_world(const WorldFacts& facts, Fault fault, const Rules& rules, const MetricSet& extra, int threads,
                         const Backend& backend) {
    const std::vector<Metric> metrics = measured_in_world(rules, extra);
    const auto any_metric = [&](auto holds) { return std::any_of(metrics.begin(), metrics.end(), holds); };
    const bool counts_tiles = any_metric([&](Metric metric) {
        const std::optional<Mark> mark = subject_of(metric, "count_", rules);
        return mark && mark->kind == Mark::Kind::tile;
    });
    std::optional<Inventory> taken;
    if (counts_tiles || (CellSorter(rules).knows_obstacles() && !rules.terms.side))
        taken = take_inventory(facts.world, rules, threads, backend);
    const Inventory* inventory = taken ? &*taken : nullptr;

    WorldVerdict result;
    Verdict& verdict = result.verdict;
    if (facts.totals.open_cells == 0 && fault == Fault::none) fault = Fault::no_floor;
    WorldProof proof;
    if (fault == Fault::none &&
        (is_played(facts, inventory, rules) || any_metric([&](Metric metric) { return needs_proof(metric, rules); }))) {
        proof = prove_world(facts, inventory, rules, threads, backend);
        fault = proof.fault;
        if (!proof.why.empty()) result.whys.emplace_back(Reason(fault), proof.why);
    }
    if (fault != Fault::none) verdict.add(Reason(fault));
    if (rules.require_stairs && facts.things[0].count == 0) verdict.add(Reason(Fault::missing_entrance));
    if (rules.require_stairs && facts.things[1].count == 0) verdict.add(Reason(Fault::missing_exit));
    for (const Metric metric : metrics)
        if (const auto value = measure_in_world(metric, facts, inventory, proof, rules))
            verdict.metrics.set(metric, *value);

    const Tiling& tiling = facts.world.head.tiling;
    Bounds(rules, rules.checks, tiling.width, tiling.height).apply_to(verdict);
    Calculator calculator(rules);
    if (!rules.formulas.empty()) calculator.judge(rules.checks, {tiling.width, tiling.height}, verdict);
    for (const Reason reason : verdict.reasons)
        if (!reason.is_fault() && rules.kind_of(reason.metric()).formula)
            result.whys.emplace_back(reason, calculator.values_in(reason.metric()));
    return result;
}

} // namespace karst
