#pragma once

#include "engine/core/grid.hpp"

#include <span>

namespace karst {

/// Lists the set cells of a grid. Where they are few and scattered it beats Grid::for_each_cell(), whose loops end
/// at random: this has no branch that depends on the cells.
class CellList {
public:
    /// In reading order. Valid until the next call.
    std::span<const Point> of(const Grid& cells);

private:
    Buffer<std::uint32_t> busy_; ///< the numbers of the words with cells
    Buffer<Word> words_;         ///< those words
    Buffer<Point> firsts_;       ///< the cell of each one's lowest bit
    Buffer<Point> cells_;
};

} // namespace karst
