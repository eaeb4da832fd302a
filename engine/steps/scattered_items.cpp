#include "engine/steps/scattered_items.hpp"

#include "engine/level/windows.hpp"
#include "engine/steps/item_rules.hpp"

namespace karst {
namespace {

struct ScatteredItems {
    ItemRules rules;
    int room = 1; ///< each item has the top left cell of a square of this side to itself
    Scatter scatter;
};

class ItemScatterer {
public:
    Fault scatter(const ScatteredItems& step, StepContext& context) {
        Level& level = context.level;
        allowed_ = level.floor();
        sieve_.begin(step.rules, context, allowed_);
        remove_occupied(level, allowed_);
        const bool blocks = level.legend().items[step.rules.kind].blocks;
        if (blocks) play::find_passable(level, passable_);
        step.scatter.for_each(context, std::array{Point{step.room, step.room}}, [&](std::size_t /*number*/, Rect area) {
            const Point cell = area.corner();
            if (allowed_.has(cell) && sieve_.allows(cell, context) && (!blocks || has_bypass(passable_, cell)))
                level.items.push_back({step.rules.kind, cell});
        });
        sort_items(level);
        return Fault::none;
    }

private:
    ItemSieve sieve_;
    Grid allowed_;
    Grid passable_;
};

} // namespace

// Items that block never touch one another, so the way round one is not closed by the next.
Step read_scattered_items(Fields& fields, const StepReading& reading, int kind) {
    for (const std::string_view key : {"min_detour", "min_distance"}) fields.refuse_both(key, "density");
    const ItemRules rules = read_item_rules(kind, fields, reading);
    const int room = std::max(rules.spacing, reading.legend->items[kind].blocks ? 2 : 1);
    const ScatteredItems step{rules, room, read_scatter(fields, reading, room)};
    in_worlds::Role role = rules.placement.role(room - 1);
    if (auto* nearby = std::get_if<in_worlds::Nearby>(&role)) {
        nearby->things = {Mark::item(kind)};
        nearby->only_adds_things = true;
    }
    return {
        .apply = [step](StepContext& context) { return context.scratch.get<ItemScatterer>().scatter(step, context); },
        .role = role,
        .spares_protected = true};
}

} // namespace karst
