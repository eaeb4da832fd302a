#pragma once

#include "engine/core/cell_list.hpp"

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

class GatewayFinder {
public:
    /// The gateways of up to `widest` cells, all of them `free`, with `open` cells along their sides.
    /// What is not in `floor` is solid. They may touch and cross each other. Valid until the next call.
    ///
    /// A straight passage is a row of gateways. Those at the ends of passages come first. Of the others, only those
    /// in every `inner_pitch`-th row or column follow, or none if that is 0.
    /// Given `wanted`, those at the ends are listed only if their first cell is one of its own.
    const std::vector<Gateway>& find(const Grid& floor, const Grid& open, const Grid& free, int widest, int inner_pitch,
                                     const Grid* wanted = nullptr);

private:
    void draw_pitch(Rect map, Point through, int inner_pitch);
    void list(Point through, int width, int inner_pitch, const Grid* wanted);

    Grid crossable_;
    Grid begun_;
    Grid starts_;
    Grid inner_;
    Grid pitched_; ///< the rows or columns in which inner gateways count
    CellList list_;
    std::vector<Gateway> gateways_;
    std::vector<Gateway> inner_gateways_;
};

} // namespace karst
