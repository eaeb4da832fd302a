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

/// Some words of the row before, and the neighbours of each.
template <class V> struct RowBefore {
    V left, here, right;
};

/// The new value of the words at `row`. Those of the row before lie `back` words away. A step across the end of a word
/// is taken in that row, so the words of a row are independent.
template <class V>
KARST_INLINE V flooded_words(const Word* floor, const Word* row, Index back, const Word* follows, RowBefore<V> before) {
    const V across = ((before.left >> 63) & load_as<V>(follows)) | ((before.right << 63) & load_as<V>(follows + 1));
    const V seeds = load_as<V>(row) | before.here | (across & load_as<V>(floor + back));
    return spread_in_word<V>(seeds & load_as<V>(floor), load_as<V>(floor));
}

} // namespace

// The row before is loaded just as it was stored. A load that straddles two stores would wait until both are done.
void flood_rows(const Plane& floor, Word* flooded, int first, int step) {
    const Plane shape = floor;
    const Index back = -Index{step} * shape.stride;
    for (Index y = first + step; y >= 0 && y < shape.height; y += step) {
        const Word* cells = shape.words + y * shape.stride;
        Word* row = flooded + y * shape.stride;
        const Word* before = row + back;
        Index i = 0;
        for (Words left(Word{0}); i + lanes <= shape.stride; i += lanes) {
            const Words here = load(before + i);
            const Words right(i + lanes < shape.stride ? before[i + lanes] : 0);
            put(row + i, flooded_words<Words>(cells + i, row + i, back, shape.follows + i,
                                              {words_from<lanes - 1>(left, here), here, words_from<1>(here, right)}));
            left = here;
        }
        for (; i < shape.stride; ++i)
            row[i] = flooded_words<Word>(cells + i, row + i, back, shape.follows + i,
                                         {before[i - 1], before[i], before[i + 1]});
    }
}

} // namespace karst::kernels::KARST_ISA
