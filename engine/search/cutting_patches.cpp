#include "engine/search/cutting_patches.hpp"

#include "engine/core/disjoint_sets.hpp"

#include <numeric>

namespace karst {

void CuttingPatches::list_left_runs() {
    runs_.clear();
    row_starts_.assign(2, 0);
    for (int y = 0; y < left_.height(); ++y) {
        parts_.for_each_run(left_, y,
                            [&](int begin, int end, std::uint32_t part) { runs_.push_back({begin, end, part}); });
        row_starts_.push_back(runs_.size());
    }
    row_starts_.push_back(runs_.size());
}

void CuttingPatches::touch(std::uint32_t piece, std::uint32_t part, Point cell) {
    const std::uint32_t last = std::exchange(last_part_[piece], part);
    if (last != part && last != UINT32_MAX) crossings_.push_back({0, last, part, cell});
}

void CuttingPatches::find_crossings(int corner_reach) {
    crossings_.clear();
    last_part_.assign(pieces_.count(), UINT32_MAX);
    for (int y = 0; y < covered_.height(); ++y) {
        std::array<std::size_t, 3> next{row_starts_[y], row_starts_[y + 1], row_starts_[y + 2]};
        pieces_.for_each_run(covered_, y, [&](int begin, int end, std::uint32_t piece) {
            for (int row = 0; row < 3; ++row) {
                const int reach = row == 1 ? 1 : corner_reach;
                const std::size_t row_end = row_starts_[y + row + 1];
                while (next[row] < row_end && runs_[next[row]].end + reach <= begin) ++next[row];
                for (std::size_t run = next[row]; run < row_end && runs_[run].begin < end + reach; ++run)
                    touch(piece, runs_[run].part, {begin, y});
            }
        });
    }
}

void CuttingPatches::choose_patches() {
    std::sort(crossings_.begin(), crossings_.end(),
              [](const Crossing& a, const Crossing& b) { return a.patch < b.patch; });
    joined_.resize(parts_.count());
    std::iota(joined_.begin(), joined_.end(), 0U);
    cuts_.assign(patches_.count(), false);
    for (const Crossing& crossing : crossings_)
        if (unite(joined_.data(), crossing.part, crossing.other)) cuts_[crossing.patch] = true;
}

void CuttingPatches::remove(Grid& cells, const Grid& ground, const Walkable& like) {
    const bool corners = joins_corners(like.movement());
    left_ = ground;
    left_ -= cells;
    parts_.label(left_, corners, like.backend(), Areas::spared);
    if (parts_.count() <= 1) return;
    covered_ = ground;
    covered_ &= cells;
    pieces_.label(covered_, corners, like.backend(), Areas::spared);
    list_left_runs();
    find_crossings(corners ? 1 : 0);
    if (crossings_.empty()) return;
    patches_.label(cells, corners, like.backend(), Areas::spared);
    for (Crossing& crossing : crossings_) crossing.patch = patches_.at(cells, crossing.cell);
    choose_patches();
    patches_.keep_only(cells, [&](std::uint32_t patch) { return !cuts_[patch]; });
}

} // namespace karst
