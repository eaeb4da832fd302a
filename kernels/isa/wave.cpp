// Arc consistency over bit sets. Small sets look up what they allow, a slice at a time and for all four sides at once
// (AC-3; Mackworth, 1977). Large ones follow up the patterns that they have lost, or those left if they are few, so a
// cell costs at most about as much as it has patterns, however often it changes.

#include "kernels/wave.hpp"
#include "kernels/isa/entries.hpp"
#include "kernels/isa/simd.hpp"

namespace karst::kernels::KARST_ISA {
namespace {

/// Leaves what the set held in `before`, and tells whether it has changed.
template <int Count> KARST_INLINE bool narrow_set(Word* set, const Word* allowed, Index words, Word* before) {
#if defined(KARST_XSIMD_ARCH) && defined(__AVX2__) // one instruction tests it, and AVX-512 would go by words
    if constexpr (Count == 4) {
        const __m256i old = _mm256_loadu_si256(reinterpret_cast<const __m256i*>(set));
        const __m256i mask = _mm256_loadu_si256(reinterpret_cast<const __m256i*>(allowed));
        _mm256_storeu_si256(reinterpret_cast<__m256i*>(before), old);
        _mm256_storeu_si256(reinterpret_cast<__m256i*>(set), old & mask);
        return _mm256_testc_si256(mask, old) == 0;
    }
#endif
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
#pragma GCC unroll 4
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

/// Always writes the log's next entry, and keeps it only if the neighbour has changed and is not waiting already.
/// Whether it changes is a toss-up, which a branch would often guess wrong.
template <int Count> KARST_INLINE void narrow_side(WaveJob& job, std::size_t from, Index side, const Word* supports) {
    const Index words = Count != 0 ? Count : job.set_words;
    const std::size_t step = side < 2 ? 1 : job.stride;
    std::size_t cell = side % 2 == 0 ? from - step : from + step;
    job.log_cells[job.tail] = static_cast<std::uint32_t>(cell);
    const std::size_t waited = job.waiting[cell];
    const std::size_t waits = waited | narrow_set<Count>(job.sets + cell * words, supports + side * words, words,
                                                         job.log_sets + job.tail * words);
    job.waiting[cell] = static_cast<std::uint8_t>(waits);
    job.tail += waits - waited;
}

template <int Count> KARST_INLINE void narrow_sides(WaveJob& job, std::size_t from, const Word* supports) {
#pragma GCC unroll 4
    for (Index side = 0; side < wave_sides; ++side) narrow_side<Count>(job, from, side, supports);
}

/// What a set allows on each side, summed from the table.
template <int Count> class Supports {
public:
    static constexpr Slicing slicing = slicing_for(Count);
    static constexpr Index row_words = wave_sides * Count;
    static constexpr Index slice_words = slicing.rows * row_words;

    KARST_INLINE Supports() {
#pragma GCC unroll 32
        for (Words& sum : sums_) sum = Words(Word{0});
    }

    /// Adds slice number `slice`, given a word's worth of the set from its bit `start` on.
    KARST_INLINE void add(const Word* table, Index slice, Word window, Index start) {
        constexpr Index scale = __builtin_ctz(row_words * sizeof(Word));
        const Index first = slice * slicing.bits - start;
        const Word mask = ((Word{1} << smaller(slicing.bits, 64 - first)) - 1) << scale;
        const Index turn = (first - scale) & 63; // one rotation makes the slice its row's offset in bytes
        const Word offset = (window >> turn | window << (-turn & 63)) & mask;
        const auto* const row = reinterpret_cast<const char*>(table + slice * slice_words) + offset;
#pragma GCC unroll 32
        for (Index v = 0; v < vectors; ++v) {
            sums_[v] = sums_[v] | load(row + v * sizeof(Words));
#if defined(KARST_XSIMD_ARCH) && defined(__AVX2__) // or g++ regroups the sums, and runs out of registers
            if constexpr (Count <= max_small_set_words) asm volatile("" : "+x"(sums_[v].data));
#endif
        }
    }

    KARST_INLINE void write(Word* supports) const {
#pragma GCC unroll 32
        for (Index v = 0; v < vectors; ++v) put(supports + v * lanes, sums_[v]);
    }

private:
    static constexpr Index vectors = divide_up(row_words, lanes);
    Words sums_[vectors];
};

template <int Count> KARST_INLINE void look_up_supports(const WaveJob& job, const Word* set, Word* supports) {
    constexpr Index slices_a_word = 64 / Supports<Count>::slicing.bits;
    Supports<Count> sum;
    for (Index i = 0; i < Count; ++i) {
        if (set[i] == 0) continue;
#pragma GCC unroll 8
        for (Index slice = 0; slice < slices_a_word; ++slice)
            sum.add(job.neighbours.by_slice + i * slices_a_word * Supports<Count>::slice_words, slice, set[i], 0);
    }
    sum.write(supports);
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

template <int Count> KARST_INLINE bool is_empty_set(const Word* set, Index words) {
#if defined(KARST_XSIMD_ARCH) && defined(__AVX2__)
    if constexpr (Count == 4) {
        const __m256i all = _mm256_loadu_si256(reinterpret_cast<const __m256i*>(set));
        return _mm256_testz_si256(all, all) != 0;
    }
#endif
    Word held = 0;
#pragma GCC unroll 4
    for (Index i = 0; i < words; ++i) held |= set[i];
    return held == 0;
}

KARST_INLINE bool can_go_on(const WaveJob& job) {
    return job.head != job.tail && job.tail + 2 * wave_sides <= job.log_capacity && !job.met_empty_set;
}

/// What one look-up hands to the next.
struct Relay {
    std::size_t last = 0; ///< the cell just looked up, whose neighbours are yet to be narrowed
    std::size_t next = 0; ///< the cell after it in the log; `last` again if there was none yet
    Word first_word = 0;  ///< of that cell's set
};

/// Looks up the next cell of the log. Between its slices, it narrows the neighbours of the last by `supports`, which it
/// then replaces. Look-ups are bound by loads and narrowing is not, so mixed they take little more than the former.
/// It reads the start of the cell after this one early, so that the loads of the table need not pause between the two.
/// If narrowing changes this cell while it is being read, that puts it in the log again.
template <int Count, int Used, bool HasLast>
KARST_INLINE void look_up_next(WaveJob& job, Relay& relay, Word* supports) {
    constexpr Index bits = Supports<Count>::slicing.bits;
    constexpr Index slices = divide_up(64 * Used, bits);
    constexpr Index slices_a_window = (64 - 7) / bits; // a window starts at a whole byte
    constexpr Index sure_slices = larger(divide_up(64 * (Used - 1) + 1, bits), wave_sides);
    constexpr Index gap = smaller(sure_slices / wave_sides, 3);
    constexpr Index lead = (sure_slices - gap * wave_sides) / 2;
    if (relay.next == relay.last) [[unlikely]] {
        relay.next = job.log_cells[job.head];
        relay.first_word = job.sets[relay.next * Count];
    }
    const std::size_t cell = relay.next;
    const auto* const set = reinterpret_cast<const char*>(job.sets + cell * Count);
    ++job.head;
    relay.next = job.log_cells[job.head - static_cast<std::size_t>(job.head == job.tail)];
    job.waiting[cell] = 0;
    job.met_empty_set = is_empty_set<Count>(job.sets + cell * Count, Count);
    Word window = relay.first_word;
    Supports<Count> sum;
#pragma GCC unroll 32
    for (Index i = 0; i < slices; ++i) {
        if (i >= sure_slices && i * bits >= job.patterns) break;
        const Index byte = smaller((i - i % slices_a_window) * bits / 8, 8 * (Count - 1));
        if (byte > 0 && i % slices_a_window == 0) __builtin_memcpy(&window, set + byte, sizeof window);
        sum.add(job.neighbours.by_slice, i, window, 8 * byte);
        const Index side = (i - lead) / gap;
        if (i < lead || (i - lead) % gap != gap - 1 || side >= wave_sides) continue;
        if (HasLast) narrow_side<Count>(job, relay.last, side, supports);
        if (side == wave_sides - 1) relay.first_word = job.sets[relay.next * Count];
    }
    sum.write(supports);
    relay.last = cell;
}

template <int Count, int Used> KARST_INLINE void propagate_small_sets(WaveJob& job) {
    alignas(sizeof(Words)) Word supports[round_up(wave_sides * Count, lanes)];
    while (can_go_on(job)) {
        Relay relay;
        look_up_next<Count, Used, false>(job, relay, supports);
        while (can_go_on(job)) look_up_next<Count, Used, true>(job, relay, supports);
        narrow_sides<Count>(job, relay.last, supports);
    }
}

template <int Count> KARST_INLINE void propagate_large_sets(WaveJob& job) {
    const Index words = Count != 0 ? Count : job.set_words;
    alignas(sizeof(Words)) Word supports[wave_sides * (Count != 0 ? Count : max_set_words)];
    for (; can_go_on(job); ++job.head) {
        const std::size_t cell = job.log_cells[job.head];
        const Word* set = job.sets + cell * words;
        job.met_empty_set = is_empty_set<Count>(set, words);
        job.waiting[cell] = 0;
        if constexpr (Count != 0)
            look_up_supports<Count>(job, set, supports);
        else
            follow_chains(job, set, supports);
        narrow_sides<Count>(job, cell, supports);
    }
}

/// For sets of `Count` words, or for those without a table if that is 0. Small sets have patterns in `Used` words.
template <int Count, int Used = Count> [[gnu::noinline]] void propagate_sets(WaveJob& shared) {
    WaveJob job = shared; // no store can alias a copy, so it stays in registers
    job.met_empty_set = false;
    if constexpr (Count != 0 && Count <= max_small_set_words)
        propagate_small_sets<Count, Used>(job);
    else
        propagate_large_sets<Count>(job);
    shared.head = job.head;
    shared.tail = job.tail;
    shared.met_empty_set = job.met_empty_set;
}

} // namespace

void propagate(WaveJob& job) {
    switch (job.set_words) {
    case 1: return propagate_sets<1>(job);
    case 2: return propagate_sets<2>(job);
    case 4: return job.patterns <= 3 * 64 ? propagate_sets<4, 3>(job) : propagate_sets<4>(job);
    case 8: return propagate_sets<8>(job);
    case max_tabled_set_words: return propagate_sets<max_tabled_set_words>(job);
    default: return propagate_sets<0>(job);
    }
}

} // namespace karst::kernels::KARST_ISA
