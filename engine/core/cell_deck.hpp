#pragma once

#include "engine/core/grid.hpp"

#include <vector>

namespace karst {

/// Deals cells, each once. It acts as their list, in which the last takes the place of each one dealt, but finds only
/// the cells that are asked for.
class CellDeck {
public:
    void clear();
    /// Appends the cells of row y from `begin` up to `end` that the grid has. None may have been dealt or swapped yet.
    void add_run(const Grid& cells, int y, int begin, int end);
    /// Replaces the cells by those of a grid, in reading order.
    void fill(const Grid& cells);

    [[nodiscard]] std::size_t size() const { return size_; }
    /// Places are below size().
    [[nodiscard]] Point at(std::size_t place) const;
    void swap_places(std::size_t a, std::size_t b);
    Point deal(std::size_t place);

private:
    void extend_ranks();

    std::vector<Word> pieces_;
    std::vector<std::uint32_t> before_; ///< by piece: the cells of earlier ones
    std::vector<Point> firsts_;         ///< likewise: the cell of its lowest bit
    int stride_ = 0;                    ///< unless 0, firsts_ are those of a grid with so many words a row
    std::vector<std::uint32_t> ranks_;  ///< by place: how many cells were added before the one that is there now
    std::vector<std::uint32_t> moved_;  ///< the places whose rank may not be their own number
    std::uint32_t size_ = 0;
};

} // namespace karst
