// Gradient noise after Perlin, "An image synthesizer" (1985), with a block in each lane.

#include "kernels/drift.hpp"
#include "kernels/isa/entries.hpp"
#include "kernels/isa/keys.hpp"

namespace karst::kernels::KARST_ISA {
namespace {

using IntLanes = KeyLanes<std::int32_t>;
using Ints = IntLanes::Keys;

KARST_INLINE Ints fixed_product(Ints a, Ints b) { return (a * b) >> drift_fraction_bits; }

struct Ramps {
    Ints heights, slopes;

    KARST_INLINE explicit Ramps(Ramp ramp) : heights(IntLanes::all(ramp.height)), slopes(IntLanes::all(ramp.slope)) {}
    KARST_INLINE void take_where(Ints lanes_set, Ramp ramp) {
        heights = lanes_set ? IntLanes::all(ramp.height) : heights;
        slopes = lanes_set ? IntLanes::all(ramp.slope) : slopes;
    }
    [[nodiscard]] KARST_INLINE Ints at(Ints distance) const { return heights + fixed_product(slopes, distance); }
};

/// Of the blocks from `block` on. They mostly lie in one square, so a ramp is broadcast and none is gathered.
KARST_INLINE Ints drift_of(const DriftOctave& octave, Index block) {
    std::int32_t square = octave.squares[block];
    Ramps left(octave.ramps[square]);
    Ramps right(octave.ramps[square + 1]);
    for (const std::int32_t last = octave.squares[block + IntLanes::count - 1]; __builtin_expect(square != last, 0);
         ++square) {
        const Ints beyond = IntLanes::at(octave.squares + block) > IntLanes::all(square);
        left.take_where(beyond, octave.ramps[square + 1]);
        right.take_where(beyond, octave.ramps[square + 2]);
    }
    const Ints offset = IntLanes::at(octave.offsets + block);
    const Ints near = left.at(offset);
    const Ints far = right.at(offset - IntLanes::all(1 << drift_fraction_bits));
    return near + fixed_product(far - near, IntLanes::at(octave.weights + block));
}

using Bits = KeyLanes<std::uint32_t>::Keys;

/// Of the blocks from `first` on, a vector for each block in a group.
KARST_INLINE void find_thresholds(const DriftJob& job, Index first, Bits* thresholds) {
    Ints drifts[blocks_per_group]{};
    for (int number = 0; number < job.octave_count; ++number) {
        const DriftOctave octave = job.octaves[number];
#pragma GCC unroll 8
        for (Index i = 0; i < blocks_per_group; ++i)
            drifts[i] += drift_of(octave, first + i * IntLanes::count) >> number;
    }
#pragma GCC unroll 8
    for (Index i = 0; i < blocks_per_group; ++i) {
        const Ints threshold = IntLanes::all(job.mean) + fixed_product(IntLanes::all(job.strength), drifts[i]);
        thresholds[i] = Bits(IntLanes::least(IntLanes::greatest(threshold, Ints{}), IntLanes::all(1 << noise_bits)));
    }
}

/// The even or the odd lanes of `low` followed by `high`.
template <int Odd, int... Lane> KARST_INLINE Bits every_other(Bits low, Bits high) {
    if constexpr (sizeof...(Lane) < IntLanes::count)
        return every_other<Odd, Lane..., sizeof...(Lane)>(low, high);
    else
        return __builtin_shufflevector(low, high, (2 * Lane + Odd)...);
}

/// Each lane takes from two neighbours by turns: their even fields of this width, or their odd ones.
struct Merged {
    Bits even, odd;
};
template <int Width> KARST_INLINE Merged merge_neighbours(Bits low, Bits high) {
    constexpr std::uint32_t even_fields = ~0U / ((1U << Width) + 1);
    const Bits left = every_other<0>(low, high);
    const Bits right = every_other<1>(low, high);
    const Bits swapped = (left >> Width ^ right) & even_fields;
    return {left ^ swapped << Width, right ^ swapped};
}

} // namespace

// Three merges turn eight thresholds of four digits into four words of eight.
void drift_thresholds(const DriftJob& job) {
    for (Index first = 0; first < job.groups; first += IntLanes::count) {
        Bits thresholds[blocks_per_group];
        find_thresholds(job, first * blocks_per_group, thresholds);
        const auto pairs = [&](Index i) { // a byte for each digit, in the order 0, 2, 1, 3
            const Merged digits = merge_neighbours<4>(thresholds[i], thresholds[i + 1]);
            return digits.even | digits.odd << 16;
        };
        const Merged low = merge_neighbours<8>(pairs(0), pairs(2));
        const Merged high = merge_neighbours<8>(pairs(4), pairs(6));
        const Merged lower_digits = merge_neighbours<16>(low.even, high.even);
        const Merged upper_digits = merge_neighbours<16>(low.odd, high.odd);
        std::uint32_t* out = job.digits + first;
        KeyLanes<std::uint32_t>::write(out, lower_digits.even);
        KeyLanes<std::uint32_t>::write(out + job.digit_pitch, lower_digits.odd);
        KeyLanes<std::uint32_t>::write(out + 2 * job.digit_pitch, upper_digits.even);
        KeyLanes<std::uint32_t>::write(out + 3 * job.digit_pitch, upper_digits.odd);
    }
}

} // namespace karst::kernels::KARST_ISA
