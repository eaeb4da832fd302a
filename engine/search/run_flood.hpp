#pragma once
// A flood by runs, whose time follows the size of what it finds and not that of the grid.

#include "engine/core/grid.hpp"

#include <algorithm>
#include <vector>

namespace karst {

/// The cells of row y from `begin` up to but not including `end`.
struct CellRun {
    int y;
    int begin;
    int end;
};

/// The first 64 cells of a stretch of the grid that is not empty.
inline Word cells_of_stretch(const Grid& cells, CellRun stretch) {
    const Word* words = cells.row(stretch.y) + (stretch.begin >> 6);
    return (words[0] >> (stretch.begin & 63) | words[1] << 1 << (~stretch.begin & 63)) &
           ~Word{0} >> (64 - std::min(stretch.end - stretch.begin, 64));
}

/// The run that holds a set cell.
inline CellRun run_round(const Grid& cells, Point cell) {
    const Word* row = cells.row(cell.y);
    int begin = cell.x + 1 - std::countl_one(row[cell.x >> 6] << (63 - (cell.x & 63)));
    while (begin % 64 == 0 && begin > 0 && cells.at({begin - 1, cell.y})) begin -= std::countl_one(row[begin / 64 - 1]);
    int end = cell.x + std::countr_one(row[cell.x >> 6] >> (cell.x & 63));
    while (end % 64 == 0 && end < cells.width() && cells.at({end, cell.y})) end += std::countr_one(row[end / 64]);
    return {cell.y, begin, end};
}

/// Adds at least one cell of each run that a stretch of the grid has.
inline void seed_runs(const Grid& cells, CellRun stretch, std::vector<Point>& seeds) {
    for (int x = stretch.begin; x < stretch.end; x += 64) {
        const Word part = cells_of_stretch(cells, {stretch.y, x, stretch.end});
        for (Word starts = part & ~(part << 1); starts != 0; starts &= starts - 1)
            seeds.push_back({x + std::countr_zero(starts), stretch.y});
    }
}

/// Clears the regions that hold the seeds, and calls visit(run) for each of their runs. No seed is left.
template <class Visit> void erase_runs(Grid& cells, std::vector<Point>& seeds, bool join_corners, Visit visit) {
    const int reach = join_corners ? 1 : 0;
    while (!seeds.empty()) {
        const Point seed = seeds.back();
        seeds.pop_back();
        if (!cells.at(seed)) continue;
        const CellRun run = run_round(cells, seed);
        cells.fill_run(run.y, run.begin, run.end, false);
        visit(run);
        for (const int y : {run.y - 1, run.y + 1})
            if (y >= 0 && y < cells.height())
                seed_runs(cells, {y, std::max(run.begin - reach, 0), std::min(run.end + reach, cells.width())}, seeds);
    }
}

} // namespace karst
