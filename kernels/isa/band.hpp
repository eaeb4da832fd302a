#pragma once
// The newest state of a search on a board of one column, held in registers from ring to ring.

#include "kernels/isa/ring.hpp"

namespace karst::kernels::KARST_ISA {

/// A band of up to this many rows gets code of its own.
template <Moves M> inline constexpr int max_band_rows = M == Moves::straight ? 24 : vector_registers / 4;

/// With diagonal steps, all rows stay in registers.
template <Moves M, int Rows> class Band {
public:
    KARST_INLINE explicit Band(const Word* copy) {
#pragma GCC unroll 8
        for (Index row = 0; row < Rows; ++row) held_[row] = BoardRow::aligned_at(copy + row * BoardRow::words);
    }

    /// Grows the state by a ring, and writes a copy if it is `Kept`.
    template <int Colour, bool Kept = true> KARST_INLINE void advance(Growth growth) {
        grow_with_diagonals<M>(*this, growth.open);
        if constexpr (Kept) keep(growth.to);
    }

    KARST_INLINE void keep(Word* copy) const {
#pragma GCC unroll 8
        for (Index row = 0; row < Rows; ++row) held_[row].put_at(copy + row * BoardRow::words);
    }

    [[nodiscard]] KARST_INLINE bool differs_from(const Word* /*copy*/, const Word* earlier) const {
        Words bits(Word{0});
#pragma GCC unroll 8
        for (Index row = 0; row < Rows; ++row) {
            const BoardRow old = BoardRow::aligned_at(earlier + row * BoardRow::words);
            bits = bits | (held_[row].even ^ old.even) | (held_[row].odd ^ old.odd);
        }
        return any_bit(bits);
    }

    static constexpr Index count = Rows;
    [[nodiscard]] KARST_INLINE BoardRow get(Index row) const { return held_[row]; }
    KARST_INLINE void set(Index row, BoardRow cells) { held_[row] = cells; }
    template <class Visit> KARST_INLINE void until_last_pair(Visit visit) const {
#pragma GCC unroll 8
        for (Index row = 0; row < Rows - 2; row += 2) visit(row);
    }

private:
    BoardRow held_[Rows];
};

/// As many rows as fit stay in registers, and the others are read from the state's `copy` in memory.
template <int Rows> class Band<Moves::straight, Rows> {
public:
    KARST_INLINE explicit Band(const Word* copy) {
#pragma GCC unroll 24
        for (int row = 0; row < held_rows; ++row) held_[row] = load_aligned(copy + row * lanes);
    }

    /// Grows a state of colour `Colour` by a ring. Unless it is `Kept`, the new copy lacks the rows in registers.
    template <int Colour, bool Kept = true> KARST_INLINE void advance(Growth growth) {
        constexpr bool even_rows_up = Colour == 1;
        const Word* open = growth.open;
        Words above = from_previous_lane(get(Rows - 1, growth.from));
        Words even = get(0, growth.from);
        const Words below_last = from_next_lane(even);
#pragma GCC unroll 12
        for (int row = 0; row < Rows; row += 2, open += 2 * BoardRow::words) {
            const Words odd = get(row + 1, growth.from);
            const Words below = row + 2 < Rows ? get(row + 2, growth.from) : below_last;
            const Words open_even = load_aligned(open + in_even_row<1 - Colour>);
            set<Kept>(row, next_row(even, odd, above, sideways<even_rows_up>(even), open_even), growth.to);
            const Words open_odd = load_aligned(open + in_odd_row<1 - Colour>);
            set<Kept>(row + 1, next_row(even, odd, below, sideways<!even_rows_up>(odd), open_odd), growth.to);
            above = odd;
            even = below;
        }
    }

    /// Completes the copy of a state that was not `Kept`.
    KARST_INLINE void keep(Word* copy) const {
#pragma GCC unroll 24
        for (int row = 0; row < held_rows; ++row) put(copy + row * lanes, held_[row]);
    }

    /// A ring mostly crosses many rows, so some of them mostly settle this.
    [[nodiscard]] KARST_INLINE bool differs_from(const Word* copy, const Word* earlier) const {
        if constexpr (Rows < 6) return differs_in_every<1>(copy, earlier);
        return __builtin_expect(differs_in_every<(Rows < 12 ? 2 : 3)>(copy, earlier), 1) ||
               differs_in_every<1>(copy, earlier);
    }

private:
    static constexpr int held_rows = smaller(Rows, vector_registers - 4);

    template <int Step> [[nodiscard]] KARST_INLINE bool differs_in_every(const Word* copy, const Word* earlier) const {
        Words bits = get(0, copy) ^ load_aligned(earlier);
#pragma GCC unroll 24
        for (int row = Step; row < Rows; row += Step)
            bits = or_differs(bits, get(row, copy), load_aligned(earlier + row * lanes));
        return any_bit(bits);
    }

    [[nodiscard]] KARST_INLINE Words get(int row, const Word* copy) const {
        return row < held_rows ? held_[row] : load_aligned(copy + row * lanes);
    }
    template <bool Kept> KARST_INLINE void set(int row, Words cells, Word* copy) {
        if (row < held_rows) held_[row] = cells;
        if (Kept || row >= held_rows) put(copy + row * lanes, cells);
    }

    /// Each ring waits for the last, so `outer`, which may have to cross lanes, is joined last.
    KARST_INLINE static Words next_row(Words even, Words odd, Words outer, Words beside, Words open) {
        return either_within(either(even, odd, beside), outer, open);
    }

    Words held_[held_rows];
};

} // namespace karst::kernels::KARST_ISA
