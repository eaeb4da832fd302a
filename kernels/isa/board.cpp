// Planes to boards and back.

#include "kernels/isa/board.hpp"

#include "kernels/isa/entries.hpp"

namespace karst::kernels::KARST_ISA {

// With a row more, for step_board.
std::size_t board_words(int width, int height) {
    return static_cast<std::size_t>((BoardLayout(width, height).size() + 1) * BoardRow::words);
}

[[gnu::flatten]] void to_board(const Plane& plane, Word* board) {
    BoardLayout(plane.width, plane.height).split(plane, board);
}

[[gnu::flatten]] void from_board(const Word* board, const Plane& shape, Word* out, Word* scratch) {
    const auto row_at = [board](Index number) { return BoardRow::at(board + number * BoardRow::words); };
    BoardLayout(shape.width, shape.height).join(row_at, shape, out, scratch);
}

} // namespace karst::kernels::KARST_ISA
