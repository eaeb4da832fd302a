#include "engine/steps/side_blocking.hpp"

#include "engine/core/shifts.hpp"

namespace karst {

void SideBlocking::survey(StepContext& context, Grid& reached, Grid& traps) {
    const Level& level = context.level;
    actor_.look_at(level, context.floor);
    actor_.find_reached(level.entrances, false, passed_);
    actor_.find_reached(level.exits.empty() ? level.entrances : level.exits, true, spare_);
    reached = traps = actor_.side().held();
    traps &= passed_;
    traps -= spare_;
    for (const Item& item : level.items) reached.set(item.at);
    for (const Point exit : level.exits) reached.set(exit);
    reached &= passed_;
}

bool SideBlocking::allows_last_item(StepContext& context) {
    const Point cell = context.level.items.back().at;
    survey(context, reached_now_, traps_now_);
    spare_ = reached_;
    spare_.set(cell, false);
    spare_ -= reached_now_;
    if (has_any(spare_) || !is_next_to(passed_, cell, Movement::four_way)) return false;
    spare_ = traps_now_;
    spare_ -= traps_;
    if (has_any(spare_)) return false;
    reached_.swap(reached_now_);
    traps_.swap(traps_now_);
    return true;
}

} // namespace karst
