#include "engine/steps/item_mender.hpp"

#include <algorithm>
#include <set>

namespace karst {

bool ItemMender::remove_buried(StepContext& context) {
    Level& level = context.level;
    const std::vector<Point>& spared = context.notes.items_drawn_in_rock;
    return std::erase_if(level.items, [&](const Item& item) {
               return !level.floor().at(item.at) &&
                      !std::binary_search(spared.begin(), spared.end(), item.at, reads_before);
           }) > 0;
}

void ItemMender::list_lost(StepContext& context, Play& play) {
    const Level& level = context.level;
    const std::vector<Notes::PlacedItem>& placed = context.notes.placed_items;
    lost_.clear();
    const Play::Unreachable* unreachable = play.unreachable_items();
    const bool any_may_cut = std::any_of(placed.begin(), placed.end(), [](const auto& item) { return item.may_cut; });
    if (unreachable == nullptr || (unreachable->cells.empty() && !any_may_cut)) return;
    if (any_may_cut) play::find_plain(level, plain_, cells_);
    cells_.reset(level.width(), level.height());
    for (const Point cell : unreachable->cells) cells_.set(cell);
    for (const Notes::PlacedItem& item : placed)
        if (cells_.at(item.at) ||
            (item.may_cut && !plain_.at(item.at) &&
             cuts_.parts_neighbours(plain_, item.at, joins_corners(context.floor.movement()), context.floor.backend())))
            lost_.push_back(item);
    const auto urgency = [&](const Notes::PlacedItem& item) {
        return item.may_cut ? 2 : play.is_key(item.rules->kind) ? 1 : 0;
    };
    std::stable_sort(lost_.begin(), lost_.end(), [&](const auto& a, const auto& b) { return urgency(a) > urgency(b); });
}

/// Moves all lost items of one step, or none.
bool ItemMender::place_again(const ItemRules& rules, StepContext& context, Play& play) {
    std::vector<Item> items = context.level.items;
    std::vector<Notes::PlacedItem> placed = context.notes.placed_items;
    cells_.reset(context.level.width(), context.level.height());
    for (const Notes::PlacedItem& item : lost_)
        if (item.rules == &rules) cells_.set(item.at);
    std::erase_if(context.level.items, [&](const Item& item) { return item.kind == rules.kind && cells_.at(item.at); });
    const auto count = static_cast<int>(std::erase_if(
        context.notes.placed_items, [&](const auto& item) { return item.rules == &rules && cells_.at(item.at); }));
    play.look_at(context.level, context.floor);
    const Grid* reached = play.reached();
    const bool fits =
        reached != nullptr &&
        context.scratch.get<ItemPlacer>(context.floor).place_within(*reached, rules, count, context) == Fault::none;
    if (!fits) {
        context.level.items = std::move(items);
        context.notes.placed_items = std::move(placed);
    }
    play.look_at(context.level, context.floor);
    return fits;
}

// A key that moves may bring other items into reach, so play is asked again after each step's items. Those are then
// in reach for good, since no move takes any away.
ItemMender::Result ItemMender::mend(StepContext& context, Play& play) {
    Result result;
    lost_.clear();
    for (bool moved = !context.notes.placed_items.empty() && play.can_play(context.level); moved;) {
        list_lost(context, play);
        std::set<const ItemRules*> tried;
        moved = std::any_of(lost_.begin(), lost_.end(), [&](const Notes::PlacedItem& item) {
            return tried.insert(item.rules).second && place_again(*item.rules, context, play);
        });
        result.changed = result.changed || moved;
    }
    if (!lost_.empty()) result.still_lost = lost_[0];
    for (const Notes::PlacedItem& item : lost_) {
        if (item.may_cut) context.notes.remove_items(context.level, item.at);
        result.changed = result.changed || item.may_cut;
    }
    result.changed = remove_buried(context) || result.changed;
    return result;
}

} // namespace karst
