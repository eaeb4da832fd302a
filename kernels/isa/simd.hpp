#pragma once
// The few vector operations that the kernels use, the same on xsimd 8.1 to 14 and on plain words.
//
// Code under isa/ calls no shared inline function, not even std::min: the linker could keep the AVX copy of it
// for the whole program. Everything here lives in the instruction set's own namespace for that reason.
// Names differ from xsimd's (store, any, rotate_left), which argument-dependent lookup would prefer.

#include "kernels/kernels.hpp"

#ifdef KARST_XSIMD_ARCH
#include <utility>
#include <xsimd/xsimd.hpp>
#ifdef __ARM_NEON
#include "kernels/isa/neon_shifts.hpp"
#endif
#endif

#define KARST_INLINE [[gnu::always_inline]] inline

namespace karst::kernels::KARST_ISA {

/// A word with the lowest bit of each T-sized field set.
template <class T> inline constexpr Word field_ones = ~Word{0} / static_cast<T>(~T{0});

#ifdef KARST_XSIMD_ARCH

template <class T> using Batch = xsimd::batch<T, xsimd::KARST_XSIMD_ARCH>;
using Words = Batch<Word>;
using Halves = Batch<std::uint32_t>;

template <class To, class From> KARST_INLINE To same_bits(From from) {
    return To(reinterpret_cast<typename To::register_type>(from.data));
}

template <class V = Words> KARST_INLINE V load(const void* from) {
    return same_bits<V>(Batch<std::uint8_t>::load_unaligned(static_cast<const std::uint8_t*>(from)));
}

/// From a multiple of the vector's size. SSE2 can fold only such a load into the instruction that uses it.
KARST_INLINE Words load_aligned(const void* from) {
    return same_bits<Words>(Batch<std::uint8_t>::load_aligned(static_cast<const std::uint8_t*>(from)));
}

template <class V> KARST_INLINE void put(void* to, V value) {
    same_bits<Batch<std::uint8_t>>(value).store_unaligned(static_cast<std::uint8_t*>(to));
}

KARST_INLINE void put(void* to, Word value) { __builtin_memcpy(to, &value, sizeof value); }

template <class T> KARST_INLINE Words add_fields(Words a, Words b) {
    return same_bits<Words>(same_bits<Batch<T>>(a) + same_bits<Batch<T>>(b));
}

template <class T> KARST_INLINE Words subtract_fields(Words a, Words b) {
    return same_bits<Words>(same_bits<Batch<T>>(a) - same_bits<Batch<T>>(b));
}

KARST_INLINE bool any_bit(Words value) {
#ifdef __AVX512F__
    const __mmask16 filled = _mm512_test_epi32_mask(value, value);
    return _kortestz_mask16_u8(filled, filled) == 0;
#elif defined(__AVX2__)
    return _mm256_testz_si256(value, value) == 0;
#else
    return !xsimd::all(same_bits<Halves>(value) == Halves(0U));
#endif
}

/// From the lanes of `low` followed by `high`, lane 2i takes number First + i * Step, and the next one OddStep more.
template <std::size_t First, std::size_t Step, std::size_t OddStep, std::size_t... Lane>
KARST_INLINE Words pick_lanes(Words low, Words high, std::index_sequence<Lane...> /*lanes*/) {
#ifdef __arm__ // each word is a register there, which g++ does not see
    const auto word = [&](std::size_t number) {
        const uint64x2_t pair = number < 2 ? low.data : high.data;
        return number % 2 == 0 ? vget_low_u64(pair) : vget_high_u64(pair);
    };
    return vcombine_u64(word(First), word(First + OddStep));
#else
    using Native = Word __attribute__((vector_size(sizeof(Words))));
    const Native picked =
        __builtin_shufflevector(reinterpret_cast<Native>(low.data), reinterpret_cast<Native>(high.data),
                                (First + Lane / 2 * Step + Lane % 2 * OddStep)...);
    return Words(reinterpret_cast<Words::register_type>(picked));
#endif
}
using EachLane = std::make_index_sequence<Words::size>;

/// A vector of the words of `low` followed by `high`, from number `First` on.
template <int First> KARST_INLINE Words words_from(Words low, Words high) {
#ifdef __AVX512F__ // g++ 12 would pick a slower permutation
    return _mm512_alignr_epi64(high, low, First);
#else
    return pick_lanes<First, 2, 1>(low, high, EachLane{});
#endif
}

/// Each lane takes the word of the lane before it; the first takes zero.
KARST_INLINE Words from_previous_lane(Words value) { return words_from<Words::size - 1>(Words(Word{0}), value); }
KARST_INLINE Words from_next_lane(Words value) { return words_from<1>(value, Words(Word{0})); }

#else

using Words = Word;
using Halves = std::uint32_t;

template <class V = Words> KARST_INLINE V load(const void* from) {
    V value;
    __builtin_memcpy(&value, from, sizeof value);
    return value;
}

KARST_INLINE Words load_aligned(const void* from) { return load(from); }

template <class V> KARST_INLINE void put(void* to, V value) { __builtin_memcpy(to, &value, sizeof value); }

// The top bit of each field is handled apart, so that no carry or borrow crosses into the next.
template <class T> KARST_INLINE Words add_fields(Words a, Words b) {
    constexpr Word top = field_ones<T> << (8 * sizeof(T) - 1);
    return ((a & ~top) + (b & ~top)) ^ ((a ^ b) & top);
}

template <class T> KARST_INLINE Words subtract_fields(Words a, Words b) {
    constexpr Word top = field_ones<T> << (8 * sizeof(T) - 1);
    return ((a | top) - (b & ~top)) ^ ((a ^ ~b) & top);
}

KARST_INLINE bool any_bit(Words value) { return value != 0; }
template <int First> KARST_INLINE Words words_from(Words low, Words high) { return First == 0 ? low : high; }
KARST_INLINE Words from_previous_lane(Words /*value*/) { return 0; }
KARST_INLINE Words from_next_lane(Words /*value*/) { return 0; }

#endif

using Index = std::ptrdiff_t;

inline constexpr Index lanes = sizeof(Words) / sizeof(std::uint64_t);

#if defined(__AVX512F__) || defined(__aarch64__)
inline constexpr int vector_registers = 32;
#else
inline constexpr int vector_registers = 16;
#endif

// g++ 12 finds neither the three-input logic nor the rotate of AVX-512 reliably, so they are spelled out.
#if defined(KARST_XSIMD_ARCH) && defined(__AVX512F__)
template <class V> KARST_INLINE V parity(V a, V b, V c) { return _mm512_ternarylogic_epi64(a, b, c, 0x96); }
/// In these two the instruction overwrites `c`, so that should be the one that is needed no longer.
template <class V> KARST_INLINE V majority(V a, V b, V c) { return _mm512_ternarylogic_epi64(c, a, b, 0xe8); }
KARST_INLINE Words either(Words a, Words b, Words c) { return _mm512_ternarylogic_epi64(c, a, b, 0xfe); }
KARST_INLINE Words either_within(Words a, Words b, Words mask) { return _mm512_ternarylogic_epi64(a, b, mask, 0xa8); }
KARST_INLINE Words not_all_equal(Words a, Words b, Words c) { return _mm512_ternarylogic_epi64(a, b, c, 0x7e); }
KARST_INLINE Words or_differs(Words other, Words a, Words b) { return _mm512_ternarylogic_epi64(other, a, b, 0xf6); }
KARST_INLINE Words choose(Words mask, Words set, Words clear) {
    return _mm512_ternarylogic_epi64(mask, set, clear, 0xca);
}
template <class V> KARST_INLINE V differs_within(V mask, V a, V b) {
    return _mm512_ternarylogic_epi64(mask, a, b, 0x60);
}
template <int Bits> KARST_INLINE Halves rotate_bits(Halves value) { return _mm512_rol_epi32(value, Bits); }
#else
KARST_INLINE Words not_all_equal(Words a, Words b, Words c) { return (a ^ c) | (b ^ c); }
KARST_INLINE Words or_differs(Words other, Words a, Words b) { return other | (a ^ b); }
KARST_INLINE Words choose(Words mask, Words set, Words clear) { return (mask & set) | (~mask & clear); }
template <class V> KARST_INLINE V differs_within(V mask, V a, V b) { return mask & (a ^ b); }
KARST_INLINE Words either(Words a, Words b, Words c) { return a | b | c; }
KARST_INLINE Words either_within(Words a, Words b, Words mask) { return (a | b) & mask; }
template <class V> KARST_INLINE V parity(V a, V b, V c) { return a ^ b ^ c; }
#if defined(KARST_XSIMD_ARCH) && defined(__ARM_NEON) // nor NEON's bitwise select, and its shift that inserts
template <class V> KARST_INLINE V majority(V a, V b, V c) {
    return same_bits<V>(Halves(vbslq_u32(same_bits<Halves>(a ^ b), same_bits<Halves>(c), same_bits<Halves>(a))));
}
template <int Bits> KARST_INLINE Halves rotate_bits(Halves value) {
    return vsriq_n_u32(vshlq_n_u32(value.data, Bits), value.data, 32 - Bits);
}
#else
template <class V> KARST_INLINE V majority(V a, V b, V c) { return (a & b) | ((a ^ b) & c); }
template <int Bits> KARST_INLINE Halves rotate_bits(Halves value) { return (value << Bits) | (value >> (32 - Bits)); }
#endif
#endif

/// A bit for each lane that is not 0.
KARST_INLINE unsigned lanes_with_bits(Halves values) {
#if defined(KARST_XSIMD_ARCH) && defined(__AVX512F__)
    return _mm512_test_epi32_mask(values, values);
#elif defined(KARST_XSIMD_ARCH) && defined(__AVX2__)
    return static_cast<unsigned>(_mm256_movemask_ps(__m256(_mm256_cmpeq_epi32(values, _mm256_setzero_si256())))) ^ 0xff;
#elif defined(KARST_XSIMD_ARCH) && defined(__SSE2__)
    return static_cast<unsigned>(_mm_movemask_ps(__m128(_mm_cmpeq_epi32(values, _mm_setzero_si128())))) ^ 0xf;
#else
    std::uint32_t each[sizeof values / 4];
    put(each, values);
    unsigned bits = 0;
#pragma GCC unroll 4
    for (unsigned lane = 0; lane < sizeof values / 4; ++lane) bits |= unsigned{each[lane] != 0} << lane;
    return bits;
#endif
}

using WordPair = Word __attribute__((vector_size(2 * sizeof(Word))));

KARST_INLINE WordPair load_pair(const void* from) {
    WordPair pair;
    __builtin_memcpy(&pair, from, sizeof pair);
    return pair;
}
KARST_INLINE void put_pair(void* to, WordPair pair) { __builtin_memcpy(to, &pair, sizeof pair); }

/// For code that serves both a vector and a single word.
template <class V> KARST_INLINE V load_as(const Word* from) {
    if constexpr (sizeof(V) == sizeof(Word))
        return *from;
    else
        return load(from);
}

/// All ones in one lane.
KARST_INLINE Words only_lane(Index lane) {
    static constexpr Word middle_set[] = {0, 0, 0, 0, 0, 0, 0, ~Word{0}, 0, 0, 0, 0, 0, 0, 0};
    return load(middle_set + 7 - lane);
}

KARST_INLINE Words all_or_none(bool all) { return Words(all ? ~Word{0} : Word{0}); }

KARST_INLINE std::uint32_t popcount(Word word) {
#if defined(__POPCNT__) || defined(__aarch64__) || defined(__wasm__)
    return static_cast<std::uint32_t>(__builtin_popcountll(word));
#elif defined(KARST_XSIMD_ARCH) && defined(__ARM_NEON)
    const uint32x2_t halves = vpaddl_u16(vpaddl_u8(vcnt_u8(vcreate_u8(word))));
    return vget_lane_u32(vpadd_u32(halves, halves), 0);
#else // the builtin would be a library call
    word -= (word >> 1) & 0x5555555555555555;
    word = (word & 0x3333333333333333) + ((word >> 2) & 0x3333333333333333);
    return static_cast<std::uint32_t>((((word + (word >> 4)) & 0x0f0f0f0f0f0f0f0f) * field_ones<std::uint8_t>) >> 56);
#endif
}

/// The number of the lowest set bit. Up to 64 if there is none.
KARST_INLINE int lowest_bit(Word bits) {
#if defined(__BMI__) && defined(__x86_64__)
    return static_cast<int>(__builtin_ia32_tzcnt_u64(bits));
#else
    return __builtin_ctzll(bits | Word{1} << 63);
#endif
}

/// The first lane that is not 0. At least `lanes` if there is none.
KARST_INLINE Index first_lane_with_bits(Words values) {
#ifdef KARST_XSIMD_ARCH
    return lowest_bit(lanes_with_bits(same_bits<Halves>(values))) >> 1;
#else
    return Index{values == 0};
#endif
}

constexpr Index divide_up(Index value, Index unit) { return (value + unit - 1) / unit; }
constexpr Index round_up(Index value, Index unit) { return divide_up(value, unit) * unit; }
constexpr Index smaller(Index a, Index b) { return a < b ? a : b; }
constexpr Index larger(Index a, Index b) { return a > b ? a : b; }

/// Zeroes `count` words and up to a vector more.
KARST_INLINE void zero_words(Word* words, Index count) {
    for (Index i = 0; i < count; i += lanes) put(words + i, Words(Word{0}));
}

} // namespace karst::kernels::KARST_ISA
