#include "engine/sweep/histogram.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace karst {
namespace {

/// Few bins of a heat map are used, so it looks at many at once.
template <class Visit> void for_each_used_bin(const std::vector<std::uint64_t>& counts, Visit visit) {
    constexpr std::int64_t group = 16;
    for (std::int64_t first = 0; first < std::ssize(counts); first += group) {
        std::uint64_t any = 0;
        for (std::int64_t bin = first; bin < first + group; ++bin) any |= counts[bin];
        for (std::int64_t bin = first; any != 0 && bin < first + group; ++bin)
            if (counts[bin] != 0) visit(bin % HeatMap::side, bin / HeatMap::side);
    }
}

} // namespace

void Histogram::make_room(std::int64_t value) {
    for (; static_cast<std::uint64_t>(value >> shift) >= max_bins; ++shift) {
        for (std::size_t bin = 1; bin < counts.size(); ++bin) counts[bin / 2] += std::exchange(counts[bin], 0);
        counts.resize((counts.size() + 1) / 2);
    }
    counts.resize(std::max(counts.size(), static_cast<std::size_t>(value >> shift) + 1));
}

void Histogram::merge(const Histogram& other) {
    if (other.counts.empty()) return;
    make_room(static_cast<std::int64_t>(other.counts.size() - 1) << other.shift);
    for (std::size_t bin = 0; bin < other.counts.size(); ++bin)
        counts[bin >> (shift - other.shift)] += other.counts[bin];
}

std::int64_t Histogram::quantile(double share) const {
    const double wanted = share * static_cast<double>(std::accumulate(counts.begin(), counts.end(), std::uint64_t{0}));
    std::size_t bin = 0;
    for (std::uint64_t seen = counts[0]; seen == 0 || static_cast<double>(seen) < wanted;) seen += counts[++bin];
    return static_cast<std::int64_t>(bin) << shift;
}

void HeatMap::make_room(std::int64_t x, std::int64_t y) {
    const int old_x_shift = x_shift;
    const int old_y_shift = y_shift;
    while ((x >> x_shift) >= side) ++x_shift;
    while ((y >> y_shift) >= side) ++y_shift;
    // A count moves only towards the front, to a bin that has been emptied already.
    for_each_used_bin(counts, [&](std::int64_t column, std::int64_t row) {
        const std::uint64_t count = std::exchange(counts[row * side + column], 0);
        counts[(row << old_y_shift >> y_shift) * side + (column << old_x_shift >> x_shift)] += count;
    });
    counts.resize(side * side);
}

void HeatMap::merge(const HeatMap& other) {
    for_each_used_bin(other.counts, [&](std::int64_t column, std::int64_t row) {
        add(column << other.x_shift, row << other.y_shift, other.counts[row * side + column]);
    });
}

} // namespace karst
