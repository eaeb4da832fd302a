// Repeated 3x3 steps on a board of one column. Adjacent rows share most of their sums, and so do a row's even and odd
// cells. Sums stay in registers, and no load straddles two recent stores, which is what a flat step of a small map
// spends its time waiting for.

#include "kernels/isa/board.hpp"
#include "kernels/isa/counts.hpp"
#include "kernels/isa/entries.hpp"

namespace karst::kernels::KARST_ISA {
namespace {

struct TwoSums {
    Sum before, after;
};

/// Adds `a` and `b` to each of the others.
KARST_INLINE TwoSums add_to_both(Words before, Words a, Words b, Words after) {
    const Words differs = a ^ b;
    return {{differs ^ before, majority(a, b, before)}, {differs ^ after, majority(a, b, after)}};
}

/// Given one bit of the sums of three rows in the even and the odd cells: its sum over each one's square.
KARST_INLINE TwoSums add_across(Words even, Words odd) { return add_to_both(odd + odd, even, odd, even >> 1); }

/// Writes the board of a plane with every cell set.
void mark_cells(const Plane& shape, Index rows, Word* inside) {
    const auto lowest = [](int bits) { return Words(bits == 64 ? ~Word{0} : (Word{1} << bits) - 1); };
    const BoardRow cells{lowest((shape.width + 1) / 2), lowest(shape.width / 2)};
    Word tops[lanes];
    for (Index lane = 0; lane < lanes; ++lane) tops[lane] = static_cast<Word>(lane * rows - shape.height);
    Words past_bottom = load(tops); // negative within the plane
    for (Index row = 0; row < rows; ++row, past_bottom = past_bottom + Words(Word{1})) {
        const Words in_plane = Words(Word{0}) - (past_bottom >> 63);
        BoardRow{cells.even & in_plane, cells.odd & in_plane}.put_at(inside + row * BoardRow::words);
    }
}

template <class Answer> KARST_INLINE void step_once(Word* board, const Word* inside, Index rows, const Answer& answer) {
    constexpr Index row = BoardRow::words;
    const Index last = (rows - 1) * row;
    BoardRow::aligned_at(board).of_next_lane().put_at(board + last + row);
    BoardRow above = BoardRow::aligned_at(board + last).of_previous_lane();
    const auto write = [&](Index at, Sum even, Sum odd) {
        const TwoSums ones = add_across(even.low, odd.low);
        const TwoSums twos = add_across(even.high, odd.high);
        const BoardRow cells = BoardRow::aligned_at(board + at);
        (BoardRow{answer(SquareSums{ones.before, twos.before}, cells.even),
                  answer(SquareSums{ones.after, twos.after}, cells.odd)} &
         BoardRow::aligned_at(inside + at))
            .put_at(board + at);
    };
    for (Index at = 0; at < last; at += 2 * row) {
        const BoardRow first = BoardRow::aligned_at(board + at);
        const BoardRow second = BoardRow::aligned_at(board + at + row);
        const BoardRow below = BoardRow::aligned_at(board + at + 2 * row);
        const TwoSums even = add_to_both(above.even, second.even, first.even, below.even);
        const TwoSums odd = add_to_both(above.odd, second.odd, first.odd, below.odd);
        write(at, even.before, odd.before);
        above = second;
        write(at + row, even.after, odd.after);
        asm("" ::: "memory"); // a load costs less than a copy of a register
    }
}

} // namespace

[[gnu::flatten]] void step_board(const Plane& shape, const Threshold& threshold, int times, Word* board,
                                 Word* scratch) {
    const Index rows = BoardLayout(shape.width, shape.height).rows();
    mark_cells(shape, rows, scratch);
    with_answer<1>(threshold, [=](const auto& answer) {
        for (int time = 0; time < times; ++time) step_once(board, scratch, rows, answer);
    });
}

} // namespace karst::kernels::KARST_ISA
