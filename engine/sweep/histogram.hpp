#pragma once
// Counts of integers, in bins whose width is the least power of two that fits the value farthest from 0. The width thus
// depends only on the set of values, so parts merge exactly and in any order, and memory is bounded.

#include <cstdint>
#include <vector>

namespace karst {

struct Histogram {
    static constexpr std::size_t max_bins = 4096; ///< on each side of 0

    int shift = 0;                     ///< bin i holds the values from start_of(i) on
    std::vector<std::uint64_t> counts; ///< up to the last bin in use
    std::int64_t below_zero = 0;       ///< so many of the bins, from the first in use

    [[nodiscard]] std::int64_t bin_of(std::int64_t value) const { return (value >> shift) + below_zero; }
    [[nodiscard]] std::int64_t start_of(std::int64_t bin) const { return (bin - below_zero) << shift; }

    void add(std::int64_t value) {
        if (static_cast<std::uint64_t>(bin_of(value)) >= counts.size()) make_room(value);
        ++counts[bin_of(value)];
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

    /// It starts at 0, or has 0 in its middle if there are values below that.
    struct Axis {
        int shift = 0;
        std::int64_t below_zero = 0;

        [[nodiscard]] std::int64_t bin_of(std::int64_t value) const { return (value >> shift) + below_zero; }
        [[nodiscard]] std::int64_t start_of(std::int64_t bin) const { return (bin - below_zero) << shift; }
        [[nodiscard]] bool holds(std::int64_t value) const { return static_cast<std::uint64_t>(bin_of(value)) < side; }

        friend bool operator==(const Axis&, const Axis&) = default;
    };

    Axis across;
    Axis up;
    std::vector<std::uint64_t> counts; ///< side * side bins, row by row in y; empty while there are no values

    void add(std::int64_t x, std::int64_t y, std::uint64_t count = 1) {
        if (counts.empty() || !across.holds(x) || !up.holds(y)) make_room(x, y);
        counts[up.bin_of(y) * side + across.bin_of(x)] += count;
    }
    void merge(const HeatMap& other);

    friend bool operator==(const HeatMap&, const HeatMap&) = default;

private:
    void make_room(std::int64_t x, std::int64_t y);
};

} // namespace karst
