#include "engine/world/builder/tile_regions.hpp"

#include "engine/core/disjoint_sets.hpp"

#include <numeric>

namespace karst {
namespace {

/// Calls visit(begin, end) for each run of a row's cells that are not in `part` of them. Most words have none.
template <class Visit> void for_each_run_beyond(const Grid& cells, const Grid& part, int y, Visit visit) {
    const auto rest = [all = cells.row(y), some = part.row(y)](int word) { return all[word] ^ some[word]; };
    const int words = cells.stride();
    for (int first = 0; first < words; first += 64) {
        Word busy = 0;
        for (int i = std::min(first + 64, words); i-- > first;) busy = 2 * busy + (rest(i) != 0 ? 1 : 0);
        for (; busy != 0; busy &= busy - 1) {
            const int i = first + std::countr_zero(busy);
            const Word word = rest(i);
            for (Word starts = word & ~(word << 1 | (i > 0 ? rest(i - 1) >> 63 : 0)); starts != 0;
                 starts &= starts - 1) {
                const int begin = 64 * i + std::countr_zero(starts);
                int end = begin + std::countr_one(word >> (begin & 63));
                for (int next = i + 1; end == 64 * next && next < words; ++next) end += std::countr_one(rest(next));
                visit(begin, end);
            }
        }
    }
}

} // namespace

// Sweeps go on while they gain more than listing those cells' runs would cost.
std::int64_t TileRegions::flood(const Grid& cells, Point seed, const Backend& backend) {
    constexpr int max_sweeps = 24;
    constexpr int sampled_rows = 8; // one in so many tells the gain well enough
    const auto least_gain = static_cast<std::int64_t>(cells.word_count() * 2 / sampled_rows);
    flooded_.reset(cells.width(), cells.height());
    flooded_.set(seed);
    const auto sweep_rows = [&](int first, int step) {
        backend.kernels->flood_rows(cells.plane(), flooded_.words(), first, step);
    };
    sweep_rows(seed.y, 1);
    std::int64_t count = 0;
    for (int sweep = 1; sweep < max_sweeps; ++sweep) {
        sweep % 2 == 0 ? sweep_rows(0, 1) : sweep_rows(cells.height() - 1, -1);
        const std::int64_t before = std::exchange(count, 0);
        for (int y = seed.y % sampled_rows; y < cells.height(); y += sampled_rows)
            count += static_cast<std::int64_t>(backend.kernels->count_cells(flooded_.row(y), cells.stride()));
        if (count - before <= std::min(least_gain, before / 8)) break;
    }
    return backend.count(flooded_);
}

inline bool TileRegions::touches_flooded(int y, int begin, int end, int reach) const {
    const Word* const above = flooded_.row(std::max(y - 1, 0));
    const Word* const below = flooded_.row(std::min(y + 1, flooded_.height() - 1));
    const int first = std::max(begin - reach, 0);
    const int last = std::min(end + reach, flooded_.width()) - 1;
    Word touched = 0;
    Word mask = ~Word{0} << (first & 63);
    for (int i = first >> 6; i < last >> 6; ++i, mask = ~Word{0}) touched |= (above[i] | below[i]) & mask;
    touched |= (above[last >> 6] | below[last >> 6]) & mask & (~Word{0} >> (~last & 63));
    return touched != 0 || flooded_.has({begin - 1, y}) || flooded_.has({end, y});
}

void TileRegions::list_runs(const Grid& cells, int reach) {
    parent_.assign(1, 0);
    for (int y = 0; y < cells.height(); ++y) {
        const std::uint32_t above_end = row_start_[y] = static_cast<std::uint32_t>(runs_.size());
        std::uint32_t above = row_start_[std::max(y - 1, 0)];
        for_each_run_beyond(cells, flooded_, y, [&](int begin, int end) {
            const auto own = static_cast<std::uint32_t>(parent_.size());
            parent_.push_back(touches_flooded(y, begin, end, reach) ? 0 : own);
            runs_.push_back({y, begin, end, 0});
            while (above < above_end && runs_[above].end + reach <= begin) ++above;
            for (std::uint32_t other = above; other < above_end && runs_[other].begin - reach < end; ++other)
                unite(parent_.data(), other + 1, own);
        });
    }
}

// The flood began in a lesser region, and what follows costs by the runs outside the bulk.
void TileRegions::make_largest_the_bulk() {
    for (const Run& run : runs_)
        if (run.region == bulk_) flooded_.fill_run(run.y, run.begin, run.end, true);
    std::erase_if(runs_, [&, next = largest()](const Run& run) { return run.region == bulk_ || run.region == next; });
    const auto listed = std::ssize(runs_);
    for (int y = 0; y < flooded_.height(); ++y)
        flooded_.for_each_run(y, [&](int begin, int end) { runs_.push_back({y, begin, end, bulk_}); });
    std::inplace_merge(runs_.begin(), runs_.begin() + listed, runs_.end(),
                       [](const Run& a, const Run& b) { return reads_before({a.begin, a.y}, {b.begin, b.y}); });
    bulk_ = largest();
}

// A parent precedes its child, so one pass in order turns parents into numbers of regions.
void TileRegions::number_regions(std::int64_t flooded_cells) {
    constexpr std::uint32_t unnumbered = UINT32_MAX;
    const auto add_region = [&](Point first, std::int64_t area) {
        first_cells_.push_back(first);
        areas_.push_back(static_cast<std::uint32_t>(area));
        return count() - 1;
    };
    const Point first_flooded = *flooded_.first_from({});
    bulk_ = unnumbered;
    for (std::uint32_t i = 1; i < parent_.size(); ++i) {
        Run& run = runs_[i - 1];
        const Point first{run.begin, run.y};
        if (bulk_ == unnumbered && (parent_[i] == 0 || reads_before(first_flooded, first)))
            parent_[0] = bulk_ = add_region(std::min(first, first_flooded, reads_before), flooded_cells);
        parent_[i] = run.region = parent_[i] == i ? add_region(first, 0) : parent_[parent_[i]];
        areas_[run.region] += run.end - run.begin;
    }
    if (bulk_ == unnumbered) bulk_ = add_region(first_flooded, flooded_cells);
    if (area(largest()) > 2 * area(bulk_)) make_largest_the_bulk();
    std::erase_if(runs_, [&](const Run& run) { return run.region == bulk_; });
    std::fill(row_start_.begin(), row_start_.end(), 0);
    for (const Run& run : runs_) ++row_start_[run.y + 1];
    std::partial_sum(row_start_.begin(), row_start_.end(), row_start_.begin());
}

void TileRegions::label(const Grid& cells, bool join_corners, const Backend& backend) {
    runs_.clear();
    areas_.clear();
    first_cells_.clear();
    row_start_.assign(cells.height() + 1, 0);
    const std::optional<Point> seed = cells.first_from(cells.bounds().centre());
    if (!seed) return;
    const std::int64_t flooded_cells = flood(cells, *seed, backend);
    list_runs(cells, join_corners ? 1 : 0);
    number_regions(flooded_cells);
}

std::uint32_t TileRegions::largest() const {
    return static_cast<std::uint32_t>(std::max_element(areas_.begin(), areas_.end()) - areas_.begin());
}

std::uint32_t TileRegions::at(Point cell) const {
    const std::span<const Run> row = runs(cell.y);
    const auto run = std::partition_point(row.begin(), row.end(), [&](const Run& left) { return left.end <= cell.x; });
    return run != row.end() && run->begin <= cell.x ? run->region : bulk_;
}

} // namespace karst
