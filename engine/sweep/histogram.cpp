#include "engine/sweep/histogram.hpp"

#include <algorithm>
#include <functional>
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

void widen_axis(HeatMap::Axis& axis, std::int64_t value) {
    if (value < 0) axis.below_zero = HeatMap::side / 2;
    while (!axis.holds(value)) ++axis.shift;
}

} // namespace

void Histogram::make_room(std::int64_t value) {
    int wider = shift;
    while (static_cast<std::uint64_t>(std::max(value, ~value) >> wider) >= max_bins) ++wider;
    const std::int64_t below = -(std::min({start_of(0), value, std::int64_t{0}}) >> wider);
    if (wider != shift || below != below_zero) {
        const Histogram old = std::exchange(*this, {wider, {}, below});
        for (std::int64_t bin = 0; bin < std::ssize(old.counts); ++bin) {
            if (old.counts[bin] == 0) continue;
            counts.resize(bin_of(old.start_of(bin)) + 1);
            counts.back() += old.counts[bin];
        }
    }
    counts.resize(std::max(counts.size(), static_cast<std::size_t>(bin_of(value)) + 1));
}

void Histogram::merge(const Histogram& other) {
    if (other.counts.empty()) return;
    if (other.below_zero > 0) make_room(other.start_of(0));
    make_room(other.start_of(std::ssize(other.counts) - 1));
    if (shift == other.shift) {
        const auto first = counts.begin() + bin_of(other.start_of(0));
        std::transform(other.counts.begin(), other.counts.end(), first, first, std::plus());
        return;
    }
    for (std::int64_t bin = 0; bin < std::ssize(other.counts); ++bin)
        counts[bin_of(other.start_of(bin))] += other.counts[bin];
}

std::int64_t Histogram::quantile(double share) const {
    const double wanted = share * static_cast<double>(std::accumulate(counts.begin(), counts.end(), std::uint64_t{0}));
    std::size_t bin = 0;
    for (std::uint64_t seen = counts[0]; seen == 0 || static_cast<double>(seen) < wanted;) seen += counts[++bin];
    return start_of(static_cast<std::int64_t>(bin));
}

void HeatMap::make_room(std::int64_t x, std::int64_t y) {
    const HeatMap old = std::exchange(*this, {across, up, std::vector<std::uint64_t>(side * side)});
    widen_axis(across, x);
    widen_axis(up, y);
    if (across.below_zero != old.across.below_zero || up.below_zero != old.up.below_zero)
        for_each_used_bin(old.counts, [&](std::int64_t column, std::int64_t row) {
            widen_axis(across, old.across.start_of(column));
            widen_axis(up, old.up.start_of(row));
        });
    merge(old);
}

void HeatMap::merge(const HeatMap& other) {
    for_each_used_bin(other.counts, [&](std::int64_t column, std::int64_t row) {
        add(other.across.start_of(column), other.up.start_of(row), other.counts[row * side + column]);
    });
}

} // namespace karst
