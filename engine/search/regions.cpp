#include "engine/search/regions.hpp"

#include "engine/core/disjoint_sets.hpp"

#include <algorithm>

namespace karst {
namespace {

/// A smaller band is done sooner than a thread wakes.
constexpr std::size_t min_band_words = 1 << 14;

template <class Task> void for_each_band(const Executor& executor, std::size_t bands, Task task) {
    if (bands == 1)
        task(0);
    else
        executor.for_each(static_cast<int>(bands), task);
}

} // namespace

void Regions::plan_bands(const Grid& grid, int threads) {
    const std::int64_t wanted = threads > 1 ? std::min<std::int64_t>(4LL * threads, grid.height()) : 1;
    const auto count =
        std::clamp(static_cast<std::int64_t>(grid.word_count() / min_band_words), std::int64_t{1}, wanted);
    bands_.resize(count);
    for (std::int64_t i = 0; i < count; ++i)
        bands_[i] = {static_cast<int>(grid.height() * i / count), static_cast<int>(grid.height() * (i + 1) / count)};
}

void Regions::label(const Grid& grid, bool join_corners, const Backend& backend) {
    const kernels::Table& kernels = *backend.kernels;
    plan_bands(grid, backend.executor.threads);
    for_each_band(backend.executor, bands_.size(), [&](int i) {
        bands_[i].runs =
            static_cast<std::uint32_t>(kernels.count_runs(grid.plane(), bands_[i].first_row, bands_[i].end_row));
    });

    // Bands number their runs and labels in ranges of their own, so they share one forest without locks.
    std::uint32_t entries = 0;
    for (Band& band : bands_) {
        band.first_label = entries + 1;
        entries += 1 + band.runs + kernels::run_slack;
    }
    kernels::LabelJob whole{grid.plane(),
                            0,
                            0,
                            join_corners,
                            0,
                            row_start_.reserve(grid.height()),
                            label_.reserve(entries),
                            parent_.reserve(entries),
                            area_.reserve(entries)};
    const std::size_t scratch_entries = kernels.label_scratch_entries(grid.width());
    std::uint32_t* scratch = scratch_.reserve(scratch_entries * bands_.size());
    for_each_band(backend.executor, bands_.size(), [&](int i) {
        kernels::LabelJob job = whole;
        job.first_row = bands_[i].first_row;
        job.end_row = bands_[i].end_row;
        job.first_run = bands_[i].first_label;
        bands_[i].end_label = kernels.label_runs(job, scratch + scratch_entries * i);
    });

    for (std::size_t i = 1; i < bands_.size(); ++i) join_seam(grid, bands_[i].first_row, join_corners);
    number_regions();
}

void Regions::join_seam(const Grid& grid, int y, bool join_corners) {
    std::vector<std::pair<int, int>> above;
    const int reach = join_corners ? 1 : 0;
    grid.for_each_run(y - 1, [&](int begin, int end) { above.emplace_back(begin - reach, end + reach); });
    const std::uint32_t* labels_above = label_.data() + row_start_.data()[y - 1];
    const std::uint32_t* label = label_.data() + row_start_.data()[y];
    std::size_t first = 0;
    grid.for_each_run(y, [&](int begin, int end) {
        while (first < above.size() && above[first].second <= begin) ++first;
        for (std::size_t i = first; i < above.size() && above[i].first < end; ++i)
            unite(parent_.data(), labels_above[i], *label);
        ++label;
    });
}

// A parent precedes its child, so one pass in order turns parents into region numbers. Regions are fewer than the
// labels passed, so their areas fit into the same array. The loop has no branch: roots come at random.
void Regions::number_regions() {
    std::uint32_t* parent = parent_.data();
    std::uint32_t* area = area_.data();
    std::uint32_t count = 0;
    for (const Band& band : bands_) {
        for (std::uint32_t label = band.first_label; label < band.end_label; ++label) {
            const std::uint32_t above = parent[label];
            parent[label] = count;
            area[count] = 0;
            const std::uint32_t region = parent[above];
            parent[label] = region;
            area[region] += area[label];
            count += static_cast<std::uint32_t>(above == label);
        }
    }
    count_ = count;
}

std::uint32_t Regions::largest() const {
    return static_cast<std::uint32_t>(std::max_element(area_.data(), area_.data() + count_) - area_.data());
}

std::uint32_t Regions::at(const Grid& grid, Point cell) const {
    const Word* row = grid.row(cell.y);
    const int last = cell.x >> 6;
    int runs = 0;
    Word carry = 0;
    for (int i = 0; i <= last; ++i) {
        const Word starts = row[i] & ~((row[i] << 1) | carry);
        runs += count_bits(i < last ? starts : starts << (63 - (cell.x & 63)));
        carry = row[i] >> 63;
    }
    return of_run(cell.y, static_cast<std::uint32_t>(runs - 1));
}

} // namespace karst
