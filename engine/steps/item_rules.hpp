#pragma once
// Where the `items` step may put an item.

#include "engine/search/cut_finder.hpp"
#include "engine/steps/placement.hpp"

namespace karst {

struct ItemRules {
    int kind = 0; ///< index into Legend::items
    Placement placement;
    int min_distance = 0;           ///< steps from the nearest entrance
    int spacing = 0;                ///< columns or rows from each other such item
    int min_detour = 0;             ///< from the way between the first entrance and the first exit
    std::vector<int> spaced_from{}; ///< the kinds that `spacing` is about
};

Keys with_item_rule_keys(Keys keys);
ItemRules read_item_rules(int kind, Fields& fields, const StepReading& reading);

/// Holds the cells of one step to its rules, which must outlive that.
class ItemSieve {
public:
    /// Takes from `cells` those that are ruled out from the start.
    void begin(const ItemRules& rules, StepContext& context, Grid& cells);
    /// For one of the cells that begin() left.
    bool allows(Point cell, StepContext& context) {
        const Level& level = context.level;
        return (rules_->spacing <= 1 || !crowded_.at(cell)) && (rules_->min_distance <= 1 || is_far(cell, context)) &&
               (rules_->min_detour == 0 ||
                context.floor.detour(level.entrances[0], level.exits[0], cell) >= rules_->min_detour);
    }
    /// An item now stands there.
    void take(Point cell) {
        if (rules_->spacing > 1) crowded_.fill(Rect{cell.x, cell.y, 1, 1}.grown(rules_->spacing - 1), true);
    }

private:
    bool is_far(Point cell, StepContext& context);

    const ItemRules* rules_ = nullptr;
    Grid crowded_;
    Grid ruled_;
    Grid spare_;
    int searches_left_ = 0;
    bool has_field_ = false;
    DistanceField from_entrances_;
};

} // namespace karst
