#pragma once
// A block is a board of 128x64 cells, cut from a larger map. Blocks overlap: each has a core of its own, and round it a
// halo of 8 cells. So 8 rings can grow in a block before its core needs to hear from its neighbours.

#include "kernels/isa/band.hpp"
#include "kernels/isa/states.hpp"

namespace karst::kernels::KARST_ISA::block {

inline constexpr int width = 128;
inline constexpr int height = 64;
inline constexpr int halo = 8;
inline constexpr int core_width = width - 2 * halo;
inline constexpr int core_height = height - 2 * halo;

inline constexpr Index rows = height / lanes;
inline constexpr Index board_words = rows * BoardRow::words;
template <Moves M> inline constexpr Index state_words = rows * state_row<M>;

/// A word holds every other cell of a row.
inline constexpr int halo_bits = halo / 2;
inline constexpr int core_bits = core_width / 2;
inline constexpr Word core_mask = ~Word{0} >> (2 * halo_bits) << halo_bits;

/// Where row y of a block is in a state.
template <Moves M> constexpr Index word_of_row(Index y) { return y % rows * state_row<M> + y / rows; }

/// Calls visit(word) for each word of a state that has cells of the core.
template <Moves M, class Visit> KARST_INLINE void for_each_core_word(Visit visit) {
    for (Index y = halo; y < height - halo; ++y)
        for (Index half = 0; half < state_row<M>; half += lanes) visit(word_of_row<M>(y) + half);
}

/// A block's cells as a plane. Cores are a whole number of bytes wide, so they are copied as bytes.
struct Cells {
    Word words[2 * height];

    [[nodiscard]] Plane plane() const { return {words, width, height, 2, nullptr, nullptr}; }

    /// `corner` is the block's first cell, and may be outside the map.
    void read(const Plane& map, Cell corner) {
        const auto lowest = [](Index bits) { return bits >= 64 ? ~Word{0} : (Word{1} << larger(bits, 0)) - 1; };
        const Word left = lowest(map.width - corner.x) & ~lowest(-corner.x);
        const Word right = lowest(map.width - corner.x - 64);
        const auto* bytes = reinterpret_cast<const unsigned char*>(map.words) + corner.x / 8;
        for (Index y = 0; y < height; ++y) {
            const bool inside = corner.y + y >= 0 && corner.y + y < map.height;
            const unsigned char* row = bytes + (inside ? (corner.y + y) * map.stride * 8 : 0);
            words[2 * y] = inside ? load_word(row) & left : 0;
            words[2 * y + 1] = inside ? load_word(row + 8) & right : 0;
        }
    }

