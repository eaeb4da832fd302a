#pragma once

#include "engine/play/solve/state.hpp"

namespace karst::play {

/// What holds for every play from one start, whatever its keys. A zone dominates another if no play gets to the other
/// without passing it. All answers are for the zones of order() alone.
class Chokepoints {
public:
    /// The zones and the budget must outlive the use of this.
    void draw(const Zones& zones, Node start, Budget& budget);

    [[nodiscard]] const Zones& zones() const { return *zones_; }
    [[nodiscard]] Budget& budget() const { return *budget_; }
    /// The zones that a player with every key reaches, each after those that dominate it.
    [[nodiscard]] const std::vector<Node>& order() const { return order_; }
    [[nodiscard]] Node start() const { return order_.front(); }
    [[nodiscard]] bool has(Node node) const { return seen_.has(node); }
    /// The nearest dominator; of the start, itself.
    [[nodiscard]] Node above(Node node) const { return facts_[node].above; }
    /// A zone dominates itself.
    [[nodiscard]] bool dominates(Node high, Node low) const {
        return facts_[low].number - facts_[high].number < facts_[high].below;
    }

    /// Whether a player who takes this edge can always get back, at no cost. False may mean "not known".
    [[nodiscard]] bool is_returnable(const Graph::Edge& edge) const {
        return is_returnable_[zones_->graph().number(edge)] != 0;
    }
    /// The highest dominator whose visitor can fetch this zone's keys, and come back, without passing a lock.
    [[nodiscard]] Node hub(Node node) const { return facts_[node].hub; }

private:
    struct Facts {
        std::uint32_t rank = 0; ///< in order_
        Node above = no_node;
        std::uint32_t number = 0; ///< those that it dominates follow it
        std::uint32_t below = 1;  ///< how many they are
        std::uint32_t numbered = 1;
        Node hub = no_node;
    };

    void list_in_reverse_postorder(Node start);
    void find_dominators();
    Node common_dominator(Node a, Node b);
    void number_dominated();
    void judge_edges();
    bool leads_back(Node from, Node to);

    const Zones* zones_ = nullptr;
    Budget* budget_ = nullptr;
    NodeSet seen_;
    NodeSet beyond_;
    std::vector<std::pair<Node, std::uint32_t>> stack_;
    std::vector<Node> order_;
    std::vector<Facts> facts_;
    std::vector<std::uint8_t> is_returnable_;
};

} // namespace karst::play
