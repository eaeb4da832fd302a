#include "engine/play/solve/keys/chokepoints.hpp"

#include <algorithm>

namespace karst::play {

void Chokepoints::draw(const Zones& zones, Node start, Budget& budget) {
    zones_ = &zones;
    budget_ = &budget;
    budget.spend(zones.size() + zones.graph().edge_count());
    facts_.assign(zones.size(), {});
    list_in_reverse_postorder(start);
    find_dominators();
    number_dominated();
    judge_edges();
}

void Chokepoints::list_in_reverse_postorder(Node start) {
    seen_.reset(zones_->size());
    seen_.add(start);
    order_.clear();
    for (stack_.assign(1, {start, 0}); !stack_.empty();) {
        const auto [node, next] = stack_.back();
        const std::span<const Graph::Edge> edges = zones_->graph().from(node);
        ++stack_.back().second;
        if (next == edges.size()) {
            order_.push_back(node);
            stack_.pop_back();
        } else if (seen_.add(edges[next].to)) {
            stack_.emplace_back(edges[next].to, 0);
        }
    }
    std::reverse(order_.begin(), order_.end());
    for (std::uint32_t rank = 0; rank < order_.size(); ++rank) facts_[order_[rank]].rank = rank;
}

Node Chokepoints::common_dominator(Node a, Node b) {
    for (; a != b; budget_->spend(1)) {
        Node& later = facts_[a].rank > facts_[b].rank ? a : b;
        later = above(later);
    }
    return a;
}

// By Cooper, Harvey and Kennedy, "A Simple, Fast Dominance Algorithm" (2001).
void Chokepoints::find_dominators() {
    facts_[start()].above = start();
    for (bool changed = true; std::exchange(changed, false);) {
        for (const Node node : std::span(order_).subspan(1)) {
            Node found = no_node;
            for (const Node before : zones_->graph().into(node))
                if (above(before) != no_node) found = found == no_node ? before : common_dominator(found, before);
            changed = std::exchange(facts_[node].above, found) != found || changed;
        }
        budget_->spend(order_.size());
    }
}

void Chokepoints::number_dominated() {
    for (std::size_t rank = order_.size() - 1; rank > 0; --rank)
        facts_[above(order_[rank])].below += facts_[order_[rank]].below;
    for (const Node node : std::span(order_).subspan(1)) {
        Facts& parent = facts_[above(node)];
        facts_[node].number = parent.number + parent.numbered;
        parent.numbered += facts_[node].below;
    }
}

void Chokepoints::judge_edges() {
    const Graph& graph = zones_->graph();
    const bool ways_stay_open = !zones_->any_can_shut();
    is_returnable_.resize(graph.edge_count());
    for (const Node node : order_) {
        if (hub(node) == no_node) facts_[node].hub = node;
        for (const Graph::Edge& edge : graph.from(node)) {
            const bool returns = edge.two_way ? !zones_->can_shut(node) && !zones_->can_shut(edge.to)
                                              : ways_stay_open && leads_back(node, edge.to);
            is_returnable_[graph.number(edge)] = returns ? 1 : 0;
            if (returns && above(edge.to) == node && !(*zones_)[edge.to].is_lock()) facts_[edge.to].hub = hub(node);
        }
    }
}

// The player has walked from each dominator of `from` to it, and can do so again. The search is short, so that a long
// river costs no more than its length.
bool Chokepoints::leads_back(Node from, Node to) {
    constexpr std::size_t most_zones = 48;
    bool found = dominates(to, from);
    beyond_.reset(zones_->size());
    beyond_.add(to);
    beyond_.spread([&](Node node) {
        for (const Graph::Edge& edge : zones_->graph().from(node)) {
            if (found || beyond_.nodes().size() == most_zones) return;
            found = dominates(edge.to, from);
            if (!(*zones_)[edge.to].is_lock()) beyond_.add(edge.to);
        }
    });
    return found;
}

} // namespace karst::play