    void write_core(const Plane& shape, Cell corner, Word* map) const {
        const Index pitch = Index{shape.stride} * 8;
        const Index left = (corner.x + halo) / 8;
        const auto copy_rows = [&](Index count) {
            for (Index y = larger(halo, -corner.y); y < smaller(height - halo, shape.height - corner.y); ++y)
                __builtin_memcpy(reinterpret_cast<unsigned char*>(map) + (corner.y + y) * pitch + left,
                                 reinterpret_cast<const unsigned char*>(words + 2 * y) + halo / 8,
                                 static_cast<std::size_t>(count));
        };
        left + core_width / 8 <= pitch ? copy_rows(core_width / 8) : copy_rows(pitch - left);
    }

private:
    KARST_INLINE static Word load_word(const unsigned char* from) {
        Word word = 0;
        __builtin_memcpy(&word, from, sizeof word);
        return word;
    }
};

/// Words in a row of a state.
template <Moves M> inline constexpr Index row_words = state_row<M> / lanes;
/// A hem is the first or the last `halo` rows of a core, word after word. It spares the blocks above and below from
/// reading one lane of a whole state. The upper and then the lower one follow a state.
template <Moves M> inline constexpr Index hem_words = halo * row_words<M>;

template <Moves M> KARST_INLINE void write_hems(Word* state) {
    Word* const hems = state + state_words<M>;
#pragma GCC unroll 16
    for (Index i = 0; i < hem_words<M>; ++i) {
        const Index half = i % row_words<M> * lanes;
        hems[i] = state[word_of_row<M>(halo + i / row_words<M>) + half];
        hems[hem_words<M> + i] = state[word_of_row<M>(core_height + i / row_words<M>) + half];
    }
}

/// Joins the states of a block and of the eight round it, `around[row][column]`, into all that is known of its cells.
/// A halo may lack cells but never has too many, so it need not be masked.
template <Moves M> KARST_INLINE void gather(const Word* const (&around)[3][3], Word* out) {
    const Words first_lane = only_lane(0);
    const Words last_lane = only_lane(lanes - 1);
    const auto across = [&](int row, Index word) {
        return either(load_aligned(around[row][1] + word), load_aligned(around[row][0] + word) >> core_bits,
                      load_aligned(around[row][2] + word) << core_bits);
    };
    Word above[hem_words<M>];
    Word below[hem_words<M>];
#pragma GCC unroll 8
    for (Index i = 0; i < hem_words<M>; i += lanes) {
        put(above + i, across(0, state_words<M> + hem_words<M> + i));
        put(below + i, across(2, state_words<M> + i));
    }
    asm("" : "+m"(above), "+m"(below)); // a lane is broadcast faster from memory than from its vector
    constexpr Index vectors = rows * row_words<M>;
#pragma GCC unroll 32
    for (Index i = 0; i < vectors; ++i) {
        Words cells = across(1, i * lanes);
        if (i < hem_words<M>) cells = cells | (Words(above[i]) & first_lane);
        if (i >= vectors - hem_words<M>) cells = cells | (Words(below[i - (vectors - hem_words<M>)]) & last_lane);
        put(out + i * lanes, cells);
    }
}

/// Grows the state at `work` by `halo` rings. `work` has room for two states. `last` receives the final state and the
/// colours<M> before it, earliest first.
template <Moves M> KARST_INLINE void grow(Word* work, const Word* open, Word* last) {
    constexpr Index size = state_words<M>;
    if constexpr (rows <= max_band_rows<M>) {
        Band<M, rows> band(work);
        for (int ring = 0; ring < halo - 4; ring += 2) {
            band.template advance<0, false>({work, open, work + size});
            band.template advance<1, false>({work + size, open, work});
        }
        band.template advance<0, false>({work, open, work + size});
        if constexpr (colours<M> == 2) {
            band.template advance<1>({work + size, open, last});
            last += size;
        } else {
            band.template advance<1, false>({work + size, open, work});
        }
        band.template advance<0>({last - (colours<M> - 1) * size, open, last});
        band.template advance<1>({last, open, last + size});
    } else {
        constexpr int first_kept = halo - colours<M>;
        const auto state = [&](int ring) {
            return ring < first_kept ? work + ring % 2 * size : last + (ring - first_kept) * size;
        };
        for (int ring = 0; ring < halo; ring += 2) {
            grow_ring<M, 0>({state(ring), open, state(ring + 1)}, rows);
            grow_ring<M, 1>({state(ring + 1), open, state(ring + 2)}, rows);
        }
    }
}

/// The union of the rows of a ring that lie in the block above, in the core, and in the block below.
struct RingRows {
    Word in_row[3];
};

template <Moves M> KARST_INLINE RingRows ring_rows(const Word* now, const Word* before) {
    constexpr Index groups = rows / halo;
    constexpr Index group_words = halo * state_row<M>;
    Word unions[groups * lanes]; // of each `halo` rows
    for (Index group = 0; group < groups; ++group) {
        Words ring(Word{0});
#pragma GCC unroll 16
        for (Index at = group * group_words; at < (group + 1) * group_words; at += lanes)
            ring = ring | (load_aligned(now + at) & ~load_aligned(before + at));
        put(unions + group * lanes, ring & Words(core_mask));
    }
    const auto eighth = [&](Index number) { return unions[number % groups * lanes + number / groups]; };
    return {{eighth(1), eighth(1) | eighth(2) | eighth(3) | eighth(4) | eighth(5) | eighth(6), eighth(6)}};
}

} // namespace karst::kernels::KARST_ISA::block
