#include "engine/play/gates.hpp"

#include <algorithm>

namespace karst::play {

void Gates::weigh(const Chart& chart, const std::vector<bool>& goals) {
    const Zones& zones = chart.zones();
    chart.budget().spend(zones.size() * (1 + zones.key_kinds()) + zones.graph().edge_count());
    facts_.assign(zones.size(), {});
    find_passages(chart, goals);
    for (int key = 0; key < zones.key_kinds(); ++key) find_gains(chart, key);
}

// An edge that leaves what a zone dominates ends at a dominator of it, or at a child of one.
void Gates::find_passages(const Chart& chart, const std::vector<bool>& goals) {
    const Graph& graph = chart.zones().graph();
    const auto join = [&](Facts& facts, Node dominator) {
        if (facts.highest_joined == no_node || chart.dominates(dominator, facts.highest_joined))
            facts.highest_joined = dominator;
    };
    for (auto place = chart.order().rbegin(); place != chart.order().rend(); ++place) {
        const Node node = *place;
        Facts& facts = facts_[node];
        join(facts, node);
        for (const Graph::Edge& edge : graph.from(node))
            if (edge.to != chart.above(node))
                join(facts, chart.dominates(edge.to, node) ? edge.to : chart.above(edge.to));
        const auto is_side_entry = [&](Node before) {
            return chart.has(before) && before != chart.above(node) && !chart.dominates(node, before);
        };
        const std::span<const Node> entries = graph.into(node);
        facts.has_goal = facts.has_goal || goals[node];
        facts.matters = facts.has_goal || facts.highest_joined != node ||
                        std::any_of(entries.begin(), entries.end(), is_side_entry);
        Facts& parent = facts_[chart.above(node)];
        parent.has_goal = parent.has_goal || facts.has_goal;
        join(parent, facts.highest_joined);
    }
}

// A zone's gain is at least what any play can win of this key within the zones that it dominates.
void Gates::find_gains(const Chart& chart, int key) {
    const Zones& zones = chart.zones();
    for (const Node node : chart.order()) facts_[node].gain = 0;
    for (auto place = chart.order().rbegin(); place != chart.order().rend(); ++place) {
        const Node node = *place;
        const std::span<const int> keys = zones.keys_in(node);
        const auto found = static_cast<int>(std::count(keys.begin(), keys.end(), key));
        const bool costs = zones[node].is_gate() && zones[node].needs == key && zones[node].is_whole_lock;
        const int gain = facts_[node].gain + found - (costs ? 1 : 0);
        if (found > 0 && zones[chart.hub(node)].needs == key && zones[chart.hub(node)].is_whole_lock)
            facts_[chart.hub(node)].refunds = true;
        if (gain <= 0) continue;
        facts_[node].matters = true;
        facts_[chart.above(node)].gain += gain;
    }
}

} // namespace karst::play
