#pragma once
// The board: a plane rearranged for work that passes over it many times.
//
// Each lane holds a band of rows, so the row above is simply the previous one in memory, and only a band's first and
// last row cross lanes. A column of the board holds 64 pairs of cells, with a word for the even and one for the odd
// cells. A cell's neighbours in its row are then the same bit of the other word and the bit below or above that.
//
// A map of up to 256 cells across has two columns, to which a row's pairs are dealt in turn. The pair beside one is
// then the same bit of the other column, or the bit below or above that, and nothing is carried from word to word.

#include "kernels/isa/board_row.hpp"

namespace karst::kernels::KARST_ISA {

class BoardLayout {
public:
    constexpr BoardLayout(int width, int height)
        : columns_(width <= 128 ? 1 : 2), rows_(2 * divide_up(height, 2 * lanes)) {}

    [[nodiscard]] Index columns() const { return columns_; }
    /// Rows in a band. It is even, so that all rows in one vector are even rows of the map, or all are odd.
    [[nodiscard]] Index rows() const { return rows_; }
    /// The board is this many BoardRows, column after column.
    [[nodiscard]] Index size() const { return columns_ * rows_; }

    KARST_INLINE void split(const Plane& plane, Word* board) const {
        const Word* const cells = plane.words;
        for (Index column = 0; column < columns_; ++column) {
            const Words wanted(2 * column + 1 < plane.stride ? ~Word{0} : ~Word{0} >> 32);
            Word* at = board + column * column_words();
            for_each_row(plane, column, [&](auto word_of, auto is_in) {
                BoardRow row =
                    deal_bytes([&](Index lane) {
                        return __builtin_expect(is_in(lane), 1) ? load_pair(cells + word_of(lane)) : WordPair{};
                    }) &
                    BoardRow{wanted, wanted};
                exchange<4, 2, 1>(row);
                row.put_at(at);
                at += BoardRow::words;
            });
        }
        if (columns_ == 2) exchange_columns<32, 16, 8, 4, 2, 1>(board);
    }

    /// The inverse of split, for the board whose BoardRows `row_at(number)` gives. `scratch` holds a board.
    template <class RowAt> KARST_INLINE void join(RowAt row_at, const Plane& shape, Word* out, Word* scratch) const {
        if (columns_ == 1) return join_column(row_at, 0, shape, out);
        for (Index i = 0; i < size(); ++i) row_at(i).put_at(scratch + i * BoardRow::words);
        exchange_columns<1, 2, 4, 8, 16, 32>(scratch);
        for (Index column = 0; column < columns_; ++column) {
            const Word* const first = scratch + column * column_words();
            join_column([first](Index i) { return BoardRow::at(first + i * BoardRow::words); }, column, shape, out);
        }
    }

private:
    [[nodiscard]] Index column_words() const { return rows_ * BoardRow::words; }

    template <class RowAt>
    KARST_INLINE void join_column(RowAt row_at, Index column, const Plane& shape, Word* out) const {
        const auto write_rows = [&](auto write) {
            Index number = 0;
            for_each_row(shape, column, [&](auto word_of, auto is_in) {
                BoardRow row = row_at(number++);
                exchange<1, 2, 4>(row);
                gather_bytes(row, [&](Index lane, WordPair pair) {
                    if (__builtin_expect(is_in(lane), 1)) write(out + word_of(lane), pair);
                });
            });
        };
        if (2 * column + 1 < shape.stride)
            write_rows([](Word* to, WordPair pair) { put_pair(to, pair); });
        else
            write_rows([](Word* to, WordPair pair) { *to = pair[0]; });
    }

    /// The same exchange as within a row, between the words of the two columns.
    template <int... Shifts> KARST_INLINE void exchange_columns(Word* board) const {
        const Index span = column_words();
        for (Word* at = board; at < board + span; at += lanes) {
            BoardRow both{load(at), load(at + span)};
            exchange<Shifts...>(both);
            put(at, both.even);
            put(at + span, both.odd);
        }
    }

    /// Calls visit(word_of, is_in) for each BoardRow of a column. Given a lane, those say where its pair of words is in
    /// the plane, and whether the plane has that row.
    template <class Visit> KARST_INLINE void for_each_row(const Plane& plane, Index column, Visit visit) const {
        const Index stride = plane.stride;
        const Index band = rows_ * stride;
        const Index end = plane.height * stride;
        for (Index first = 2 * column; first < band; first += stride)
            visit([=](Index lane) { return first + lane * band; },
                  [=](Index lane) { return first < end - lane * band; });
    }

    Index columns_;
    Index rows_;
};

} // namespace karst::kernels::KARST_ISA
