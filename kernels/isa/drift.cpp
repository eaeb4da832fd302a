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

template <Index Blocks> KARST_INLINE void find_thresholds(const DriftJob& job, Index first, std::int32_t* thresholds) {
    constexpr Index vectors = Blocks / IntLanes::count;
    Ints drifts[vectors]{};
    for (int number = 0; number < job.octave_count; ++number) {
        const DriftOctave octave = job.octaves[number];
#pragma GCC unroll 8
        for (Index i = 0; i < vectors; ++i) drifts[i] += drift_of(octave, first + i * IntLanes::count) >> number;
    }
#pragma GCC unroll 8
    for (Index i = 0; i < vectors; ++i) {
        const Ints threshold = IntLanes::all(job.mean) + fixed_product(IntLanes::all(job.strength), drifts[i]);
        IntLanes::write(thresholds + i * IntLanes::count,
                        IntLanes::least(IntLanes::greatest(threshold, Ints{}), IntLanes::all(1 << noise_bits)));
    }
}

} // namespace

void drift_thresholds(const DriftJob& job) {
    constexpr Index groups = sizeof(Halves) / sizeof(std::uint32_t);
    constexpr Index blocks = groups * blocks_per_group;
    for (Index first = 0; first < job.groups; first += groups) {
        std::int32_t in_order[blocks];
        find_thresholds<blocks>(job, first * blocks_per_group, in_order);
        std::int32_t by_place[blocks_per_group][groups]; // in its group
        for (Index group = 0; group < groups; ++group) {
#pragma GCC unroll 8
            for (Index place = 0; place < blocks_per_group; ++place)
                by_place[place][group] = in_order[group * blocks_per_group + place];
        }
#pragma GCC unroll 4
        for (int digit = 0; digit < noise_digits; ++digit) {
            Halves digits(0U);
#pragma GCC unroll 8
            for (int place = 0; place < blocks_per_group; ++place)
                digits = digits | ((load<Halves>(by_place[place]) >> 4 * digit) & Halves(15U)) << 4 * place;
            put(job.digits + digit * job.digit_pitch + first, digits);
        }
    }
}

} // namespace karst::kernels::KARST_ISA
