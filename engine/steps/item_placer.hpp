#pragma once

#include "engine/core/cell_deck.hpp"
#include "engine/search/cut_finder.hpp"
#include "engine/steps/item_rules.hpp"

namespace karst {

/// Puts items on random free cells. One that blocks never cuts any floor or item off.
class ItemPlacer {
public:
    explicit ItemPlacer(const Walkable& like) : passable_(like) {}

    /// While the steps run, keys and tunnels may be still to come. So any cell will do that is connected to the first
    /// entrance, or any at all among pads and crates. The items are noted, for ItemMender. The rules must outlive those
    /// notes.
    Fault place(const ItemRules& rules, int count, StepContext& context);
    /// The same for the finished level, of which players reach `reached`.
    Fault place_within(const Grid& reached, const ItemRules& rules, int count, StepContext& context);

private:
    enum class Blocking : std::uint8_t { harmless, leaves_only_rules, cuts };

    /// Keeps the step linear in the cells when nearly every candidate is a corridor.
    static constexpr int max_cut_tests = 256;

    void look_at(const Level& level);
    void keep_in_reach_from_side(StepContext& context);
    Fault deal(const ItemRules& rules, int count, bool is_final, StepContext& context);
    void block(Point cell, bool blocked);
    [[nodiscard]] bool blockers_stay_in_reach(Point cell) const;
    Blocking judge_blocking(Point cell);

    OwnWalkable passable_;
    bool may_lead_elsewhere_ = false;
    std::optional<Level::Revision> seen_; ///< for which those two hold; nothing if an item blocks
    Grid plain_;
    Grid blockers_;
    Grid allowed_;
    ItemSieve sieve_;
    CellDeck candidates_; ///< of allowed_
    CutFinder cuts_;
    int cut_tests_left_ = 0;
};

} // namespace karst
