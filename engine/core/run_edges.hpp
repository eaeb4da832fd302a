#pragma once

#include "engine/core/grid.hpp"

namespace karst {

/// How many numbers list_edges() may write for a row of so many words.
constexpr std::size_t room_for_edges(int words) { return 64 * static_cast<std::size_t>(words) + 4; }

/// Writes the begin and the end of each run in a row, and returns the end of that list.
/// Most words have few edges, so three are always written and kept or not, which spares a branch that nobody could
/// predict.
inline int* list_edges(const Grid& grid, int y, int* out) {
    const Word* const row = grid.row(y);
    const int words = grid.stride();
    Word carry = 0;
    Word next = row[0];
    for (int i = 0; i < words; ++i) {
        const Word cells = std::exchange(next, row[i + 1]); // before the stores, for which a load might have to wait
        Word edges = cells ^ (cells << 1 | carry);
        carry = cells >> 63;
        do {
            for (int turn = 0; turn < 3; ++turn, edges &= edges - 1) {
                *out = 64 * i + std::countr_zero(edges | Word{1} << 63);
                out += edges != 0 ? 1 : 0;
            }
        } while (edges != 0);
    }
    *out = 64 * words;
    return out + carry;
}

} // namespace karst
