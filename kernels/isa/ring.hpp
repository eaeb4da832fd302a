#pragma once
// One ring of a breadth-first search, on a column of a board.
//
// State d is the set of cells within d steps. It is the neighbours of state d - 1 that are floor, so a step needs no
// visited set. With diagonal steps a state is laid out as the board is.
//
// Without them the grid is a chessboard on which every step changes colour. State d then holds only the cells that have
// the colour of ring d, which is one word of each BoardRow, and ring d is state d without state d - 2.

#include "kernels/isa/board.hpp"

namespace karst::kernels::KARST_ISA {

/// Ring d is state d without the state this many steps earlier.
template <Moves M> inline constexpr int colours = M == Moves::straight ? 2 : 1;
/// Words in one row of a state.
template <Moves M> inline constexpr Index state_row = BoardRow::words / colours<M>;

/// Where one colour's floor is in two BoardRows, of which the first is an even row.
template <int Colour> inline constexpr Index in_even_row = Colour * lanes;
template <int Colour> inline constexpr Index in_odd_row = (3 - Colour) * lanes;

template <bool Up> KARST_INLINE Words sideways(Words cells) { return Up ? cells + cells : cells >> 1; }

/// A state to grow by a ring, its floor, and the place for the next state.
struct Growth {
    const Word* from;
    const Word* open;
    Word* to;
};

/// The cells that a step along a row brings into one of its columns from another bit.
template <bool Up, Index Columns> KARST_INLINE Words beside(const Words (&row)[Columns], Index column) {
    const Words other = row[Columns - 1 - column];
    return column == (Up ? 0 : Columns - 1) ? sideways<Up>(other) : other;
}

/// Straight steps from a state of colour `Colour`. The columns go together, so that each vector is loaded once.
template <int Colour, Index Columns> KARST_INLINE void grow_straight(Growth growth, Index rows) {
    constexpr bool even_rows_up = Colour == 1;
    const Index size = rows * lanes;
    Words above[Columns];
    Words even[Columns];
#pragma GCC unroll 2
    for (Index column = 0; column < Columns; ++column) {
        above[column] = from_previous_lane(load_aligned(growth.from + (column + 1) * size - lanes));
        even[column] = load_aligned(growth.from + column * size);
    }
    const auto two_rows = [&](Index first, auto row_below) {
        Words odd[Columns];
        Words beside_even[Columns];
#pragma GCC unroll 2
        for (Index column = 0; column < Columns; ++column) {
            odd[column] = load_aligned(growth.from + column * size + first + lanes);
            beside_even[column] = beside<even_rows_up>(even, column);
        }
#pragma GCC unroll 2
        for (Index column = 0; column < Columns; ++column) {
            const Index at = column * size + first;
            const Words below = row_below(growth.from + column * size);
            put(growth.to + at, either_within(either(even[column], odd[column], beside_even[column]), above[column],
                                              load_aligned(growth.open + 2 * at + in_even_row<1 - Colour>)));
            put(growth.to + at + lanes,
                either_within(either(even[column], odd[column], beside<!even_rows_up>(odd, column)), below,
                              load_aligned(growth.open + 2 * at + in_odd_row<1 - Colour>)));
            above[column] = odd[column];
            even[column] = below;
        }
    };
    const Index last = size - 2 * lanes;
    for (Index at = 0; at < last; at += 2 * lanes)
        two_rows(at, [at](const Word* column) { return load_aligned(column + at + 2 * lanes); });
    two_rows(last, [](const Word* column) { return from_next_lane(load_aligned(column)); });
}

/// The cells and those to their left and right.
KARST_INLINE BoardRow widened(BoardRow row) {
    return {either(row.even, row.odd, row.odd << 1), either(row.even, row.odd, row.even >> 1)};
}

/// A state with diagonal steps as it grows from memory to memory. A band in registers has the same members.
struct StoredRows {
    Growth growth;
    Index count;

    [[nodiscard]] KARST_INLINE BoardRow get(Index row) const {
        return BoardRow::aligned_at(growth.from + row * BoardRow::words);
    }
    KARST_INLINE void set(Index row, BoardRow cells) const { cells.put_at(growth.to + row * BoardRow::words); }
    /// Calls visit(row) for the first row of each pair but the last.
    template <class Visit> KARST_INLINE void until_last_pair(Visit visit) const {
        for (Index row = 0; row < count - 2; row += 2) visit(row);
    }
};

/// Steps in eight directions: three rows, each widened. A row is read before it is written.
template <class Rows> KARST_INLINE void grow_diagonal(Rows& rows, const Word* open) {
    const BoardRow top = widened(rows.get(0));
    const BoardRow bottom = widened(rows.get(rows.count - 1));
    BoardRow above = bottom.of_previous_lane();
    BoardRow first = top;
    const auto two_rows = [&](Index row, BoardRow second, BoardRow below) {
        const BoardRow both = first | second;
        const auto write = [&](Index to, BoardRow outer) {
            const BoardRow floor = BoardRow::aligned_at(open + to * BoardRow::words);
            rows.set(to,
                     {either_within(outer.even, both.even, floor.even), either_within(outer.odd, both.odd, floor.odd)});
        };
        write(row, above);
        write(row + 1, below);
        above = second;
        first = below;
    };
    rows.until_last_pair([&](Index row) { two_rows(row, widened(rows.get(row + 1)), widened(rows.get(row + 2))); });
    two_rows(rows.count - 2, bottom, top.of_next_lane());
}

/// A step between two rows that cuts no corner starts and ends in columns where both rows are floor.
template <class Rows> KARST_INLINE void grow_without_cutting(Rows& rows, const Word* open) {
    const auto between = [](BoardRow upper, BoardRow lower, BoardRow both) {
        return widened(
                   {either_within(upper.even, lower.even, both.even), either_within(upper.odd, lower.odd, both.odd)}) &
               both;
    };
    const auto floor_of = [open](Index row) { return BoardRow::aligned_at(open + row * BoardRow::words); };
    const Index last = rows.count - 1;
    BoardRow cells = rows.get(0);
    BoardRow floor = floor_of(0);
    const BoardRow seam = between(rows.get(last), cells.of_next_lane(), floor_of(last) & floor.of_next_lane());
    BoardRow above = seam.of_previous_lane();
    const auto write = [&](Index row, BoardRow below) { rows.set(row, (widened(cells) & floor) | above | below); };
    const auto one_row = [&](Index row) {
        const BoardRow next_cells = rows.get(row + 1);
        const BoardRow next_floor = floor_of(row + 1);
        const BoardRow below = between(cells, next_cells, floor & next_floor);
        write(row, below);
        above = below;
        cells = next_cells;
        floor = next_floor;
    };
    rows.until_last_pair([&](Index row) {
        one_row(row);
        one_row(row + 1);
    });
    one_row(last - 1);
    write(last, seam);
}

template <Moves M, class Rows> KARST_INLINE void grow_with_diagonals(Rows&& rows, const Word* open) {
    if constexpr (M == Moves::diagonal)
        grow_diagonal(rows, open);
    else
        grow_without_cutting(rows, open);
}

/// One ring of a board of one column, from memory to memory.
template <Moves M, int Colour> KARST_INLINE void grow_ring(Growth growth, Index rows) {
    if constexpr (M == Moves::straight)
        grow_straight<Colour, 1>(growth, rows);
    else
        grow_with_diagonals<M>(StoredRows{growth, rows}, growth.open);
}

} // namespace karst::kernels::KARST_ISA
