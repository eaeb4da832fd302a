#pragma once

#include "engine/core/grid.hpp"

#include <span>
#include <vector>

namespace karst {

/// Where a door fits: a straight line of cells with a solid one at each end, and open ones all along both sides.
struct Gateway {
    Rect cells;
    Point through; ///< a step that crosses it: right or down

    [[nodiscard]] Point before() const { return Point{cells.x, cells.y} - through; }
    [[nodiscard]] Point after() const { return Point{cells.x, cells.y} + through; }
    [[nodiscard]] Rect moved(Point by) const { return {cells.x + by.x, cells.y + by.y, cells.width, cells.height}; }
};

/// Gateways of one direction and width. Two of them touch only if they follow each other in a passage.
struct LikeGateways {
    Grid firsts; ///< their cells at the top or the left
    Point through;
    int width = 1;

    [[nodiscard]] Gateway at(Point first) const {
        return {{first.x, first.y, through.x == 0 ? width : 1, through.x == 0 ? 1 : width}, through};
    }
};

class GatewayFinder {
public:
    /// The gateways of up to `widest` cells, all of them `free`, with `open` cells along their sides.
    /// What is not in `floor` is solid. They may touch and cross each other. They are the caller's until the next call.
    ///
    /// A straight passage is a row of gateways. Those at the ends of passages come first. Of the others, only those
    /// in every `inner_pitch`-th row or column follow, or none if that is 0.
    std::span<LikeGateways> find(const Grid& floor, const Grid& open, const Grid& free, int widest, int inner_pitch);

private:
    const Grid& pitched(Rect map, Point through, int inner_pitch);

    Grid crossable_;
    Grid begun_;
    std::array<Grid, 2> pitched_; ///< the rows, and the columns, in which inner gateways count
    std::array<int, 2> pitches_{};
    std::vector<LikeGateways> kinds_;
};

} // namespace karst
