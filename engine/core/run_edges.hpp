#pragma once

#include "engine/core/grid.hpp"

namespace karst {

/// Writes `first` plus the place of each set bit, and returns the end of that list. It may write one number more.
/// Most words have few bits, so some are always written and kept or not, which spares a branch that nobody could
/// predict.
template <int AtOnce, class Place> Place* list_bits(Word bits, Place first, Place* out) {
    do {
        for (int turn = 0; turn < AtOnce; ++turn, bits &= bits - 1) {
            *out = first + static_cast<Place>(std::countr_zero(bits | Word{1} << 63));
            out += bits != 0 ? 1 : 0;
        }
    } while (bits != 0);
    return out;
}

/// How many numbers list_edges() may write for a row of so many words.
constexpr std::size_t room_for_edges(int words) { return 64 * static_cast<std::size_t>(words) + 4; }

/// Writes the begin and the end of each run in a row, and returns the end of that list.
inline int* list_edges(const Grid& grid, int y, int* out) {
    const Word* const row = grid.row(y);
    const int words = grid.stride();
    Word carry = 0;
    Word next = row[0];
    for (int i = 0; i < words; ++i) {
        const Word cells = std::exchange(next, row[i + 1]); // before the stores, for which a load might have to wait
        out = list_bits<3>(cells ^ (cells << 1 | carry), 64 * i, out);
        carry = cells >> 63;
    }
    *out = 64 * words;
    return out + carry;
}

} // namespace karst
