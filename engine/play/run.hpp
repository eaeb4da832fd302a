#pragma once
// A run of floors as one level, so that nothing else in play needs to know of floors.

#include "engine/level/level.hpp"

#include <algorithm>

namespace karst::play {

/// The floors lie one under the other, with a row of wall between each two.
class FloorStack {
public:
    /// `last` with the floors above it. Returns false, and stacks nothing, if they are too large for one grid.
    bool stack(const Level& last);
    /// For a level that is played alone.
    static const FloorStack& alone();
    void clear() { tops_.resize(1); }

    /// After stack(). Tiles and items of one name are one kind, with the rules that they have on the last floor.
    [[nodiscard]] const Level& level() const { return level_; }

    [[nodiscard]] int floors() const { return static_cast<int>(tops_.size()); }
    /// Floors count from 0 here.
    [[nodiscard]] int floor_of(Point cell) const {
        return static_cast<int>(std::upper_bound(tops_.begin(), tops_.end(), cell.y) - tops_.begin()) - 1;
    }
    /// The first row of a floor; past the last, a row that no grid has.
    [[nodiscard]] int top(int floor) const { return floor < floors() ? tops_[floor] : max_grid_side; }
    [[nodiscard]] Point on_its_floor(Point cell) const { return {cell.x, cell.y - tops_[floor_of(cell)]}; }

private:
    void add(const Level& floor, Point corner);
    std::optional<Mark> same_as(Mark mark, const Legend& legend);

    Level level_;
    std::vector<int> tops_{0};
    Grid cells_;
};

} // namespace karst::play
