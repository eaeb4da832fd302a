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
constexpr std::uint32_t lane_numbers[stream_blocks] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};

/// The column and row of each lane's group.
class GroupCursor {
public:
    explicit GroupCursor(std::uint32_t groups_per_row)
        : per_row_(groups_per_row), column_step_(half_lanes % groups_per_row), row_step_(half_lanes / groups_per_row) {
        const Halves lane = load<Halves>(lane_numbers);
        row_ = lane * Halves(256 / groups_per_row + 1) >> 8; // exact for so few lanes
        column_ = lane - row_ * per_row_;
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
    if (groups % 2 == 0 || stride == 1) {
        for (Index y = height - 1; y >= 0; --y)
            out[y * stride + stride - 1] = word_at(y * groups + 2 * (stride - 1)) & last_cells;
        return;
    }
    const WordPair last_pair{~Word{0}, last_cells};
    const auto move_last_pair = [=](Index y) {
        put_pair(out + (y + 1) * stride - 2, load_pair(packed + 4 * ((y + 1) * groups - 3)) & last_pair);
    };
    if (stride == 2) {
        for (Index y = height - 1; y >= 0; --y) move_last_pair(y);
        return;
    }
    for (Index y = height - 1; y >= 0; --y) {
        move_last_pair(y);
        for (Index i = stride - 3; i >= 0; --i) out[y * stride + i] = word_at(y * groups + 2 * i);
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
    [[nodiscard]] KARST_INLINE static Halves lowest_digits(Index /*group*/) { return Halves(0U); }
    [[nodiscard]] KARST_INLINE static bool leaves_to_chance(Index /*group*/) { return true; }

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
    [[nodiscard]] KARST_INLINE Halves lowest_digits(Index group) const { return load<Halves>(digits_ + group); }

    /// False if each threshold is 0 or 2^noise_bits, so that no random bit matters.
    [[nodiscard]] KARST_INLINE bool leaves_to_chance(Index group) const {
        const auto digits = [&](Index digit) { return load(digits_ + digit * pitch_ + group); };
        return any_bit(either(digits(0), digits(1), digits(2)));
    }

private:
    const std::uint32_t* digits_;
    Index pitch_;
};

/// The groups of one batch in which the upper eight bits of some cell's value equal its threshold's.
class TiedGroups {
public:
    static constexpr Index most = 512; ///< groups in a batch

    /// A number for each group, and after close() for each tied group.
    using List = std::uint32_t[most + half_lanes];
    List columns, rows, lowest_digits;

#if defined(KARST_XSIMD_ARCH) && defined(__AVX512F__)
    KARST_INLINE void open(Index /*groups*/) { count_ = 0; }

    /// `ties` has the cells that are tied, in a vector of groups.
    template <bool WithDigits> KARST_INLINE void add(Index first, Halves ties, Halves x, Halves y, Halves digits) {
        const __mmask16 tied = _mm512_test_epi32_mask(ties, ties);
        put(ties_ + first, ties);
        put(columns + count_, Halves(_mm512_mask_compress_epi32(x, tied, x)));
        put(rows + count_, Halves(_mm512_mask_compress_epi32(y, tied, y)));
        if constexpr (WithDigits) put(lowest_digits + count_, Halves(_mm512_mask_compress_epi32(digits, tied, digits)));
        count_ += popcount(tied);
    }
    KARST_INLINE void skip(Index first) { put(ties_ + first, Halves(0U)); }

    template <bool WithDigits> KARST_INLINE Index close(Index /*groups*/) { return count_; }

    /// Sets those tied cells of `out` that their group has in `wins`.
    KARST_INLINE void settle(const std::uint32_t* wins, Index groups, unsigned char* out) const {
        for (Index i = 0; i < groups; i += half_lanes) {
            const Halves ties = load<Halves>(ties_ + i);
            const __mmask16 tied = _mm512_test_epi32_mask(ties, ties);
            const Halves won = _mm512_mask_expand_epi32(ties, tied, load<Halves>(wins));
            put(out + 4 * i, load<Halves>(out + 4 * i) | (ties & won));
            wins += popcount(tied);
        }
    }

private:
#else
    KARST_INLINE void open(Index groups) {
        for (Index part = 0; part < groups; part += 64) is_tied_[part / 64] = 0;
    }

    template <bool WithDigits> KARST_INLINE void add(Index first, Halves ties, Halves x, Halves y, Halves digits) {
        put(ties_ + first, ties);
        put(columns + first, x);
        put(rows + first, y);
        if constexpr (WithDigits) put(lowest_digits + first, digits);
        is_tied_[first >> 6] |= Word{lanes_with_bits(ties)} << (first & 63);
    }
    KARST_INLINE void skip(Index /*first*/) {}

    template <bool WithDigits> KARST_INLINE Index close(Index groups) {
        Index tied = 0;
        for (Index part = 0; part < groups; part += 64) {
            Word left = is_tied_[part / 64] & ~Word{0} >> larger(part + 64 - groups, 0);
            for (; left != 0; left &= left - 1, ++tied) { // no entry is overwritten before it has moved
                const Index place = places_[tied] = part + lowest_bit(left);
                columns[tied] = columns[place];
                rows[tied] = rows[place];
                if constexpr (WithDigits) lowest_digits[tied] = lowest_digits[place];
            }
        }
        return count_ = tied;
    }

    KARST_INLINE void settle(const std::uint32_t* wins, Index /*groups*/, unsigned char* out) const {
        for (Index i = 0, end = count_; i < end; ++i) {
            std::uint32_t cells = 0;
            __builtin_memcpy(&cells, out + 4 * places_[i], sizeof cells);
            cells |= ties_[places_[i]] & wins[i];
            __builtin_memcpy(out + 4 * places_[i], &cells, sizeof cells);
        }
    }

private:
    Word is_tied_[most / 64]; ///< a bit for each group
    Index places_[most];      ///< of the tied groups
#endif
    List ties_; ///< by group
    Index count_;
};

/// Sets the cells whose value reaches their threshold, with two blocks in three. The lowest four bits of a value matter
/// only if the upper eight equal the threshold's. One group in eight has such a tie, and only those get their first
/// block.
template <class Thresholds> class Draw {
public:
    Draw(const NoiseJob& job, Index groups)
        : job_(job), thresholds_(job), cipher_(job.key), cursor_(static_cast<std::uint32_t>(groups)) {}

    /// Draws the next groups, of which the first has this number.
    KARST_INLINE void batch(Index first, Index count, TiedGroups& tied) {
        unsigned char* const out = reinterpret_cast<unsigned char*>(job_.out) + 4 * first;
        tied.open(count);
        draw_upper_bits(out, first, count, tied);
        std::uint32_t* const wins = tied.rows;
        for (Index i = 0, end = tied.close<Thresholds::varies>(count); i < end; i += half_lanes) {
            Cipher::Block block{{load<Halves>(tied.columns + i), load<Halves>(tied.rows + i), Halves(0U), Halves(0U)}};
            cipher_.encrypt(block);
            Halves carry(~0U); // value >= threshold is the carry out of value + ~threshold + 1
#pragma GCC unroll 4
            for (int bit = 0; bit < 4; ++bit)
                carry = majority(block.word[bit], low_complement(tied.lowest_digits + i, bit), carry);
            put(wins + i, carry);
        }
        tied.settle(wins, count, out);
    }

private:
    [[nodiscard]] KARST_INLINE Halves low_complement(const std::uint32_t* digits, int bit) const {
        if constexpr (Thresholds::varies)
            return Thresholds::complement_in(load<Halves>(digits), bit);
        else
            return thresholds_.complement(0, bit);
    }

    KARST_INLINE void draw_upper_bits(unsigned char* out, Index first, Index count, TiedGroups& tied) {
        const Halves left(job_.left / 32);
        const Halves top(job_.top);
        for (Index i = 0; i < count; i += half_lanes, cursor_.advance()) {
            const Halves possible = thresholds_.complement(first + i, noise_bits);
            if (!thresholds_.leaves_to_chance(first + i)) {
                put(out + 4 * i, possible);
                tied.skip(i);
                continue;
            }
            const Halves x = cursor_.column() + left;
            const Halves y = cursor_.row() + top;
            Cipher::Block blocks[2] = {{{x, y, Halves(1U), Halves(0U)}}, {{x, y, Halves(2U), Halves(0U)}}};
            cipher_.encrypt(blocks[0], blocks[1]);
            Halves above(0U);
            Halves tie = possible;
#pragma GCC unroll 8
            for (int bit = 4; bit < noise_bits; ++bit) {
                const Halves value = blocks[bit / 4 - 1].word[bit % 4];
                const Halves complement = thresholds_.complement(first + i, bit);
                above = majority(value, complement, above);
                tie = differs_within(tie, value, complement);
            }
            put(out + 4 * i, above & possible);
            tied.add<Thresholds::varies>(i, tie, x, y, thresholds_.lowest_digits(first + i));
        }
    }

    const NoiseJob& job_;
    Thresholds thresholds_;
    Cipher cipher_;
    GroupCursor cursor_;
};

template <class Thresholds> [[gnu::flatten]] void draw_groups(const NoiseJob& job, Index groups) {
    Draw<Thresholds> draw(job, groups);
    TiedGroups tied; // NOLINT(cppcoreguidelines-pro-type-member-init): each batch fills it
    for (Index i = 0, end = groups * job.height; i < end; i += TiedGroups::most)
        draw.batch(i, smaller(end - i, TiedGroups::most), tied);
}

} // namespace

void noise(const NoiseJob& job) {
    const Index groups = divide_up(job.width, 32);
    job.digits != nullptr ? draw_groups<VaryingThreshold>(job, groups) : draw_groups<EvenThreshold>(job, groups);
    spread_rows(job, groups);
}

// The counter's last word keeps this stream apart from the noise of the same key, where it is 0.
void stream_words(const std::uint32_t* key, std::uint64_t first, std::uint32_t* out) {
    const Cipher cipher(key);
    const Halves low(static_cast<std::uint32_t>(first));
    const Halves high(static_cast<std::uint32_t>(first >> 32));
    const auto counter = [&](Index i) {
        return Cipher::Block{{low + load<Halves>(lane_numbers + i), high, Halves(0U), Halves(1U)}};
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
