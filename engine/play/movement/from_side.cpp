#include "engine/play/movement/from_side.hpp"

#include "engine/core/shifts.hpp"
#include "engine/play/mechanic.hpp"

namespace karst::play {
namespace {

constexpr Point below{0, 1};

/// Calls visit(rule) for each tile with a rule that `suits`, whose cells are then in `cells`.
template <class Suits, class Visit> void for_each_rule(const Level& level, Grid& cells, Suits suits, Visit visit) {
    for (const Tile tile : level.further_tiles()) {
        if (!level.legend()[tile].has_rule()) continue;
        const Rule rule = rule_of(level.legend()[tile]);
        if (!suits(rule)) continue;
        level.cells_of(Mark::of(tile), cells);
        visit(rule);
    }
}

/// Also those that nobody can enter. If asked, `ladders` and `platforms` gain theirs.
void find_held(const Level& level, const FloorStack& floors, Grid& held, Grid& support, Grid& cells,
               Grid* ladders = nullptr, Grid* platforms = nullptr) {
    using enum Rule::Footing;
    constexpr std::size_t up = 0;
    constexpr std::size_t down = 1;
    support = level.floor();
    support.invert();
    held.reset(level.width(), level.height());
    const auto add_tile = [&](const Rule& rule) {
        if (rule.kills) return void(support -= cells);
        if (rule.footing == ladder || rule.footing == rope || rule.fences[down]) held |= cells;
        if (rule.footing == ladder || rule.footing == platform || rule.fences[up] || !rule.needs.empty() ||
            !rule.asks.empty())
            support |= cells;
        if (rule.footing == ladder && ladders != nullptr) *ladders |= cells;
        if (rule.footing == platform && platforms != nullptr) *platforms |= cells;
    };
    for_each_rule(level, cells, [](const Rule& /*rule*/) { return true; }, add_tile);
    for (const Item& item : level.items)
        if (level.blocks(item)) support.set(item.at);
    for (int floor = 1; floor < floors.floors(); ++floor)
        support.fill_run(floors.top(floor) - 1, 0, level.width(), false);
    add_where(held, support, below);
}

} // namespace

void FromSide::begin(const Level& level, const FloorStack& floors, const FromAbove& steps, Body body, int size) {
    steps_ = &steps;
    body_ = body;
    for (Grid* cells : {&ladders_, &platforms_}) cells->reset(level.width(), level.height());
    find_held(level, floors, held_, spare_, more_spare_, &ladders_, &platforms_);
    for (Grid* cells : {&held_, &ladders_, &platforms_}) {
        if (size > 1) move_to_corner(*cells, size);
        *cells &= steps.passable();
    }
}

void FromSide::add_ladder(Point cell) {
    ladders_.set(cell);
    for (const Point held : {cell, cell - below})
        if (steps_->passable().has(held)) held_.set(held);
}

/// What holds for a cell holds for every square with a foot there.
void FromSide::move_to_corner(Grid& feet, int size) {
    spare_.swap(feet);
    feet.reset(spare_.width(), spare_.height());
    for (int x = 0; x < size; ++x) add_where(feet, spare_, {x, size - 1});
}

bool limits_room(const Level& level, int tall) {
    const auto kills = [&](Tile tile) {
        return level.legend()[tile].has_rule() && rule_of(level.legend()[tile]).kills;
    };
    return tall > 1 || std::any_of(level.further_tiles().begin(), level.further_tiles().end(), kills);
}

// Going up the rows, those above are still as they were.
void find_room(const Level& level, const FloorStack& floors, int tall, Grid& cells, Grid& scratch) {
    cells = level.floor();
    for_each_rule(
        level, scratch, [](const Rule& rule) { return rule.kills; }, [&](const Rule& /*rule*/) { cells -= scratch; });
    for (int y = level.height() - 1; tall > 1 && y > 0; --y)
        for (int above = std::max(y - tall + 1, floors.top(floors.floor_of({0, y}))); above < y; ++above)
            std::transform(cells.row(y), cells.row(y) + cells.stride(), cells.row(above), cells.row(y),
                           std::bit_and<>());
}

Grid ground_of(const Level& level) {
    Grid cells;
    Grid room;
    Grid scratch;
    find_held(level, FloorStack::alone(), cells, room, scratch);
    find_room(level, FloorStack::alone(), level.legend().terms.tall(), room, scratch);
    cells &= room;
    for (const Item& item : level.items)
        if (level.blocks(item)) cells.set(item.at, false);
    return cells;
}

} // namespace karst::play
