#pragma once
// Random cells, with a group of 32 in each lane. Three Threefry blocks give twelve bit planes, and a bit-sliced
// comparison turns them into cells: value >= threshold is the carry out of value + ~threshold + 1.

#include "kernels/isa/simd.hpp"
#include "kernels/threefry.hpp"

namespace karst::kernels::KARST_ISA {

struct VectorLanes {
    using Value = Halves;
    template <int Bits> KARST_INLINE static Halves rotate(Halves value) { return rotate_bits<Bits>(value); }
};
using Cipher = Threefry<VectorLanes>;

constexpr std::uint32_t half_lanes = sizeof(Halves) / 4;

/// The thresholds of a vector of groups. Plane b has the cells whose threshold has bit b clear.
struct Complements {
    Halves plane[noise_bits + 1];
};

/// Such a plane, from a hexadecimal digit for each 4 cells, the leftmost lowest.
KARST_INLINE Halves complement_in(Halves digits, int bit) {
    const Halves lowest = (~digits >> bit) & Halves(0x11111111U);
    return (lowest << 4) - lowest; // times 15, which fills each digit with its lowest bit
}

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
/// block. If thresholds do not `Vary`, their lowest digits need not be given.
template <bool Vary> class DrawnBatch {
public:
    /// Of TiedGroups::most groups at most, whose cells go to `out`.
    KARST_INLINE DrawnBatch(const Cipher& cipher, TiedGroups& tied, Index groups, void* out)
        : cipher_(cipher), tied_(tied), groups_(groups), out_(static_cast<unsigned char*>(out)) {
        tied.open(groups);
    }

    /// Each vector of groups is drawn or given, in order.
    KARST_INLINE void draw(Index first, Halves x, Halves y, const Complements& complements, Halves lowest_digits) {
        Cipher::Block blocks[2] = {{{x, y, Halves(1U), Halves(0U)}}, {{x, y, Halves(2U), Halves(0U)}}};
        cipher_.encrypt(blocks[0], blocks[1]);
        Halves above(0U);
        Halves tie = complements.plane[noise_bits];
#pragma GCC unroll 8
        for (int bit = 4; bit < noise_bits; ++bit) {
            const Halves value = blocks[bit / 4 - 1].word[bit % 4];
            above = majority(value, complements.plane[bit], above);
            tie = differs_within(tie, value, complements.plane[bit]);
        }
        put(out_ + 4 * first, above & complements.plane[noise_bits]);
        tied_.add<Vary>(first, tie, x, y, lowest_digits);
    }
    KARST_INLINE void give(Index first, Halves cells) {
        put(out_ + 4 * first, cells);
        tied_.skip(first);
    }

    /// `even` is needed unless thresholds vary.
    KARST_INLINE void settle_ties(const Complements* even = nullptr) {
        std::uint32_t* const wins = tied_.rows;
        for (Index i = 0, end = tied_.close<Vary>(groups_); i < end; i += half_lanes) {
            Cipher::Block block{
                {load<Halves>(tied_.columns + i), load<Halves>(tied_.rows + i), Halves(0U), Halves(0U)}};
            cipher_.encrypt(block);
            Halves carry(~0U);
#pragma GCC unroll 4
            for (int bit = 0; bit < 4; ++bit)
                carry = majority(block.word[bit],
                                 Vary ? complement_in(load<Halves>(tied_.lowest_digits + i), bit) : even->plane[bit],
                                 carry);
            put(wins + i, carry);
        }
        tied_.settle(wins, groups_, out_);
    }

private:
    const Cipher& cipher_;
    TiedGroups& tied_;
    Index groups_;
    unsigned char* out_;
};

} // namespace karst::kernels::KARST_ISA
