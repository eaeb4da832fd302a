#pragma once
// Reading the states of a search, which ring.hpp defines.

#include "kernels/isa/ring.hpp"

namespace karst::kernels::KARST_ISA {

template <Moves M> class StateLayout {
public:
    constexpr explicit StateLayout(BoardLayout board) : board_(board) {}

    /// Where a cell is, in the states whose depth has its colour.
    struct Place {
        Index word = 0;
        Word bit = 0;
        int colour = 0;

        [[nodiscard]] bool is_in(const Word* state) const { return (state[word] & bit) != 0; }
    };

    [[nodiscard]] const BoardLayout& board() const { return board_; }
    [[nodiscard]] Index words() const { return board_.size() * state_row<M>; }

    [[nodiscard]] Place place_of(Cell cell) const {
        const auto x = static_cast<unsigned>(cell.x);
        const auto y = static_cast<unsigned>(cell.y);
        const auto rows = static_cast<unsigned>(board_.rows());
        const Index odd_word = colours<M> == 1 ? static_cast<Index>(x % 2) * lanes : 0;
        const auto dealt = static_cast<unsigned>(board_.columns()) - 1;
        const unsigned column = x / 2 & dealt;
        return {static_cast<Index>(column * rows + y % rows) * state_row<M> + odd_word + static_cast<Index>(y / rows),
                Word{1} << (x / 2 >> dealt), (cell.x + cell.y) & (colours<M> - 1)};
    }

    /// The union of the vectors of the ring by which a state exceeds an earlier one.
    [[nodiscard]] KARST_INLINE Words ring_lanes(const Word* now, const Word* before) const {
        Words ring(Word{0});
        for (Index at = 0, end = words(); at < end; at += 2 * lanes)
            ring = either(ring, load_aligned(now + at) & ~load_aligned(before + at),
                          load_aligned(now + at + lanes) & ~load_aligned(before + at + lanes));
        return ring;
    }

    /// Of that ring, which is not empty, in reading order. No branch depends on where it is.
    [[nodiscard]] Cell first_cell(const Word* now, const Word* before, int colour) const {
        return board_.columns() == 1 ? first_cell_in<1>(now, before, colour) : first_cell_in<2>(now, before, colour);
    }

    template <Index columns>
    [[nodiscard]] KARST_INLINE Cell first_cell_in(const Word* now, const Word* before, int colour) const {
        constexpr Index halves = state_row<M> / lanes;
        const Index rows = board_.rows();
        Index y = lanes * rows;
#pragma GCC unroll 2
        for (Index row = 0; row < rows; ++row) {
            Words ring(Word{0});
#pragma GCC unroll 4
            for (Index part = 0; part < columns * halves; ++part) {
                const Index at = (part / halves * rows + row) * state_row<M> + part % halves * lanes;
                ring = ring | (load_aligned(now + at) & ~load_aligned(before + at));
            }
            y = smaller(y, first_lane_with_bits(ring) * rows + row);
        }
        const Index lane = static_cast<unsigned>(y) / static_cast<unsigned>(rows);
        const Index row = y - lane * rows;
        const auto ring_at = [=](Index at) { return now[at + lane] & ~before[at + lane]; };
        Index x = 128 * columns;
#pragma GCC unroll 2
        for (Index column = 0; column < columns; ++column) {
            const Index at = (column * rows + row) * state_row<M>;
            const Word even = ring_at(at);
            const Word cells = even | ring_at(at + (halves - 1) * lanes);
            const Index bit = lowest_bit(cells);
            const Index odd = colours<M> == 1 ? static_cast<Index>(~even >> bit % 64 & 1) : (row + colour) & 1;
            x = smaller(x, cells != 0 ? 2 * (bit * columns + column) + odd : x);
        }
        return {static_cast<int>(x), static_cast<int>(y)};
    }

    /// Writes the cells reached as a plane, from the last state of colour 0 and, if there are two, that of colour 1.
    /// `scratch` holds a board.
    KARST_INLINE void write_plane(const Word* black, const Word* white, const Plane& shape, Word* out,
                                  Word* scratch) const {
        const auto row_at = [=](Index row) {
            return colours<M> == 1 ? BoardRow::aligned_at(black + row * BoardRow::words)
                                   : BoardRow{load_aligned((row & 1 ? white : black) + row * lanes),
                                              load_aligned((row & 1 ? black : white) + row * lanes)};
        };
        board_.join(row_at, shape, out, scratch);
    }

private:
    BoardLayout board_;
};

template <Moves M> struct MovesTag {
    static constexpr Moves value = M;
};

/// Calls use(tag), which is compiled once for each kind of moves.
template <class Use> KARST_INLINE auto with_moves(Moves moves, Use use) {
    if (moves == Moves::straight) return use(MovesTag<Moves::straight>{});
    return moves == Moves::diagonal ? use(MovesTag<Moves::diagonal>{}) : use(MovesTag<Moves::diagonal_no_cutting>{});
}

} // namespace karst::kernels::KARST_ISA
