// Counter-based noise. Three Threefry blocks give twelve bit planes for 32 cells, and a bit-sliced comparison
// turns them into the cells. Each lane takes one such group, in reading order, so no width wastes lanes.

#include "kernels/isa/entries.hpp"
#include "kernels/isa/simd.hpp"
#include "kernels/threefry.hpp"

namespace karst::kernels::KARST_ISA {
namespace {

struct VectorLanes {
    using Value = Halves;
    template <int Bits> KARST_INLINE static Halves rotate(Halves value) { return rotate_bits<Bits>(value); }
};
using Cipher = Threefry<VectorLanes>;

constexpr std::uint32_t half_lanes = sizeof(Halves) / 4;

/// A bit for each lane that is not 0.
[[maybe_unused]] KARST_INLINE Word lanes_with_bits(Halves values) {
#if defined(KARST_XSIMD_ARCH) && defined(__AVX2__) && !defined(__AVX512F__)
    return static_cast<Word>(_mm256_movemask_ps(__m256(_mm256_cmpeq_epi32(values, _mm256_setzero_si256()))) ^ 0xff);
#else
    std::uint32_t each[half_lanes];
    put(each, values);
    Word bits = 0;
#pragma GCC unroll 4
    for (std::uint32_t lane = 0; lane < half_lanes; ++lane) bits |= Word{each[lane] != 0} << lane;
    return bits;
#endif
}

/// The column and row of each lane's group.
class GroupCursor {
public:
    explicit GroupCursor(std::uint32_t groups_per_row)
        : per_row_(groups_per_row), column_step_(half_lanes % groups_per_row), row_step_(half_lanes / groups_per_row) {
        std::uint32_t columns[half_lanes];
        std::uint32_t rows[half_lanes];
        for (std::uint32_t lane = 0, x = 0, y = 0; lane < half_lanes; ++lane) {
            columns[lane] = x;
            rows[lane] = y;
            y += ++x == groups_per_row;
            x = x == groups_per_row ? 0 : x;
        }
        column_ = load<Halves>(columns);
        row_ = load<Halves>(rows);
    }

    [[nodiscard]] Halves column() const { return column_; }
    [[nodiscard]] Halves row() const { return row_; }

    void advance() {
        const Halves wrapped = column_ + column_step_ - per_row_;
        const Halves stays = Halves(0U) - (wrapped >> 31);
        column_ = wrapped + (per_row_ & stays);
        row_ = row_ + row_step_ + Halves(1U) + stays;
    }

private:
    Halves per_row_, column_step_, row_step_, column_, row_;
};

/// Moves rows of `groups` 32-bit groups apart to whole words, in place, and clears the bits past the width.
void spread_rows(const NoiseJob& job, Index groups) {
    const Index stride = divide_up(job.width, 64);
    const Word last_cells = ~Word{0} >> (stride * 64 - job.width);
    const auto* packed = reinterpret_cast<const unsigned char*>(job.out);
    const auto word_at = [packed](Index group) {
        Word word = 0;
        __builtin_memcpy(&word, packed + 4 * group, sizeof word);
        return word;
    };
    Word* const out = job.out;
    const Index height = job.height;
    const Index moved = groups % 2 != 0 ? stride - 1 : 0; // words of a row besides the last
    for (Index y = height - 1; y >= 0; --y) {
        out[y * stride + stride - 1] = word_at(y * groups + 2 * (stride - 1)) & last_cells;
        for (Index i = moved - 1; i >= 0; --i) out[y * stride + i] = word_at(y * groups + 2 * i);
    }
}

/// One threshold for all cells.
class EvenThreshold {
public:
    static constexpr bool varies = false;

    explicit EvenThreshold(const NoiseJob& job) {
        for (int bit = 0; bit <= noise_bits; ++bit) complement_[bit] = Halves(((job.threshold >> bit) & 1U) - 1U);
    }

    /// Set for the cells, in the groups from `group` on, whose threshold has this bit clear.
    [[nodiscard]] KARST_INLINE Halves complement(Index /*group*/, int bit) const { return complement_[bit]; }

private:
    Halves complement_[noise_bits + 1];
};

class VaryingThreshold {
public:
    static constexpr bool varies = true;

    explicit VaryingThreshold(const NoiseJob& job) : digits_(job.digits), pitch_(static_cast<Index>(job.digit_pitch)) {}

