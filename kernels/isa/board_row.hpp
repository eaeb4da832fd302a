#pragma once
// A row of a board, and the moves of whole bytes between it and the rows of a plane.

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

/// Number a row's 128 cells in binary. A step trades the digit that picks the word for the digit of value `Shift`,
/// so that six steps rotate the number: the lowest digit, even or odd, comes to pick the word. deal_bytes() takes the
/// first three.
template <int Shift, int... Later> KARST_INLINE void exchange(BoardRow& row) {
    const Words low(~Word{0} / ((Word{1} << Shift) + 1));
    const Words differs = ((row.even >> Shift) ^ row.odd) & low;
    row = {row.even ^ (differs << Shift), row.odd ^ differs};
    if constexpr (sizeof...(Later) > 0) exchange<Later...>(row);
}

// deal_bytes(pair_of) gives each lane the 16 bytes of pair_of(lane), dealt in turn to its even and its odd word.
// gather_bytes(row, take) is the inverse, and calls take(lane, pair).

#ifdef KARST_XSIMD_ARCH

using WordVector = Word __attribute__((vector_size(sizeof(Words))));
using ByteVector = unsigned char __attribute__((vector_size(sizeof(Words))));
using EachByte = std::make_index_sequence<sizeof(Words)>;

/// Within each 16 bytes, byte i takes number Pick(i) of the 32 that `a` and `b` have there.
template <auto Pick, std::size_t... Byte>
KARST_INLINE ByteVector pick_bytes(ByteVector a, ByteVector b, std::index_sequence<Byte...> /*bytes*/) {
    return __builtin_shufflevector(a, b, (Byte / 16 * 16 + Pick(Byte % 16) % 16 + Pick(Byte % 16) / 16 * sizeof a)...);
}
template <int Odd> constexpr std::size_t alternate_byte(std::size_t i) { return 2 * i + Odd; }
constexpr std::size_t even_then_odd_byte(std::size_t i) { return i % 8 * 2 + i / 8; }
template <int High> constexpr std::size_t word_of_each(std::size_t i) {
    return i / 8 * 16 + i % 8 + std::size_t{8} * High;
}
template <int High> constexpr std::size_t byte_of_each(std::size_t i) {
    return i % 2 * 16 + i / 2 + std::size_t{8} * High;
}

/// The pairs of lanes `first`, `first` + 2 and so on, side by side.
template <class PairOf> KARST_INLINE ByteVector alternate_pairs(Index first, PairOf pair_of) {
#if defined(__AVX512F__)
    __m512i pairs = _mm512_castsi128_si512(__m128i(pair_of(first)));
    pairs = _mm512_inserti32x4(pairs, __m128i(pair_of(first + 2)), 1);
    pairs = _mm512_inserti32x4(pairs, __m128i(pair_of(first + 4)), 2);
    return ByteVector(_mm512_inserti32x4(pairs, __m128i(pair_of(first + 6)), 3));
#elif defined(__AVX2__)
    return ByteVector(_mm256_set_m128i(__m128i(pair_of(first + 2)), __m128i(pair_of(first))));
#else
    return ByteVector(pair_of(first));
#endif
}

template <class PairOf> KARST_INLINE BoardRow deal_bytes(PairOf pair_of) {
    const auto words = [](ByteVector bytes) { return Words(reinterpret_cast<Words::register_type>(bytes)); };
    ByteVector a = alternate_pairs(0, pair_of);
    ByteVector b = alternate_pairs(1, pair_of);
    if constexpr (lanes == 2) // which may have no instruction for any shuffle of bytes
        return {words(pick_bytes<alternate_byte<0>>(a, b, EachByte{})),
                words(pick_bytes<alternate_byte<1>>(a, b, EachByte{}))};
    a = pick_bytes<even_then_odd_byte>(a, a, EachByte{});
    b = pick_bytes<even_then_odd_byte>(b, b, EachByte{});
    return {words(pick_bytes<word_of_each<0>>(a, b, EachByte{})), words(pick_bytes<word_of_each<1>>(a, b, EachByte{}))};
}

template <class Take, std::size_t... Pair>
KARST_INLINE void take_alternate_pairs(ByteVector bytes, Index first, Take take,
                                       std::index_sequence<Pair...> /*pairs*/) {
    const auto words = reinterpret_cast<WordVector>(bytes);
    (take(first + 2 * Index{Pair}, __builtin_shufflevector(words, words, 2 * Pair, 2 * Pair + 1)), ...);
}

template <class Take> KARST_INLINE void gather_bytes(BoardRow row, Take take) {
    const auto even = reinterpret_cast<ByteVector>(row.even.data);
    const auto odd = reinterpret_cast<ByteVector>(row.odd.data);
    using EachPair = std::make_index_sequence<lanes / 2>;
    take_alternate_pairs(pick_bytes<byte_of_each<0>>(even, odd, EachByte{}), 0, take, EachPair{});
    take_alternate_pairs(pick_bytes<byte_of_each<1>>(even, odd, EachByte{}), 1, take, EachPair{});
}

#else

template <class PairOf> KARST_INLINE BoardRow deal_bytes(PairOf pair_of) {
    const WordPair pair = pair_of(0);
    BoardRow row{pair[0], pair[1]};
    exchange<32, 16, 8>(row);
    return row;
}

template <class Take> KARST_INLINE void gather_bytes(BoardRow row, Take take) {
    exchange<8, 16, 32>(row);
    take(0, WordPair{row.even, row.odd});
}

#endif

} // namespace karst::kernels::KARST_ISA
