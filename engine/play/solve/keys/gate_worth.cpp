#include "engine/play/solve/keys/gate_worth.hpp"

#include <algorithm>

namespace karst::play {

void GateWorth::weigh(const Chokepoints& chokepoints, const std::vector<bool>& goals) {
    const Zones& zones = chokepoints.zones();
    chokepoints.budget().spend(zones.size() * (1 + zones.key_kinds()) + zones.graph().edge_count());
    facts_.assign(zones.size(), {});
    find_passages(chokepoints, goals);
    for (int key = 0; key < zones.key_kinds(); ++key) find_gains(chokepoints, key);
}

// A gate matters if a goal lies behind it, or if it is no dead end: an edge leads from behind it to somewhere else, or
// into it from the side. For each zone this notes how far up the tree of dominators the edges behind it lead.
void GateWorth::find_passages(const Chokepoints& chokepoints, const std::vector<bool>& goals) {
    const Graph& graph = chokepoints.zones().graph();
    const auto join = [&](Facts& facts, Node dominator) {
        if (facts.highest_joined == no_node || chokepoints.dominates(dominator, facts.highest_joined))
            facts.highest_joined = dominator;
    };
    for (auto place = chokepoints.order().rbegin(); place != chokepoints.order().rend(); ++place) {
        const Node node = *place;
        Facts& facts = facts_[node];
        join(facts, node);
        for (const Graph::Edge& edge : graph.from(node))
            if (edge.to != chokepoints.above(node))
                join(facts, chokepoints.dominates(edge.to, node) ? edge.to : chokepoints.above(edge.to));
        const auto is_side_entry = [&](Node before) {
            return chokepoints.has(before) && before != chokepoints.above(node) && !chokepoints.dominates(node, before);
        };
        const std::span<const Node> entries = graph.into(node);
        facts.has_goal = facts.has_goal || goals[node];
        facts.matters = facts.has_goal || facts.highest_joined != node ||
                        std::any_of(entries.begin(), entries.end(), is_side_entry);
        Facts& parent = facts_[chokepoints.above(node)];
        parent.has_goal = parent.has_goal || facts.has_goal;
        join(parent, facts.highest_joined);
    }
}

// A zone's gain is at least what any play can win of this key within the zones that it dominates.
void GateWorth::find_gains(const Chokepoints& chokepoints, int key) {
    const Zones& zones = chokepoints.zones();
    for (const Node node : chokepoints.order()) facts_[node].gain = 0;
    for (auto place = chokepoints.order().rbegin(); place != chokepoints.order().rend(); ++place) {
        const Node node = *place;
        const std::span<const int> keys = zones.keys_in(node);
        const auto found = static_cast<int>(std::count(keys.begin(), keys.end(), key));
        const bool costs = zones[node].is_gate() && zones[node].needs == key && zones[node].is_whole_lock;
        const int gain = facts_[node].gain + found - (costs ? 1 : 0);
        if (found > 0 && zones[chokepoints.hub(node)].needs == key && zones[chokepoints.hub(node)].is_whole_lock)
            facts_[chokepoints.hub(node)].refunds = true;
        if (gain <= 0) continue;
        facts_[node].matters = true;
        facts_[chokepoints.above(node)].gain += gain;
    }
}

} // namespace karst::play
