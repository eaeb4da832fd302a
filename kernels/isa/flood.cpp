// A flood that goes through the rows in order, and so crosses a whole cave in a few sweeps.

#include "kernels/isa/entries.hpp"
#include "kernels/isa/simd.hpp"

namespace karst::kernels::KARST_ISA {
namespace {

/// Spreads seeds along a word's runs: upwards by a carry, and up to 15 cells downwards by doubling.
template <class V> KARST_INLINE V spread_in_word(V seeds, V floor) {
    const V upwards = ((floor + seeds) ^ floor) & floor;
#pragma GCC unroll 4
    for (int by = 1; by <= 8; by *= 2) {
        seeds = seeds | (floor & (seeds >> by));
        floor = floor & (floor >> by);
    }
    return seeds | upwards;
}

/// The new value of the words at `row`. Those of the row before lie `back` words away.
template <class V> KARST_INLINE V flooded_words(const Word* floor, const Word* row, Index back, const Word* follows) {
    // A step across the end of a word is taken in the row before, so the words of a row are independent.
    const V across = ((load_as<V>(row + back - 1) >> 63) & load_as<V>(follows)) |
                     ((load_as<V>(row + back + 1) << 63) & load_as<V>(follows + 1));
    const V seeds = load_as<V>(row) | load_as<V>(row + back) | (across & load_as<V>(floor + back));
    return spread_in_word<V>(seeds & load_as<V>(floor), load_as<V>(floor));
}

} // namespace

void flood_rows(const Plane& floor, Word* flooded, int first, int step) {
    const Plane shape = floor;
    const Index back = -Index{step} * shape.stride;
    for (Index y = first + step; y >= 0 && y < shape.height; y += step) {
        const Word* cells = shape.words + y * shape.stride;
        Word* row = flooded + y * shape.stride;
        Index i = 0;
        for (; i + lanes <= shape.stride; i += lanes)
            put(row + i, flooded_words<Words>(cells + i, row + i, back, shape.follows + i));
        for (; i < shape.stride; ++i) row[i] = flooded_words<Word>(cells + i, row + i, back, shape.follows + i);
    }
}

} // namespace karst::kernels::KARST_ISA
