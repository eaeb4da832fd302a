#include "engine/world/builder/tile_regions.hpp"

#include "engine/core/disjoint_sets.hpp"
#include "engine/core/run_edges.hpp"

#include <numeric>

namespace karst {
namespace {

/// A cell as one number, which keeps the reading order.
constexpr std::uint32_t row_unit = 1 << 16;

/// The cells of a word that have a neighbour in the grid. The word is number `column` of row y.
Word cells_next_to(const kernels::Plane& cells, int y, int column, bool join_corners) {
    const Word* const here = cells.words + std::ptrdiff_t{y} * cells.stride + column;
    const Word* const above = here - (y > 0 ? cells.stride : 0);
    const Word* const below = here + (y + 1 < cells.height ? cells.stride : 0);
    const auto beside = [&](int i) { return here[i] | (join_corners ? above[i] | below[i] : 0); };
    return *above | *below | beside(0) << 1 | beside(0) >> 1 | (beside(-1) & cells.follows[column]) >> 63 |
           (beside(1) & cells.follows[column + 1]) << 63;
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

/// Of the cells that the flood has missed. Those that touch it get it as their parent, and the others are roots.
void TileRegions::list_runs(const Grid& cells, bool join_corners, const Backend& backend) {
    const kernels::Plane flooded = flooded_.plane();
    const Word* const all = cells.words();
    std::uint32_t* const first_word = busy_words_.reserve(cells.word_count());
    const std::span words(first_word,
                          backend.kernels->list_differences(all, flooded.words, cells.word_count(), first_word));
    std::uint32_t* const begins = begins_.reserve(32 * words.size() + 1);
    std::uint32_t* const ends = ends_.reserve(32 * words.size() + 1);
    std::uint32_t* next_begin = begins;
    std::uint32_t* next_end = ends;
    touching_.clear();
    for (const std::uint32_t word : words) {
        const auto rest = [&](int i) { return (all + word)[i] ^ (flooded.words + word)[i]; };
        const auto y = static_cast<int>(word / flooded.stride);
        const auto column = static_cast<int>(word % flooded.stride);
        const Word firsts = rest(0) & ~(rest(0) << 1 | (rest(-1) & flooded.follows[column]) >> 63);
        const Word lasts = rest(0) & ~(rest(0) >> 1 | (rest(1) & flooded.follows[column + 1]) << 63);
        const Word touches = rest(0) & cells_next_to(flooded, y, column, join_corners);
        for (Word left = touches & ~(touches << 1); left != 0; left &= left - 1)
            touching_.push_back(static_cast<std::uint32_t>(next_begin - begins) +
                                count_bits(firsts & (left ^ (left - 1))));
        next_begin = list_bits<3>(firsts, y * row_unit + 64 * column, next_begin);
        next_end = list_bits<3>(lasts, y * row_unit + 64 * column + 1, next_end);
    }
    runs_.resize(static_cast<std::size_t>(next_begin - begins));
    for (std::size_t i = 0; i < runs_.size(); ++i)
        runs_[i] = {static_cast<int>(begins[i] / row_unit), static_cast<int>(begins[i] % row_unit),
                    static_cast<int>(ends[i] % row_unit), 0};
    parent_.resize(runs_.size() + 1);
    std::iota(parent_.begin(), parent_.end(), 0U);
    for (const std::uint32_t run : touching_) parent_[run] = 0;
}

// The list is merged with itself a row down. Only a run that meets a second one takes a branch.
void TileRegions::join_runs(std::uint32_t reach) {
    const std::uint32_t* const begins = begins_.data();
    const std::uint32_t* const ends = ends_.data();
    std::uint32_t* const parent = parent_.data();
    for (std::uint32_t above = 0, own = 0, count = static_cast<std::uint32_t>(runs_.size()); own < count;) {
        const std::uint32_t above_end = ends[above] + row_unit;
        const std::uint32_t own_end = ends[own];
        const std::uint32_t if_apart =
            0 - std::uint32_t{std::max(begins[above] + row_unit, begins[own]) >= std::min(above_end, own_end) + reach};
        if ((parent[own + 1] | if_apart) <= own) unite(parent, above + 1, own + 1);
        parent[own + 1] = std::min(parent[own + 1], parent[above + 1] | if_apart);
        above += std::uint32_t{above_end < own_end};
        own += std::uint32_t{above_end >= own_end};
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
    assert(std::max(cells.width(), cells.height()) < static_cast<int>(row_unit) - 1);
    runs_.clear();
    areas_.clear();
    first_cells_.clear();
    row_start_.assign(cells.height() + 1, 0);
    const std::optional<Point> seed = cells.first_from(cells.bounds().centre());
    if (!seed) return;
    const std::int64_t flooded_cells = flood(cells, *seed, backend);
    list_runs(cells, join_corners, backend);
    join_runs(join_corners ? 1 : 0);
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
