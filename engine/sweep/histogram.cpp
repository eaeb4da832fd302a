#include "engine/sweep/histogram.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace karst {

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
    HeatMap wider{x_shift, y_shift, std::vector<std::uint64_t>(side * side)};
    while ((x >> wider.x_shift) >= side) ++wider.x_shift;
    while ((y >> wider.y_shift) >= side) ++wider.y_shift;
    wider.merge(*this);
    *this = std::move(wider);
}

void HeatMap::merge(const HeatMap& other) {
    for (std::int64_t bin = 0; bin < static_cast<std::int64_t>(other.counts.size()); ++bin)
        if (other.counts[bin] != 0) add(bin % side << other.x_shift, bin / side << other.y_shift, other.counts[bin]);
}

} // namespace karst
