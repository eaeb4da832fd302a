#include "engine/search/regions.hpp"

#include "engine/core/disjoint_sets.hpp"

#include <algorithm>
#include <span>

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

void Regions::label(const Grid& grid, bool join_corners, const Backend& backend, Areas areas) {
    has_areas_ = areas == Areas::measured;
    kernels_ = backend.kernels;
    const kernels::Table& kernels = *kernels_;
    plan_bands(grid, backend.executor.threads);
    const auto count_runs = [&](int first_row, int end_row) {
        return static_cast<std::uint32_t>(kernels.count_runs(grid.plane(), first_row, end_row));
    };
    // A small grid gets room for the most runs that it could have, which spares counting them.
    const bool is_small = grid.word_count() > 0 && grid.word_count() < min_band_words;
    for_each_band(backend.executor, bands_.size(), [&](int i) {
        bands_[i].runs = is_small ? 32 * static_cast<std::uint32_t>(grid.word_count())
                                  : count_runs(bands_[i].first_row, bands_[i].end_row);
    });

    // Bands number their runs and labels in ranges of their own, so they share one forest without locks.
    std::uint32_t entries = 0;
    for (Band& band : bands_) {
        band.first_label = entries + 1;
        entries += 1 + band.runs;
    }
    kernels::LabelJob whole{grid.plane(),
                            0,
                            0,
                            join_corners,
                            0,
                            row_start_.reserve(grid.height()),
                            label_.reserve(entries),
                            parent_.reserve(entries),
                            has_areas_ ? area_.reserve(entries) : nullptr};
    const std::size_t scratch_entries = kernels.label_scratch_entries(grid.width());
    std::uint32_t* scratch = scratch_.reserve(scratch_entries * bands_.size());
    for_each_band(backend.executor, bands_.size(), [&](int i) {
        kernels::LabelJob job = whole;
        job.first_row = bands_[i].first_row;
        job.end_row = bands_[i].end_row;
        job.first_run = bands_[i].first_label;
        bands_[i].end_label = kernels.label_runs(job, scratch + scratch_entries * i);
    });

    if (const int last = grid.height() - 1; is_small)
        bands_[0].runs = row_start_.data()[last] + count_runs(last, last + 1) - bands_[0].first_label;
    for (std::size_t i = 1; i < bands_.size(); ++i) join_seam(grid, bands_[i].first_row, join_corners);
    has_areas_ ? number_regions<true>() : number_regions<false>();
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
template <bool WithAreas> void Regions::number_regions() {
    std::uint32_t* parent = parent_.data();
    std::uint32_t* area = area_.data();
    std::uint32_t count = 0;
    for (const Band& band : bands_) {
        for (std::uint32_t label = band.first_label; label < band.end_label; ++label) {
            const std::uint32_t above = parent[label];
            parent[label] = count;
            if constexpr (WithAreas) area[count] = 0;
            const std::uint32_t region = parent[above];
            parent[label] = region;
            if constexpr (WithAreas) area[region] += area[label];
            count += static_cast<std::uint32_t>(above == label);
        }
    }
    count_ = count;
}

void Regions::pick_wanted(const Grid& grid, Grid& cells) const {
    cells.reshape(grid.width(), grid.height());
    for (const Band& band : bands_)
        if (band.first_row < band.end_row)
            kernels_->pick_regions(
                {grid.plane(), by_run(), band.first_row, band.end_row, band.runs, is_wanted_.data(), cells.words()},
                picked_runs_.reserve(band.runs / 64 + 3));
}

void Regions::drop_unwanted_runs(Band& band) {
    std::uint32_t* const labels = label_.data() + band.first_label;
    std::uint32_t* const kept_before = scratch_.reserve(std::size_t{band.runs} + 1);
    const std::uint8_t* const is_wanted = is_wanted_.data();
    const std::uint32_t* const regions = parent_.data();
    std::uint32_t kept = 0;
    for (std::uint32_t run = 0, all = band.runs; run < all; ++run) {
        const std::uint32_t label = labels[run];
        kept_before[run] = kept;
        labels[kept] = label;
        kept += is_wanted[regions[label]];
    }
    kept_before[band.runs] = kept;
    band.runs = kept;
    for (std::uint32_t& start : std::span(row_start_.data() + band.first_row, row_start_.data() + band.end_row))
        start = band.first_label + kept_before[start - band.first_label];
}

void Regions::keep_at_least(Grid& grid, std::int64_t least_area) {
    assert(has_areas_);
    std::uint32_t* const areas = area_.data();
    if (std::all_of(areas, areas + count_, [&](std::uint32_t cells) { return cells >= least_area; })) return;
    keep_only(grid, [&](std::uint32_t region) { return areas[region] >= least_area; });
    for (Band& band : bands_) drop_unwanted_runs(band);
    std::uint32_t* const new_number = scratch_.reserve(count_);
    std::uint32_t kept = 0;
    for (std::uint32_t region = 0; region < count_; ++region) {
        const bool stays = areas[region] >= least_area;
        new_number[region] = stays ? kept : 0;
        areas[kept] = areas[region];
        kept += static_cast<std::uint32_t>(stays);
    }
    count_ = kept;
    for (const Band& band : bands_)
        for (std::uint32_t& region : std::span(parent_.data() + band.first_label, parent_.data() + band.end_label))
            region = new_number[region];
}

std::uint32_t Regions::largest() const {
    assert(has_areas_);
    return static_cast<std::uint32_t>(std::max_element(area_.data(), area_.data() + count_) - area_.data());
}

} // namespace karst
