#pragma once
// Bit-sliced counts: vector b of a count holds bit b of it for each cell.

#include "kernels/isa/simd.hpp"

namespace karst::kernels::KARST_ISA {

struct Sum {
    Words low, high;
};

KARST_INLINE Sum add(Words a, Words b) { return {a ^ b, a & b}; }
KARST_INLINE Sum add(Words a, Words b, Words c) { return {parity(a, b, c), majority(a, b, c)}; }

constexpr int bits_for(int most) { return 32 - __builtin_clz(static_cast<unsigned>(most)); }

template <int Bits> struct Number {
    static constexpr int bits = Bits;
    Words bit[Bits];
};

/// Of the set cells in a square of this radius. It also holds a bound that none reaches.
template <int Radius> using Count = Number<bits_for((2 * Radius + 1) * (2 * Radius + 1) + 1)>;

/// The count of a 3x3 square before its last carries: the sums of its rows' low and of their high bits.
struct SquareSums {
    Sum ones, twos;

    KARST_INLINE operator Count<1>() const {
        const Sum all_twos = add(ones.high, twos.low);
        const Sum all_fours = add(twos.high, all_twos.high);
        return {{ones.low, all_twos.low, all_fours.low, all_fours.high}};
    }

    template <int Bound> [[nodiscard]] KARST_INLINE Words at_least() const {
        if constexpr (Bound == 5) return choose(not_all_equal(ones.low, ones.high, twos.low), twos.high, twos.low);
        return Bound < 5 ? twos.high | without_four<Bound>() : twos.high & without_four<Bound - 4>();
    }

private:
    template <int Bound> [[nodiscard]] KARST_INLINE Words without_four() const {
        if constexpr (Bound == 1) return either(ones.low, ones.high, twos.low);
        if constexpr (Bound == 2) return ones.high | twos.low;
        if constexpr (Bound == 3) return majority(ones.high, twos.low, ones.low);
        if constexpr (Bound == 4) return ones.high & twos.low;
        if constexpr (Bound == 5) return ones.high & twos.low & ones.low;
        return all_or_none(Bound <= 0);
    }
};

/// Calls that share their first two rows share the work on them.
KARST_INLINE SquareSums add_rows(Sum a, Sum b, Sum c) {
    return {add(a.low, b.low, c.low), add(a.high, b.high, c.high)};
}

/// Answers a Threshold. count >= bound is the carry out of count + ~bound + 1, and the cell's state picks the bound.
template <int Radius> class AnyBounds {
public:
    KARST_INLINE explicit AnyBounds(const Threshold& threshold) : negate_(all_or_none(threshold.negate)) {
        for (int bit = 0; bit < bits; ++bit) {
            complement_[bit] = all_or_none(((threshold.if_clear >> bit) & 1) == 0);
            differs_[bit] = all_or_none((((threshold.if_clear ^ threshold.if_set) >> bit) & 1) != 0);
        }
    }

    KARST_INLINE Words operator()(const Count<Radius>& count, Words cells) const {
        Words carry = all_or_none(true);
#pragma GCC unroll 8
        for (int bit = 0; bit < bits; ++bit)
            carry = majority(count.bit[bit], complement_[bit] ^ (differs_[bit] & cells), carry);
        return carry ^ negate_;
    }

private:
    static constexpr int bits = Count<Radius>::bits;
    Words negate_, complement_[bits], differs_[bits];
};

/// With one bound for all cells, each stage of that carry is a single AND or OR.
template <int Radius, int Bound> struct OneBound {
    Words negate;

    KARST_INLINE Words operator()(const Count<Radius>& count, Words /*cells*/) const {
        Words carry = all_or_none(true);
#pragma GCC unroll 5
        for (int bit = 0; bit < Count<Radius>::bits; ++bit)
            carry = ((Bound >> bit) & 1) != 0 ? carry & count.bit[bit] : carry | count.bit[bit];
        return carry ^ negate;
    }
    KARST_INLINE Words operator()(const SquareSums& sums, Words /*cells*/) const {
        return sums.at_least<Bound>() ^ negate;
    }
};

/// Calls use(answer) with the quickest of these that fits. `use` is compiled once for every bound.
template <int Radius, int Bound = 0, class Use> KARST_INLINE void with_answer(const Threshold& threshold, Use use) {
    if constexpr (Bound > (2 * Radius + 1) * (2 * Radius + 1))
        use(AnyBounds<Radius>(threshold));
    else if (threshold.if_clear == Bound && threshold.if_set == Bound)
        use(OneBound<Radius, Bound>{all_or_none(threshold.negate)});
    else
        with_answer<Radius, Bound + 1>(threshold, use);
}

} // namespace karst::kernels::KARST_ISA
