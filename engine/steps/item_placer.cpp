#include "engine/steps/item_placer.hpp"

#include "engine/play/mechanic.hpp"
#include "engine/steps/side_blocking.hpp"
#include <algorithm>

namespace karst {
namespace {

/// Whether pads or crates may take a player to floor that is not connected.
bool may_lead_elsewhere(const Level& level) {
    const Legend& legend = level.legend();
    return std::any_of(level.further_tiles().begin(), level.further_tiles().end(),
                       [&](Tile tile) { return legend[tile].has_rule() && !rule_of(legend[tile]).leads_to.empty(); }) ||
           std::any_of(level.items.begin(), level.items.end(), [&](const Item& item) {
               return level.blocks(item) && rule_of(legend.items[item.kind]).is_pushed;
           });
}

} // namespace

// Items that do not block change nothing here, so a row of steps looks only once.
void ItemPlacer::look_at(const Level& level) {
    const bool has_blockers = level.has_blockers();
    if (!has_blockers && seen_ == level.revision()) return;
    play::find_passable(level, passable_.cells);
    may_lead_elsewhere_ = may_lead_elsewhere(level);
    seen_ = has_blockers ? std::nullopt : std::optional(level.revision());
}

Fault ItemPlacer::place(const ItemRules& rules, int count, StepContext& context) {
    const Level& level = context.level;
    if (level.entrances.empty() || (level.exits.empty() && rules.min_detour > 0)) return Fault::no_room_for_stairs;
    look_at(level);
    if (!passable_.cells.at(level.entrances[0])) return Fault::exit_unreachable;
    if (may_lead_elsewhere_)
        allowed_ = passable_.cells;
    else
        allowed_ = (seen_ ? context.floor : passable_.view).region_of(level.entrances[0]);
    if (level.legend().terms.side) keep_in_reach_from_side(context);
    return deal(rules, count, false, context);
}

/// An item in the air must be one that a player gets and lives.
void ItemPlacer::keep_in_reach_from_side(StepContext& context) {
    const Level& level = context.level;
    auto& actor = context.scratch.get<Actor>(context.floor);
    actor.look_at(level, context.floor);
    if (context.notes.ladders_follow || may_lead_elsewhere_) {
        allowed_ &= actor.side().held();
        return;
    }
    actor.find_reached(std::span(level.entrances).first(1), false, allowed_);
    actor.keep_survived(allowed_);
}

Fault ItemPlacer::place_within(const Grid& reached, const ItemRules& rules, int count, StepContext& context) {
    look_at(context.level);
    allowed_ = reached;
    return deal(rules, count, true, context);
}

Fault ItemPlacer::deal(const ItemRules& rules, int count, bool is_final, StepContext& context) {
    Level& level = context.level;
    const bool blocks = level.legend().items[rules.kind].blocks;
    if (blocks) {
        play::find_plain(level, plain_, blockers_);
        blockers_.reset(level.width(), level.height());
        for (const Item& item : level.items)
            if (level.blocks(item)) blockers_.set(item.at);
        cut_tests_left_ = max_cut_tests;
    }
    SideBlocking* from_side = blocks && level.legend().terms.side && (is_final || !context.notes.ladders_follow)
                                  ? &context.scratch.get<SideBlocking>(context.floor)
                                  : nullptr;
    if (from_side != nullptr) from_side->begin(context);
    sieve_.begin(rules, context, allowed_);
    remove_occupied(level, allowed_);
    candidates_.fill(allowed_);
    while (count > 0 && candidates_.size() > 0) {
        context.floor.backend().heed_stop();
        const Point cell = candidates_.deal(context.random.below(candidates_.size()));
        if (!sieve_.allows(cell, context)) continue;
        const Blocking blocking = blocks ? judge_blocking(cell) : Blocking::harmless;
        if (blocking == Blocking::cuts || (is_final && blocking != Blocking::harmless)) continue;
        level.items.push_back({rules.kind, cell});
        if (from_side != nullptr && !from_side->allows_last_item(context)) {
            level.items.pop_back();
            if (--cut_tests_left_ <= 0) break;
            continue;
        }
        if (blocks) block(cell, true);
        context.notes.placed_items.push_back({&rules, cell, blocking == Blocking::leaves_only_rules});
        sieve_.take(cell);
        --count;
    }
    return count == 0 ? Fault::none : Fault::no_room_for_items;
}

void ItemPlacer::block(Point cell, bool blocked) {
    seen_.reset();
    passable_.cells.set(cell, !blocked);
    plain_.set(cell, !blocked);
    blockers_.set(cell, blocked);
}

/// Whether the blocking items on and beside `cell` each have a free cell beside them.
bool ItemPlacer::blockers_stay_in_reach(Point cell) const {
    const auto in_reach = [&](Point item) {
        return !blockers_.has(item) || std::any_of(directions.begin(), directions.end(),
                                                   [&](Point step) { return passable_.cells.has(item + step); });
    };
    return in_reach(cell) &&
           std::all_of(directions.begin(), directions.end(), [&](Point step) { return in_reach(cell + step); });
}

/// What a blocking item would do on a plain cell.
ItemPlacer::Blocking ItemPlacer::judge_blocking(Point cell) {
    const auto cuts = [&](const Grid& cells) {
        return cuts_.parts_neighbours(cells, cell, joins_corners(passable_.view.movement()), passable_.view.backend());
    };
    const auto judge = [&] {
        if (!blockers_stay_in_reach(cell)) return Blocking::cuts;
        if (has_bypass(passable_.cells, cell)) return Blocking::harmless;
        if (cut_tests_left_ == 0) return Blocking::cuts;
        --cut_tests_left_;
        if (!cuts(plain_)) return Blocking::harmless;
        return cuts(passable_.cells) ? Blocking::cuts : Blocking::leaves_only_rules;
    };
    block(cell, true);
    const Blocking blocking = judge();
    block(cell, false);
    return blocking;
}

} // namespace karst
