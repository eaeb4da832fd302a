#pragma once
// The job of Table::propagate: arc consistency on a grid of bit sets, for Wave Function Collapse.

#include "kernels/kernels.hpp"

namespace karst::kernels {

/// Left, right, up and down, in this order. So side ^ 1 is the opposite one.
inline constexpr int wave_sides = 4;
inline constexpr std::uint16_t no_pattern = 0xffff;
inline constexpr int max_set_words = 64;

/// Larger sets have no table, whose size grows with the square of theirs.
inline constexpr int max_tabled_set_words = 16;
inline constexpr int max_small_set_words = 4;

/// The table has a row for each value of each slice of a set. Wide slices need fewer look-ups, but their rows miss the
/// cache more often, the more so the longer they are.
struct Slicing {
    int bits; ///< of a slice; the last may have fewer
    int rows; ///< of a slice: one more than its values, or the busiest rows of all would share a set of the cache
};
constexpr Slicing slicing_for(int set_words) {
    const int bits = set_words < max_small_set_words ? 11 : set_words == max_small_set_words ? 10 : 8;
    return {bits, (1 << bits) + 1};
}

/// Which patterns may lie beside which. Two patterns allow the same ones on a side, or none in common, so those form
/// chains. The first two tables are indexed by pattern * wave_sides + side, and no_pattern ends a chain.
struct Neighbours {
    const std::uint16_t* first; ///< the first pattern that may lie on that side of this one
    const std::uint16_t* next;  ///< the one after this, among those that may lie on that side of a pattern
    /// Row Slicing::rows * i + value holds what the patterns allow that slice i of a set stands for: a set a side.
    /// It may be read a vector past its end.
    const Word* by_slice;
};

/// Takes from each cell the patterns that nothing in a neighbour allows, until there are none such. What is left does
/// not depend on the order of the work.
///
/// The log lists the cells that have changed. Those from `head` on have yet to narrow their neighbours. The kernel
/// returns when there are none, when it meets an empty set, or maybe when the log has fewer than 64 free entries.
/// The neighbours of a listed cell must already fit what it held before.
struct WaveJob {
    Neighbours neighbours;
    int set_words;         ///< 1, 2, 4 or a multiple of margin_words
    int patterns;          ///< a set of 2 or 4 words is more than half in use
    Word* sets;            ///< by cell. A frame of empty sets surrounds the wave
    std::uint8_t* waiting; ///< by cell: 1 if it is in the log from `head` on, else 0
    std::uint32_t stride;  ///< cells a row, with the frame

    std::uint32_t* log_cells;
    Word* log_sets; ///< what each of those cells held before
    std::size_t log_capacity;
    std::size_t head;
    std::size_t tail;
    bool met_empty_set;
};

} // namespace karst::kernels
