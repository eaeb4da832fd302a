#pragma once
// The board: a plane rearranged for work that passes over it many times.
//
// Each lane holds a band of rows, so the row above is simply the previous one in memory, and only a band's first and
// last row cross lanes. A column of the board holds 64 pairs of cells, with a word for the even and one for the odd
// cells. A cell's neighbours in its row are then the same bit of the other word and the bit below or above that.
//
// A map of up to 256 cells across has two columns, to which a row's pairs are dealt in turn. The pair beside one is
// then the same bit of the other column, or the bit below or above that, and nothing is carried from word to word.

#include "kernels/isa/simd.hpp"

namespace karst::kernels::KARST_ISA {

/// One row of each lane's band, in one column.
struct BoardRow {
    Words even, odd;

    static constexpr Index words = 2 * lanes;
    KARST_INLINE static BoardRow at(const Word* from) { return {load(from), load(from + lanes)}; }
    KARST_INLINE void put_at(Word* to) const {
        put(to, even);
        put(to + lanes, odd);
    }
    KARST_INLINE static BoardRow aligned_at(const Word* from) {
        return {load_aligned(from), load_aligned(from + lanes)};
    }

    [[nodiscard]] KARST_INLINE BoardRow of_previous_lane() const {
        return {from_previous_lane(even), from_previous_lane(odd)};
    }
    [[nodiscard]] KARST_INLINE BoardRow of_next_lane() const { return {from_next_lane(even), from_next_lane(odd)}; }
    KARST_INLINE BoardRow operator|(BoardRow other) const { return {even | other.even, odd | other.odd}; }
    KARST_INLINE BoardRow operator&(BoardRow other) const { return {even & other.even, odd & other.odd}; }
};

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
            Word* const first = board + column * column_words();
            for_each_pair(
                plane, column, first, [&](Index word, Word* pair) { __builtin_memcpy(pair, cells + word, 16); },
                [](Word* pair) { pair[0] = pair[1] = 0; });
            const Words has_right = all_or_none(2 * column + 1 < plane.stride);
            for (Word *at = first, *end = first + column_words(); at < end; at += BoardRow::words) {
                const BoardRow pairs = BoardRow::at(at);
                BoardRow row{unzip<0>(pairs.even, pairs.odd), unzip<1>(pairs.even, pairs.odd) & has_right};
                exchange<32, 16, 8, 4, 2, 1>(row);
                row.put_at(at);
            }
        }
        if (columns_ == 2) exchange_columns<32, 16, 8, 4, 2, 1>(board);
    }

    /// The inverse of split, for the board whose BoardRows `row_at(number)` gives. `scratch` holds a board.
    template <class RowAt> KARST_INLINE void join(RowAt row_at, const Plane& shape, Word* out, Word* scratch) const {
        if (columns_ == 1) return join_column(row_at, 0, shape, out, scratch);
        for (Index i = 0; i < size(); ++i) row_at(i).put_at(scratch + i * BoardRow::words);
        exchange_columns<1, 2, 4, 8, 16, 32>(scratch);
        for (Index column = 0; column < columns_; ++column) {
            Word* const first = scratch + column * column_words();
            join_column([first](Index i) { return BoardRow::at(first + i * BoardRow::words); }, column, shape, out,
                        first);
        }
    }

private:
    [[nodiscard]] Index column_words() const { return rows_ * BoardRow::words; }

    template <class RowAt>
    KARST_INLINE void join_column(RowAt row_at, Index column, const Plane& shape, Word* out, Word* scratch) const {
        for (Index i = 0, rows = rows_; i < rows; ++i) {
            BoardRow row = row_at(i);
            exchange<1, 2, 4, 8, 16, 32>(row);
            BoardRow{zip<0>(row.even, row.odd), zip<1>(row.even, row.odd)}.put_at(scratch + i * BoardRow::words);
        }
        const auto copy_both = [&](Index word, const Word* pair) { __builtin_memcpy(out + word, pair, 16); };
        const auto copy_left = [&](Index word, const Word* pair) { out[word] = *pair; };
        const auto skip = [](const Word* /*pair*/) {};
        if (2 * column + 1 < shape.stride)
            for_each_pair(shape, column, scratch, copy_both, skip);
        else
            for_each_pair(shape, column, scratch, copy_left, skip);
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

    /// Gives each row of a column a pair of words, in the board's order. Rows past the plane's last are `spare`.
    template <class Row, class Spare>
    KARST_INLINE void for_each_pair(const Plane& plane, Index column, Word* pairs, Row row, Spare spare) const {
        const Index stride = plane.stride;
        const Index band = rows_ * stride;
        const Index end = plane.height * stride;
        for (Index first = 2 * column; first < band; first += stride, pairs += BoardRow::words) {
#pragma GCC unroll 8
            for (Index lane = 0, word = first; lane < lanes; ++lane, word += band)
                __builtin_expect(word < end, 1) ? row(word, pairs + 2 * lane) : spare(pairs + 2 * lane);
        }
    }

    /// Number a row's 128 cells in binary. A step trades the digit that picks the word for the digit of value `Shift`,
    /// so that six steps rotate the number: the lowest digit, even or odd, comes to pick the word.
    template <int Shift, int... Later> KARST_INLINE static void exchange(BoardRow& row) {
        const Words low(~Word{0} / ((Word{1} << Shift) + 1));
        const Words differs = ((row.even >> Shift) ^ row.odd) & low;
        row = {row.even ^ (differs << Shift), row.odd ^ differs};
        if constexpr (sizeof...(Later) > 0) exchange<Later...>(row);
    }

    Index columns_;
    Index rows_;
};

} // namespace karst::kernels::KARST_ISA
