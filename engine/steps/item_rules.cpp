#include "engine/steps/item_rules.hpp"

#include "engine/core/shifts.hpp"

#include <algorithm>
#include <cstdlib>

namespace karst {

Keys with_item_rule_keys(Keys keys) {
    keys.push_back({"min_distance", 0, "the fewest steps from the entrance", Key::added});
    keys.push_back({"spacing", 0, "the fewest columns or rows from one such item to the next", Key::added});
    return with_placement_keys(std::move(keys), R"(the tile or tiles that they may stand on ("floor"))");
}

ItemRules read_item_rules(int kind, Fields& fields, const StepReading& reading) {
    ItemRules rules{kind, read_placement(fields, reading, {Tile::floor}), fields.integer("min_distance", 0, INT32_MAX),
                    fields.integer("spacing", 0, max_grid_side)};
    rules.spaced_from = {kind};
    require_walkable(fields, rules.placement, *reading.legend);
    return rules;
}

void ItemSieve::begin(const ItemRules& rules, StepContext& context, Grid& cells) {
    constexpr int most_searches = 4;
    const Level& level = context.level;
    rules_ = &rules;
    searches_left_ = level.entrances.size() == 1 ? most_searches : 0;
    has_field_ = false;
    rules.placement.narrow(context, cells);
    if (level.legend().items[rules.kind].blocks && !level.further_tiles().empty()) {
        // A lock or a ledge is entered only by a straight step, so there may be no way round an item beside it.
        play::find_ruled(level, ruled_, spare_);
        add_neighbours(ruled_, spare_);
        cells -= ruled_;
    }
    if (rules.spacing <= 1) return;
    crowded_.reset(level.width(), level.height());
    for (const Item& item : level.items)
        if (std::count(rules.spaced_from.begin(), rules.spaced_from.end(), item.kind) > 0) take(item.at);
}

// No way is shorter than the straight one, which settles most cells. A few are searched for, and then all at once.
bool ItemSieve::is_far(Point cell, StepContext& context) {
    const Level& level = context.level;
    const Movement movement = context.floor.movement();
    if (level.entrances.size() == 1) {
        const int across = std::abs(cell.x - level.entrances[0].x);
        const int down = std::abs(cell.y - level.entrances[0].y);
        if ((movement == Movement::four_way ? across + down : std::max(across, down)) >= rules_->min_distance)
            return true;
    }
    if (searches_left_ > 0) {
        --searches_left_;
        return context.floor.distance(level.entrances[0], cell) >= rules_->min_distance;
    }
    if (!std::exchange(has_field_, true)) from_entrances_.measure(level.floor(), level.entrances, movement);
    return from_entrances_.at(cell) >= rules_->min_distance;
}

} // namespace karst
