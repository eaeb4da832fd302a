#pragma once

#include "engine/formats/read/editors/shapes.hpp"

namespace karst {

/// Collects the walls that stand between cells, and turns them into tiles with `fence`.
class Fences {
public:
    explicit Fences(Rect bounds) : bounds_(bounds) {}

    /// `step` leads right or down.
    void add(Point from, Point step);
    /// Those between two walkable cells. Throws Error if the legend gets too many tiles.
    void put_into(Level& level) const;

private:
    Rect bounds_;
    std::array<Grid, 2> cut_; ///< the cells whose step to the right, or down, is cut. Without cells until one is
};

} // namespace karst
