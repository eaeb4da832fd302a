#pragma once
// Tells where a spline cannot cross a band, so that no cell has to be worked out there. Over each square of its lattice
// a cubic B-spline is a Bezier patch, which stays between the 4x4 points of its net. Those lie much nearer to it than
// the lattice's own points do.

#include "kernels/field.hpp"
#include "kernels/isa/keys.hpp"

namespace karst::kernels::KARST_ISA {

class SplineBounds {
    using Lanes = KeyLanes<std::int32_t>;
    using Ints = Lanes::Keys;

public:
    static constexpr Index max_rows = 32;

    explicit SplineBounds(const BandJob& job) : lattice_(job.lattice), low_(lattice_.values[0]), high_(low_) {
        Ints low = Lanes::all(low_);
        Ints high = low;
        for (Index y = 0; y < lattice_.height; ++y)
            for (int x = 0; x < lattice_.width; x += Lanes::count) {
                const Ints read = Lanes::at(lattice_.values + y * lattice_.pitch + x);
                const Ints values = Lanes::numbers() < lattice_.width - x ? read : Lanes::all(low_);
                low = Lanes::least(low, values);
                high = Lanes::greatest(high, values);
            }
        for (int lane = 0; lane < Lanes::count; ++lane) {
            low_ = low[lane] < low_ ? low[lane] : low_;
            high_ = high[lane] > high_ ? high[lane] : high_;
        }
        while ((high_ - low_) >> shift_ >= 1 << 16) ++shift_;
        // Along each axis the weights are off by less than 5 in 4,096 altogether, and the sum is rounded.
        margin_ = net_unit * (((high_ - low_) >> shift_ >> 8) + 6);
        least_ = in_net(job.least);
        end_ = in_net(job.end);
    }

    /// Whether the whole lattice lies outside the band, or in it.
    [[nodiscard]] bool is_outside() const { return least_ == beyond || end_ == -beyond; }
    [[nodiscard]] bool is_inside() const { return least_ == -beyond && end_ == beyond; }

    /// For each column of squares, sets bit i if the square in row `top + i` is sure to be outside the band, or in it.
    /// Writes up to a vector more.
    void sort_squares(Index top, Index rows, std::int32_t* outside, std::int32_t* inside) const {
        for (Index x = 0; x + 3 < lattice_.width; x += Lanes::count) {
            const std::int32_t* points = lattice_.values + top * lattice_.pitch + x;
            const Net first = net_along(points);
            Net above = net_along(points += lattice_.pitch);
            Net below = net_along(points += lattice_.pitch);
            Range upper_side = range_of([&](int i) { return first.at[i] + 4 * above.at[i] + below.at[i]; });
            Ints out{};
            Ints in{};
            for (Index row = 0; row < rows; ++row) {
                const Net next = net_along(points += lattice_.pitch);
                const Range lower_side = range_of([&](int i) { return above.at[i] + 4 * below.at[i] + next.at[i]; });
                const Range all = upper_side | lower_side |
                                  range_of([&](int i) { return 4 * above.at[i] + 2 * below.at[i]; }) |
                                  range_of([&](int i) { return 2 * above.at[i] + 4 * below.at[i]; });
                const auto bit = static_cast<std::int32_t>(1U << row);
                out |= ((all.high < least_ - margin_) | (all.low > end_ + margin_)) & bit;
                in |= (all.low > least_ + margin_) & (all.high < end_ - margin_) & bit;
                upper_side = lower_side;
                above = below;
                below = next;
            }
            Lanes::write(outside + x, out);
            Lanes::write(inside + x, in);
        }
    }

private:
    static constexpr int net_unit = 36; ///< a sixth along each axis
    static constexpr int beyond = 1 << 30;

    struct Net {
        Ints at[4];
    };
    struct Range {
        Ints low, high;

        KARST_INLINE Range operator|(const Range& other) const {
            return {Lanes::least(low, other.low), Lanes::greatest(high, other.high)};
        }
    };

    template <class Point> KARST_INLINE static Range range_of(Point point) {
        const auto alone = [](Ints value) { return Range{value, value}; };
        return alone(point(0)) | alone(point(1)) | alone(point(2)) | alone(point(3));
    }

    [[nodiscard]] int in_net(std::int32_t bound) const {
        return bound <= low_ ? -beyond : bound > high_ ? beyond : net_unit * ((bound - low_) >> shift_);
    }

    /// In sixths.
    [[nodiscard]] KARST_INLINE Net net_along(const std::int32_t* row) const {
        using Wrapping = KeyLanes<std::uint32_t>::Keys; // what lies past the row is any number, and may wrap
        const auto point = [&](int i) {
            return Ints((Wrapping(Lanes::at(row + i)) - static_cast<std::uint32_t>(low_)) >> shift_ & 0xffffU);
        };
        const Ints b = point(1);
        const Ints c = point(2);
        return {{point(0) + 4 * b + c, 4 * b + 2 * c, 2 * b + 4 * c, b + 4 * c + point(3)}};
    }

    Lattice lattice_;
    std::int32_t low_, high_; ///< of its values
    int shift_ = 0;           ///< which brings their range into 16 bits
    int margin_ = 0;
    int least_ = 0;
    int end_ = 0;
};

} // namespace karst::kernels::KARST_ISA