    [[nodiscard]] KARST_INLINE Halves complement(Index group, int bit) const {
        return complement_in(load<Halves>(digits_ + bit / 4 * pitch_ + group), bit % 4);
    }
    [[nodiscard]] KARST_INLINE static Halves complement_in(Halves digits, int bit) {
        const Halves lowest = (~digits >> bit) & Halves(0x11111111U);
        return (lowest << 4) - lowest; // times 15, which fills each digit with its lowest bit
    }
    [[nodiscard]] std::uint32_t lowest_digits(Index group) const { return digits_[group]; }

    /// False if each threshold is 0 or 2^noise_bits, so that no random bit matters.
    [[nodiscard]] KARST_INLINE bool leaves_to_chance(Index group) const {
        const auto digits = [&](Index digit) { return load(digits_ + digit * pitch_ + group); };
        return any_bit(either(digits(0), digits(1), digits(2)));
    }

private:
    const std::uint32_t* digits_;
    Index pitch_;
};

// value >= threshold is the carry out of value + ~threshold + 1.
template <class Thresholds> KARST_INLINE void draw(const NoiseJob& job, Index groups) {
    const Thresholds thresholds(job);
    const Cipher cipher(job.key);
    const Halves left(job.left / 32);
    const Halves top(job.top);
    GroupCursor cursor(static_cast<std::uint32_t>(groups));
    auto* out = reinterpret_cast<unsigned char*>(job.out);
    for (Index i = 0, end = groups * job.height; i < end; i += half_lanes, cursor.advance()) {
        if constexpr (Thresholds::varies)
            if (!thresholds.leaves_to_chance(i)) {
                put(out + 4 * i, thresholds.complement(i, noise_bits));
                continue;
            }
        const Halves x = cursor.column() + left;
        const Halves y = cursor.row() + top;
        Cipher::Block blocks[3] = {
            {{x, y, Halves(0U), Halves(0U)}}, {{x, y, Halves(1U), Halves(0U)}}, {{x, y, Halves(2U), Halves(0U)}}};
        cipher.encrypt(blocks[0], blocks[1], blocks[2]);
        Halves carry(~0U);
#pragma GCC unroll 12
        for (int bit = 0; bit < noise_bits; ++bit)
            carry = majority(blocks[bit / 4].word[bit % 4], thresholds.complement(i, bit), carry);
        put(out + 4 * i, carry & thresholds.complement(i, noise_bits));
    }
}

/// The same cells with two blocks in three. The lowest four bits of a value matter only if the
/// upper eight equal the threshold's. One group in eight has such a tie, and only those groups get their first block.
template <class Thresholds> class LazyDraw {
public:
    // NOLINTNEXTLINE(cppcoreguidelines-pro-type-member-init): draw() fills the arrays
    LazyDraw(const NoiseJob& job, Index groups)
        : job_(job), thresholds_(job), cipher_(job.key), cursor_(static_cast<std::uint32_t>(groups)) {}

    /// Draws the next groups, `most` at most, of which the first has this number.
    KARST_INLINE void draw(Index first, Index count) {
        unsigned char* const out = reinterpret_cast<unsigned char*>(job_.out) + 4 * first;
        draw_upper_bits(out, first, count);
        Index tied = 0;
        for (Index part = 0; part < count; part += 64) {
            Word groups = tied_groups_[part / 64] & ~Word{0} >> larger(part + 64 - count, 0);
            for (; groups != 0; groups &= groups - 1, ++tied) { // no entry is overwritten before it has moved
                const Index place = places_[tied] = part + lowest_bit(groups);
                columns_[tied] = columns_[place];
                rows_[tied] = rows_[place];
                if constexpr (Thresholds::varies) digits_[tied] = thresholds_.lowest_digits(first + place);
            }
        }
        std::uint32_t* const wins = rows_;
        for (Index i = 0; i < tied; i += half_lanes) {
            Cipher::Block block{{load<Halves>(columns_ + i), load<Halves>(rows_ + i), Halves(0U), Halves(0U)}};
            cipher_.encrypt(block);
            Halves carry(~0U);
#pragma GCC unroll 4
            for (int bit = 0; bit < 4; ++bit) carry = majority(block.word[bit], low_complement(i, bit), carry);
            put(wins + i, carry);
        }
        for (Index i = 0; i < tied; ++i) {
            std::uint32_t cells = 0;
            __builtin_memcpy(&cells, out + 4 * places_[i], sizeof cells);
            cells |= ties_[places_[i]] & wins[i];
            __builtin_memcpy(out + 4 * places_[i], &cells, sizeof cells);
        }
    }

    static constexpr Index most = 512;

private:
    [[nodiscard]] KARST_INLINE Halves low_complement(Index tied, int bit) const {
        if constexpr (Thresholds::varies)
            return Thresholds::complement_in(load<Halves>(digits_ + tied), bit);
        else
            return thresholds_.complement(0, bit);
    }

    KARST_INLINE void draw_upper_bits(unsigned char* out, Index first, Index count) {
        const Halves left(job_.left / 32);
        const Halves top(job_.top);
        for (Index part = 0; part < count; part += 64) tied_groups_[part / 64] = 0;
        for (Index i = 0; i < count; i += half_lanes, cursor_.advance()) {
            if constexpr (Thresholds::varies)
                if (!thresholds_.leaves_to_chance(first + i)) {
                    put(out + 4 * i, thresholds_.complement(first + i, noise_bits));
                    continue;
                }
            const Halves x = cursor_.column() + left;
            const Halves y = cursor_.row() + top;
            put(columns_ + i, x);
            put(rows_ + i, y);
            Cipher::Block blocks[2] = {{{x, y, Halves(1U), Halves(0U)}}, {{x, y, Halves(2U), Halves(0U)}}};
            cipher_.encrypt(blocks[0], blocks[1]);
            Halves above(0U);
            Halves tie = thresholds_.complement(first + i, noise_bits);
#pragma GCC unroll 8
            for (int bit = noise_bits - 1; bit >= 4; --bit) {
                const Halves value = blocks[bit / 4 - 1].word[bit % 4];
                const Halves still_tied = tie & (value ^ thresholds_.complement(first + i, bit));
                above = above | (value & (tie ^ still_tied));
                tie = still_tied;
            }
            put(out + 4 * i, above);
            put(ties_ + i, tie);
            tied_groups_[i >> 6] |= lanes_with_bits(tie) << (i & 63);
        }
    }

    const NoiseJob& job_;
    Thresholds thresholds_;
    Cipher cipher_;
    GroupCursor cursor_;
    std::uint32_t columns_[most], rows_[most]; ///< by group, and then by tied group
    std::uint32_t ties_[most];                 ///< by group: the cells that are tied
    std::uint32_t digits_[most];               ///< by tied group: the lowest of its thresholds, if those vary
    Word tied_groups_[most / 64];              ///< a bit each
    Index places_[most];                       ///< the tied groups
};

template <class Thresholds> [[gnu::flatten]] void draw_groups(const NoiseJob& job, Index groups) {
    if constexpr (half_lanes < 16) { // with more lanes a block is cheap beside picking out the ties
        LazyDraw<Thresholds> lazy(job, groups);
        for (Index i = 0, end = groups * job.height; i < end; i += lazy.most) lazy.draw(i, smaller(end - i, lazy.most));
    } else {
        draw<Thresholds>(job, groups);
    }
}

} // namespace

void noise(const NoiseJob& job) {
    const Index groups = divide_up(job.width, 32);
    job.digits != nullptr ? draw_groups<VaryingThreshold>(job, groups) : draw_groups<EvenThreshold>(job, groups);
    spread_rows(job, groups);
}

// The counter's last word keeps this stream apart from the noise of the same key, where it is 0.
void stream_words(const std::uint32_t* key, std::uint64_t first, std::uint32_t* out) {
    static constexpr std::uint32_t numbers[stream_blocks] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    const Cipher cipher(key);
    const Halves low(static_cast<std::uint32_t>(first));
    const Halves high(static_cast<std::uint32_t>(first >> 32));
    const auto counter = [&](Index i) {
        return Cipher::Block{{low + load<Halves>(numbers + i), high, Halves(0U), Halves(1U)}};
    };
    for (Index i = 0; i < stream_blocks; i += 2 * Index{half_lanes}) {
        const Index other = (i + half_lanes) % stream_blocks; // two at once, since one would wait for itself
        Cipher::Block blocks[2] = {counter(i), counter(other)};
        cipher.encrypt(blocks[0], blocks[1]);
#pragma GCC unroll 4
        for (Index word = 0; word < 4; ++word) {
            put(out + word * stream_blocks + i, blocks[0].word[word]);
            put(out + word * stream_blocks + other, blocks[1].word[word]);
        }
    }
}

} // namespace karst::kernels::KARST_ISA
