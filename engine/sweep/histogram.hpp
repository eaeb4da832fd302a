#pragma once
// Counts of integers, in bins whose width is the least power of two that fits the largest value seen. The width thus
// depends only on the set of values, so parts merge exactly and in any order, and memory is bounded.

#include <cstdint>
#include <vector>

namespace karst {

struct Histogram {
    static constexpr std::size_t max_bins = 4096;

    int shift = 0;                     ///< bin i holds the values from i << shift on
    std::vector<std::uint64_t> counts; ///< up to the last bin in use

    void add(std::int64_t value) {
        if (static_cast<std::uint64_t>(value >> shift) >= counts.size()) make_room(value);
        ++counts[value >> shift];
    }
    void merge(const Histogram& other);

    /// The start of the first bin up to which at least `share` of the values lie. There must be values.
    [[nodiscard]] std::int64_t quantile(double share) const;

    friend bool operator==(const Histogram&, const Histogram&) = default;

private:
    void make_room(std::int64_t value);
};

/// The same for pairs of values.
struct HeatMap {
    static constexpr std::int64_t side = 128;

    int x_shift = 0;
    int y_shift = 0;
    std::vector<std::uint64_t> counts; ///< side * side bins, row by row in y; empty while there are no values

    void add(std::int64_t x, std::int64_t y, std::uint64_t count = 1) {
        if (counts.empty() || (x >> x_shift) >= side || (y >> y_shift) >= side) make_room(x, y);
        counts[(y >> y_shift) * side + (x >> x_shift)] += count;
    }
    void merge(const HeatMap& other);

    friend bool operator==(const HeatMap&, const HeatMap&) = default;

private:
    void make_room(std::int64_t x, std::int64_t y);
};

} // namespace karst
