#pragma once
// Bit-sliced counts of a square that slides down a strip of the map, one vector wide:
// the count of the row that enters is added, and that of the row that leaves is taken off.

#include "kernels/isa/counts.hpp"

namespace karst::kernels::KARST_ISA {

/// a + b + carry, in `Bits` bits.
template <int Bits, int A, int B> KARST_INLINE Number<Bits> plus(const Number<A>& a, const Number<B>& b, Words carry) {
    static_assert(A <= B);
    Number<Bits> sum;
#pragma GCC unroll 9
    for (int i = 0; i < Bits; ++i) {
        const Sum digit = i < A ? add(a.bit[i], b.bit[i], carry) : i < B ? add(b.bit[i], carry) : Sum{carry, carry};
        sum.bit[i] = digit.low;
        carry = digit.high;
    }
    return sum;
}

/// In each lane, 64 bits of `low` followed by `high`, from number `First` on.
template <int First> KARST_INLINE Words bits_from(Words low, Words high) {
#if defined(KARST_XSIMD_ARCH) && defined(__AVX512F__) // a select and a rotate are one instruction less
    return _mm512_ror_epi64(_mm512_ternarylogic_epi64(low, high, Words((Word{1} << First) - 1), 0xd8), First);
#else
    return (low >> First) | (high << (64 - First));
#endif
}

/// The words of a strip in one row, with those to their left and right.
struct StripRow {
    Words before, here, after;

    template <int Offset> [[nodiscard]] KARST_INLINE Words cells_at() const {
        if constexpr (Offset < 0)
            return bits_from<64 + Offset>(before, here);
        else if constexpr (Offset > 0)
            return bits_from<Offset>(here, after);
        else
            return here;
    }

    /// For each cell, how many are set of the `Cells` that begin `First` to its right.
    template <int First, int Cells> [[nodiscard]] KARST_INLINE Number<bits_for(Cells)> count() const {
        constexpr int half = (Cells - 1) / 2;
        if constexpr (Cells == 1) {
            return {{cells_at<First>()}};
        } else if constexpr (Cells == 2) {
            const Sum both = add(cells_at<First>(), cells_at<First + 1>());
            return {{both.low, both.high}};
        } else {
            return plus<bits_for(Cells)>(count<First + 1, half>(), count<First + 1 + half, Cells - 1 - half>(),
                                         cells_at<First>());
        }
    }
};

/// A column of a plane, one vector wide. It holds its masks, which a store might otherwise be taken to change.
class Strip {
public:
    KARST_INLINE Strip(const Plane& plane, Index first)
        : words_(plane.words + first), stride_(plane.stride), height_(plane.height),
          has_before_(load(plane.follows + first)), has_after_(load(plane.follows + first + 1)),
          inside_(load(plane.inside + first)) {}

