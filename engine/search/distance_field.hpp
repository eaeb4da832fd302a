#pragma once

#include "engine/core/grid.hpp"

#include <span>
#include <vector>

namespace karst {

/// The number of steps from one cell, or the nearest of several, to every other.
class DistanceField {
public:
    void measure(const Grid& floor, std::span<const Point> origins, Movement movement);
    void measure(const Grid& floor, Point origin, Movement movement) { measure(floor, {&origin, 1}, movement); }

    /// Negative for walls and for cells that cannot be reached. Cells just outside the grid may be asked too.
    [[nodiscard]] int at(Point cell) const { return steps_.data()[index(cell)]; }

    /// One shortest path from `cell` to an origin, both included; empty if there is none.
    [[nodiscard]] std::vector<Point> path_from(Point cell) const;

private:
    [[nodiscard]] std::ptrdiff_t index(Point cell) const { return (cell.y + 1) * pitch_ + cell.x + 1; }
    template <Movement Moves> void spread(std::int32_t* queue, std::int32_t* tail);

    Buffer<std::int32_t> steps_; ///< framed by walls
    Buffer<std::int32_t> queue_;
    std::ptrdiff_t pitch_ = 0;
    Movement movement_ = Movement::four_way;
};

} // namespace karst
