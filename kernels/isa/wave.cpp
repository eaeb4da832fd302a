// Arc consistency over bit sets. Small sets look up what they allow, a byte at a time and for all four sides at once
// (AC-3; Mackworth, 1977). Large ones follow up the patterns that they have lost, or those left if they are few, so a
// cell costs at most about as much as it has patterns, however often it changes.

#include "kernels/wave.hpp"
#include "kernels/isa/entries.hpp"
#include "kernels/isa/simd.hpp"

namespace karst::kernels::KARST_ISA {
namespace {

/// Leaves what the set held in `before`, and tells whether it has changed.
template <int Count> KARST_INLINE bool narrow_set(Word* set, const Word* allowed, Index words, Word* before) {
    if constexpr (Count != 0 && Count < lanes) {
        Word lost = 0;
#pragma GCC unroll 4
        for (Index i = 0; i < Count; ++i) {
            const Word old = set[i];
            const Word kept = old & allowed[i];
            before[i] = old;
            set[i] = kept;
            lost |= old ^ kept;
        }
        return lost != 0;
    } else {
        Words lost(Word{0});
        for (Index i = 0; i < words; i += lanes) {
            const Words old = load(set + i);
            const Words kept = old & load(allowed + i);
            put(before + i, old);
            put(set + i, kept);
            lost = lost | (old ^ kept);
        }
        return any_bit(lost);
    }
}

/// Always writes the log's next entry, and keeps it only if the cell has changed and is not waiting already.
/// Whether it changes is a toss-up, which a branch would often guess wrong.
template <int Count> KARST_INLINE void narrow_cell(WaveJob& job, std::size_t cell, const Word* allowed) {
    const Index words = Count != 0 ? Count : job.set_words;
    const unsigned changed =
        narrow_set<Count>(job.sets + cell * words, allowed, words, job.log_sets + job.tail * words);
    const unsigned waiting = job.waiting[cell];
    job.waiting[cell] = static_cast<std::uint8_t>(waiting | changed);
    job.log_cells[job.tail] = static_cast<std::uint32_t>(cell);
    job.tail += changed & ~waiting;
}

template <int Count> KARST_INLINE void look_up_supports(const WaveJob& job, const Word* set, Word* supports) {
    constexpr Index row_words = wave_sides * Count;
    constexpr Index vectors = divide_up(row_words, lanes);
    Words sums[vectors];
#pragma GCC unroll 32
    for (Index v = 0; v < vectors; ++v) sums[v] = Words(Word{0});
    const auto* const values = reinterpret_cast<const std::uint8_t*>(set);
    const Word* rows = job.neighbours.by_byte;
    for (Index byte = 0; byte < job.used_bytes; byte += 2, rows += 2 * rows_a_byte * row_words) {
        if (Count > 4 && set[byte / 8] == 0) continue; // a smaller set is done sooner than a branch is mispredicted
        const Word* low = rows + values[byte] * row_words;
        const Word* high = rows + (rows_a_byte + values[byte + 1]) * row_words;
#pragma GCC unroll 32
        for (Index v = 0; v < vectors; ++v) sums[v] = either(sums[v], load(low + v * lanes), load(high + v * lanes));
    }
#pragma GCC unroll 32
    for (Index v = 0; v < vectors; ++v) put(supports + v * lanes, sums[v]);
}

KARST_INLINE bool holds_pattern(const Word* set, std::uint32_t pattern) {
    return ((set[pattern / 64] >> (pattern % 64)) & 1) != 0;
}

/// Forbids what a lost pattern allowed on a side, unless one that is left in the set allows it too.
KARST_INLINE void follow_loss(const Neighbours& neighbours, const Word* set, Index pattern, int side, Word* allowed) {
    std::uint32_t other = neighbours.first[pattern * wave_sides + side];
    if (other == no_pattern || !holds_pattern(allowed, other)) return;
    const int back = side ^ 1;
    for (std::uint32_t alike = neighbours.first[other * wave_sides + back]; alike != no_pattern;
         alike = neighbours.next[alike * wave_sides + back])
        if (holds_pattern(set, alike)) return;
    for (; other != no_pattern; other = neighbours.next[other * wave_sides + side])
        allowed[other / 64] &= ~(Word{1} << (other % 64));
}

/// Allows what a pattern allows on a side, unless another one has done so.
KARST_INLINE void follow_held(const Neighbours& neighbours, Index pattern, int side, Word* allowed) {
    std::uint32_t other = neighbours.first[pattern * wave_sides + side];
    if (other == no_pattern || holds_pattern(allowed, other)) return;
    for (; other != no_pattern; other = neighbours.next[other * wave_sides + side])
        allowed[other / 64] |= Word{1} << (other % 64);
}

/// Starts from the patterns that the set has lost or from those that it holds, whichever is less work.
KARST_INLINE void follow_chains(const WaveJob& job, const Word* set, Word* supports) {
    const Index words = job.set_words;
    const Word* before = job.log_sets + job.head * words;
    std::uint32_t held = 0;
    std::uint32_t lost = 0;
    for (Index i = 0; i < words; ++i) {
        held += popcount(set[i]);
        lost += popcount(before[i] & ~set[i]);
    }
    const bool from_losses = 3 * lost < held; // a loss must also search the patterns alike
    for (Index i = 0; i < wave_sides * words; i += lanes) put(supports + i, all_or_none(from_losses));
    for (Index i = 0; i < words; ++i) {
        for (Word rest = from_losses ? before[i] & ~set[i] : set[i]; rest != 0; rest &= rest - 1) {
            const Index pattern = 64 * i + __builtin_ctzll(rest);
            for (int side = 0; side < wave_sides; ++side) {
                if (from_losses)
                    follow_loss(job.neighbours, set, pattern, side, supports + side * words);
                else
                    follow_held(job.neighbours, pattern, side, supports + side * words);
            }
        }
    }
}

KARST_INLINE bool is_empty_set(const Word* set, Index words) {
    Word held = 0;
    for (Index i = 0; i < words; ++i) held |= set[i];
    return held == 0;
}

/// For sets of `Count` words, or for those without a table if that is 0. Several cells are looked up before any
/// neighbour is narrowed, so that a look-up need not wait for the stores of the one before.
template <int Count> void propagate_sets(WaveJob& shared) {
    constexpr Index most_at_once = Count != 0 ? 4 : 1;
    WaveJob job = shared; // no store can alias a copy, so it stays in registers
    const Index words = Count != 0 ? Count : job.set_words;
    alignas(sizeof(Words))
        Word supports[most_at_once][round_up(wave_sides * (Count != 0 ? Count : max_set_words), lanes)];
    bool met_empty_set = false;
    while (job.head != job.tail && job.tail + most_at_once * wave_sides <= job.log_capacity && !met_empty_set) {
        const Index count = smaller(most_at_once, static_cast<Index>(job.tail - job.head));
        const std::uint32_t* cells = job.log_cells + job.head;
        for (Index i = 0; i < count; ++i) {
            const Word* set = job.sets + std::size_t{cells[i]} * words;
            met_empty_set |= is_empty_set(set, words);
            job.waiting[cells[i]] = 0;
            if constexpr (Count != 0)
                look_up_supports<Count>(job, set, supports[i]);
            else
                follow_chains(job, set, supports[i]);
        }
        for (Index i = 0; i < count; ++i) {
            const std::size_t cell = cells[i];
            narrow_cell<Count>(job, cell - 1, supports[i]);
            narrow_cell<Count>(job, cell + 1, supports[i] + words);
            narrow_cell<Count>(job, cell - job.stride, supports[i] + 2 * words);
            narrow_cell<Count>(job, cell + job.stride, supports[i] + 3 * words);
        }
        job.head += count;
    }
    shared.head = job.head;
    shared.tail = job.tail;
    shared.met_empty_set = met_empty_set;
}

} // namespace

void propagate(WaveJob& job) {
    switch (job.set_words) {
    case 1: return propagate_sets<1>(job);
    case 2: return propagate_sets<2>(job);
    case 4: return propagate_sets<4>(job);
    case 8: return propagate_sets<8>(job);
    case max_tabled_set_words: return propagate_sets<max_tabled_set_words>(job);
    default: return propagate_sets<0>(job);
    }
}

} // namespace karst::kernels::KARST_ISA