    /// A row outside the plane is clear.
    [[nodiscard]] KARST_INLINE StripRow row(Index y) const {
        if (y < 0 || y >= height_) return {all_or_none(false), all_or_none(false), all_or_none(false)};
        const Word* words = words_ + y * stride_;
        return {load(words - 1) & has_before_, load(words), load(words + 1) & has_after_};
    }
    [[nodiscard]] KARST_INLINE Words cells(Index y) const { return load(words_ + y * stride_); }
    [[nodiscard]] KARST_INLINE Words inside() const { return inside_; }

private:
    const Word* words_;
    Index stride_, height_;
    Words has_before_, has_after_, inside_;
};

/// The sum of the last `Side` rows' counts and a constant, in `Bits` bits.
template <int Side, int Bits> class SlidingSum {
public:
    using Row = Number<bits_for(Side)>;

    KARST_INLINE explicit SlidingSum(int constant) {
        for (int i = 0; i < Bits; ++i) sum_.bit[i] = all_or_none(((constant >> i) & 1) != 0);
        for (Row& row : complements_)
            for (Words& bit : row.bit) bit = all_or_none(true);
    }

    [[nodiscard]] KARST_INLINE const Number<Bits>& total() const { return sum_; }

    KARST_INLINE const Number<Bits>& slide(const Row& entering) {
        Row& leaving = complements_[oldest_];
        oldest_ = oldest_ + 1 < Side ? oldest_ + 1 : 0;
        const auto biased = plus<Row::bits + 1>(entering, leaving, all_or_none(true));
        Number<Bits> change; // in two's complement: the difference is negative unless it has carried
#pragma GCC unroll 9
        for (int i = 0; i < Bits; ++i) change.bit[i] = i < Row::bits ? biased.bit[i] : ~biased.bit[Row::bits];
#pragma GCC unroll 4
        for (int i = 0; i < Row::bits; ++i) leaving.bit[i] = ~entering.bit[i];
        return sum_ = plus<Bits>(change, sum_, all_or_none(false));
    }

private:
    Number<Bits> sum_;
    Row complements_[Side];
    int oldest_ = 0;
};

/// Writes answer(count + constant, cells). Strips go from right to left, so that what the last one spills into the next
/// row is overwritten.
template <int Radius, int Bits, class Answer>
KARST_INLINE void slide_down_strips(const CountJob& job, int constant, Word* out, const Answer& answer) {
    constexpr int side = 2 * Radius + 1;
    const Plane source = job.source;
    const Index first_row = job.first_row;
    const Index end_row = job.end_row;
    for (Index left = round_up(source.stride, lanes) - lanes; left >= 0; left -= lanes) {
        const Strip strip(source, left);
        SlidingSum<side, Bits> sum(constant);
        Index clear_rows = side; // of those that have entered last. Sliding over nothing changes nothing
        for (Index y = first_row - 2 * Radius; y < end_row; ++y) {
            const StripRow entering = strip.row(y + Radius);
            clear_rows = any_bit(either(entering.before, entering.here, entering.after)) ? 0 : clear_rows + 1;
            const Number<Bits>& count = clear_rows > side ? sum.total() : sum.slide(entering.count<-Radius, side>());
            if (y < first_row) continue;
            put(out + (y - first_row) * source.stride + left, answer(count, strip.cells(y)) & strip.inside());
        }
    }
}

/// With one bound for all cells, the sum starts that far below a power of two, and its top bit is the answer.
template <int Radius> [[gnu::flatten]] void count_by_sliding(const CountJob& job, const Threshold& threshold) {
    constexpr int bits = Count<Radius>::bits;
    if (threshold.if_clear != threshold.if_set)
        return slide_down_strips<Radius, bits>(job, 0, threshold.out, AnyBounds<Radius>(threshold));
    const Words negate = all_or_none(threshold.negate);
    slide_down_strips<Radius, bits + 1>(job, (1 << bits) - threshold.if_clear, threshold.out,
                                        [=](const auto& sum, Words /*cells*/) { return sum.bit[bits] ^ negate; });
}

/// Three rows are added afresh sooner than they slide, and their counts stay in registers.
template <> [[gnu::flatten]] inline void count_by_sliding<1>(const CountJob& job, const Threshold& threshold) {
    with_answer<1>(threshold, [source = job.source, first_row = job.first_row, end_row = job.end_row,
                               out = threshold.out](const auto& answer) {
        for (Index left = round_up(source.stride, lanes) - lanes; left >= 0; left -= lanes) {
            const Strip strip(source, left);
            const auto sum_of = [&](Index y) {
                const Number<2> count = strip.row(y).count<-1, 3>();
                return Sum{count.bit[0], count.bit[1]};
            };
            Sum above = sum_of(first_row - 1);
            Sum here = sum_of(first_row);
            for (Index y = first_row; y < end_row; ++y) {
                const Sum below = sum_of(y + 1);
                put(out + (y - first_row) * source.stride + left,
                    answer(add_rows(above, here, below), strip.cells(y)) & strip.inside());
                above = here;
                here = below;
            }
        }
    });
}

} // namespace karst::kernels::KARST_ISA
