#pragma once

#include "engine/core/backend.hpp"

#include <algorithm>
#include <span>
#include <vector>

namespace karst {

/// The regions of a tile, numbered as by Regions. In caves nearly all floor is one region, the bulk. That is flooded
/// a word at a time, and only the other regions are listed by their runs.
class TileRegions {
public:
    struct Run {
        int y;
        int begin;
        int end;
        std::uint32_t region;
    };

    void label(const Grid& cells, bool join_corners, const Backend& backend);

    [[nodiscard]] std::uint32_t count() const { return static_cast<std::uint32_t>(areas_.size()); }
    [[nodiscard]] std::uint32_t area(std::uint32_t region) const { return areas_[region]; }
    /// In reading order.
    [[nodiscard]] Point first_cell(std::uint32_t region) const { return first_cells_[region]; }
    /// The first of the largest. This and the bulk exist if any region does, but may differ.
    [[nodiscard]] std::uint32_t largest() const;
    [[nodiscard]] std::uint32_t bulk() const { return bulk_; }

    /// Those outside the bulk, in reading order.
    [[nodiscard]] std::span<const Run> runs() const { return runs_; }
    [[nodiscard]] std::span<const Run> runs(int y) const {
        return runs().subspan(row_start_[y], row_start_[y + 1] - row_start_[y]);
    }
    /// The region of a set cell.
    [[nodiscard]] std::uint32_t at(Point cell) const;

private:
    std::int64_t flood(const Grid& cells, Point seed, const Backend& backend);
    void list_runs(const Grid& cells, bool join_corners, const Backend& backend);
    void join_runs(std::uint32_t reach);
    void make_largest_the_bulk();
    void number_regions(std::int64_t flooded_cells);

    Grid flooded_;                        ///< cells of one region; the runs that touch them complete the bulk
    Buffer<std::uint32_t> busy_words_;    ///< those with cells that are not flooded
    Buffer<std::uint32_t> begins_, ends_; ///< of their runs
    std::vector<std::uint32_t> touching_; ///< the runs next to flooded cells, as places in parent_
    std::vector<Run> runs_;
    std::vector<std::uint32_t> row_start_;
    std::vector<std::uint32_t> parent_; ///< of the flooded cells, and then of each run
    std::vector<std::uint32_t> areas_;
    std::vector<Point> first_cells_;
    std::uint32_t bulk_ = 0;
};

} // namespace karst
