#pragma once

#include "engine/core/backend.hpp"

#include <vector>

namespace karst {

/// Labelling takes a third less time if the areas are spared.
enum class Areas : std::uint8_t { measured, spared };

/// The connected regions of a grid's set cells, numbered from 0 in the reading order of their first cells.
/// Labels are kept by run, not by cell, so reading them needs the grid that was labelled.
class Regions {
public:
    /// Large grids are labelled in bands on the backend's executor; the result is the same.
    void label(const Grid& grid, bool join_corners, const Backend& backend, Areas areas = Areas::measured);

    [[nodiscard]] std::uint32_t count() const { return count_; }
    /// area(), largest() and keep_at_least() need them.
    [[nodiscard]] bool has_areas() const { return has_areas_; }
    [[nodiscard]] std::uint32_t area(std::uint32_t region) const {
        assert(has_areas_);
        return area_.data()[region];
    }
    /// The first of the largest. There must be a region.
    [[nodiscard]] std::uint32_t largest() const;

    /// The region of a row's run, counted from the left.
    [[nodiscard]] std::uint32_t of_run(int y, std::uint32_t run) const {
        return parent_.data()[label_.data()[row_start_.data()[y] + run]];
    }

    /// The region of a set cell.
    [[nodiscard]] std::uint32_t at(const Grid& grid, Point cell) const {
        return of_run(cell.y, kernels_->count_runs_up_to(grid.row(cell.y), cell.x) - 1);
    }

    [[nodiscard]] kernels::RunRegions by_run() const {
        return {row_start_.data(), label_.data(), parent_.data(), count_};
    }

    /// Calls visit(begin, end, region) for each run of row y.
    template <class Visit> void for_each_run(const Grid& grid, int y, Visit visit) const {
        const std::uint32_t* label = label_.data() + row_start_.data()[y];
        const std::uint32_t* region = parent_.data();
        grid.for_each_run(y, [&](int begin, int end) { visit(begin, end, region[*label++]); });
    }

    /// Calls visit(y, begin, end, region) for each run of the regions for which wanted(region) is true, in reading
    /// order. It reads only the rows of the grid that have one.
    template <class Wanted, class Visit> void for_each_run_of(const Grid& grid, Wanted wanted, Visit visit) const {
        const std::uint32_t* row_start = row_start_.data();
        for (const Band& band : bands_) {
            int y = band.first_row;
            for (std::uint32_t run = band.first_label, end_run = run + band.runs; run < end_run;) {
                if (!wanted(parent_.data()[label_.data()[run]])) {
                    ++run;
                    continue;
                }
                while (y + 1 < band.end_row && row_start[y + 1] <= run) ++y;
                run = row_start[y];
                for_each_run(grid, y, [&](int begin, int end, std::uint32_t region) {
                    ++run;
                    if (wanted(region)) visit(y, begin, end, region);
                });
            }
        }
    }

    /// Makes `cells` those of the regions for which wanted(region) is true. It may be the grid that was labelled.
    template <class Wanted> void pick(const Grid& grid, Wanted wanted, Grid& cells) const {
        std::uint8_t* const is_wanted = is_wanted_.reserve(count_);
        for (std::uint32_t region = 0, all = count_; region < all; ++region) is_wanted[region] = wanted(region) ? 1 : 0;
        pick_wanted(grid, cells);
    }
    /// Clears the regions for which keep(region) is false. The labels no longer fit the grid afterwards.
    template <class Keep> void keep_only(Grid& grid, Keep keep) const { pick(grid, keep, grid); }
    /// Clears the regions of fewer cells. The others are numbered anew, as if the grid had been labelled again.
    void keep_at_least(Grid& grid, std::int64_t least_area);

private:
    struct Band {
        int first_row = 0;
        int end_row = 0;
        std::uint32_t runs = 0;
        std::uint32_t first_label = 0;
        std::uint32_t end_label = 0;
    };

    void plan_bands(const Grid& grid, int threads);
    void join_seam(const Grid& grid, int y, bool join_corners);
    template <bool WithAreas> void number_regions();
    void pick_wanted(const Grid& grid, Grid& cells) const;
    void drop_unwanted_runs(Band& band);

    const kernels::Table* kernels_ = nullptr;
    std::vector<Band> bands_;
    Buffer<std::uint32_t> row_start_;
    Buffer<std::uint32_t> label_;  ///< by run
    Buffer<std::uint32_t> parent_; ///< by label: its parent, and in the end its region
    Buffer<std::uint32_t> area_;   ///< by label, and in the end by region
    Buffer<std::uint32_t> scratch_;
    mutable Buffer<std::uint8_t> is_wanted_; ///< by region
    mutable Buffer<Word> picked_runs_;
    std::uint32_t count_ = 0;
    bool has_areas_ = false;
};

} // namespace karst
