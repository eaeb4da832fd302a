#pragma once
// The layout in which ring searches run.
//
// The grid is a chessboard, and a 4-way step always changes colour. Each colour is stored apart, so a ring touches
// half the cells: a word holds one colour's 64 cells out of 128 in a row. Each lane holds a band of rows, so the row
// above is simply the previous vector, and only a band's first and last row cross lanes.

#include "kernels/isa/simd.hpp"

namespace karst::kernels::KARST_ISA {

class RingLayout {
public:
    RingLayout(int width, int height) : columns_(divide_up(width, 128)), rows_(2 * divide_up(height, 2 * lanes)) {}

    [[nodiscard]] Index columns() const { return columns_; }
    /// Rows in a lane. It is even, so that the rows in one vector have their colours in the same places.
    [[nodiscard]] Index rows() const { return rows_; }
    /// Words in one colour.
    [[nodiscard]] Index words() const { return columns_ * rows_ * lanes; }
    [[nodiscard]] Index index(Index column, Index row, Index lane) const {
        return (column * rows_ + row) * lanes + lane;
    }

    static int colour_of(Cell cell) { return (cell.x + cell.y) & 1; }
    static Word bit_of(Cell cell) { return Word{1} << (cell.x / 2 % 64); }
    [[nodiscard]] Index index_of(Cell cell) const {
        const int rows = static_cast<int>(rows_);
        return index(cell.x / 128, cell.y % rows, cell.y / rows);
    }

    [[gnu::flatten]] void split(const Plane& plane, Word* black, Word* white) const {
        for (Index column = 0; column < columns_; ++column) {
            const Word has_second = 2 * column + 1 < plane.stride ? ~Word{0} : 0;
            for_each_row(
                plane.height, column,
                [&](Index y, Index at) {
                    black[at] = plane.words[y * plane.stride + 2 * column];
                    white[at] = plane.words[y * plane.stride + 2 * column + 1] & has_second;
                },
                [&](Index at) { black[at] = white[at] = 0; });
        }
        for (Index at = 0, end = words(); at < end; at += lanes) {
            const Words first = unshuffle(load(black + at));
            const Words second = unshuffle(load(white + at));
            const bool odd_row = (at & lanes) != 0;
            put((odd_row ? white : black) + at, low_halves(first, second));
            put((odd_row ? black : white) + at, high_halves(first, second));
        }
    }

    /// The inverse of split. Overwrites both colours.
    [[gnu::flatten]] void join(Word* black, Word* white, const Plane& shape, Word* out) const {
        for (Index at = 0, end = words(); at < end; at += lanes) {
            const bool odd_row = (at & lanes) != 0;
            const Words even_cells = load((odd_row ? white : black) + at);
            const Words odd_cells = load((odd_row ? black : white) + at);
            put(black + at, shuffle(low_halves(even_cells, odd_cells)));
            put(white + at, shuffle(high_halves(even_cells, odd_cells)));
        }
        const Index stride = shape.stride;
        for (Index column = 0; column < columns_; ++column) {
            const bool has_second = 2 * column + 1 < stride;
            for_each_row(
                shape.height, column,
                [&](Index y, Index at) {
                    out[y * stride + 2 * column] = black[at];
                    if (has_second) out[y * stride + 2 * column + 1] = white[at];
                },
                [](Index /*at*/) {});
        }
    }

private:
    template <class Row, class Spare>
    KARST_INLINE void for_each_row(Index height, Index column, Row row, Spare spare) const {
        for (Index rows = rows_, first = 0, at = column * rows * lanes; first < rows; ++first, at += lanes) {
#pragma GCC unroll 8
            for (Index lane = 0; lane < lanes; ++lane) {
                const Index y = first + lane * rows;
                y < height ? row(y, at + lane) : spare(at + lane);
            }
        }
    }

    /// Exchanges the bits of `Mask` with those `Shift` places higher.
    template <int Shift, Word Mask> KARST_INLINE static Words exchange(Words x) {
        const Words differs = (x ^ (x >> Shift)) & Words(Mask);
        return parity(x, differs, differs << Shift);
    }

    /// Even bits to the low half, odd bits to the high half.
    KARST_INLINE static Words unshuffle(Words x) {
        x = exchange<2, 0x0c0c0c0c0c0c0c0c>(exchange<1, 0x2222222222222222>(x));
        x = exchange<8, 0x0000ff000000ff00>(exchange<4, 0x00f000f000f000f0>(x));
        return exchange<16, 0x00000000ffff0000>(x);
    }

    KARST_INLINE static Words shuffle(Words x) {
        x = exchange<8, 0x0000ff000000ff00>(exchange<16, 0x00000000ffff0000>(x));
        x = exchange<2, 0x0c0c0c0c0c0c0c0c>(exchange<4, 0x00f000f000f000f0>(x));
        return exchange<1, 0x2222222222222222>(x);
    }

    static constexpr Word low_half = 0xffffffff;
    KARST_INLINE static Words low_halves(Words a, Words b) { return (a & Words(low_half)) | (b << 32); }
    KARST_INLINE static Words high_halves(Words a, Words b) { return (a >> 32) | (b & Words(~low_half)); }

    Index columns_;
    Index rows_;
};

} // namespace karst::kernels::KARST_ISA
