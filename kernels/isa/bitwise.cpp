// Whole planes, combined cell by cell or counted.
//
// The rows are taken as one long row. A plane's masks take out the bits that a shift brings in from another row.

#include "kernels/isa/entries.hpp"
#include "kernels/isa/simd.hpp"

namespace karst::kernels::KARST_ISA {
namespace {

template <Combine C, class V> KARST_INLINE V combined(V own, V other) {
    if constexpr (C == Combine::keep) return own & other;
    if constexpr (C == Combine::drop) return own & ~other;
    return own | other;
}

/// Calls visit(V{}, word, column) for some whole rows, where V is a vector or, at the end, a word. The column indexes
/// a plane's masks.
template <class Visit> KARST_INLINE void for_each_vector(Index first, Index end, Index stride, Visit visit) {
    const Index step = stride > lanes ? lanes : static_cast<unsigned>(lanes) % static_cast<unsigned>(stride);
    Index column = 0;
    for (; first + lanes <= end; first += lanes, column += column + step < stride ? step : step - stride)
        visit(Words(Word{0}), first, column);
#pragma GCC unroll 1
    for (; first < end; ++first, ++column) visit(Word{0}, first, column);
}

template <Combine C> KARST_INLINE void combine_as(Word* out, const Word* own, const Word* other, Index count) {
    for (Index first = 0; first < count; first += margin_words) {
#pragma GCC unroll 8
        for (Index i = 0; i < margin_words; i += lanes)
            put(out + first + i, combined<C>(load(own + first + i), load(other + first + i)));
    }
}

template <Combine C> KARST_INLINE void combine_shifted_as(Word* out, const Word* own, const Plane& other, Cell offset) {
    const Index stride = other.stride;
    const Index count = stride * other.height;
    const Index ahead = offset.y * stride;
    const Index first = smaller(larger(-ahead, 0), count);
    const Index end = larger(smaller(count - ahead, count), first);
    const Word* const in = other.words;
    const Word* const follows = other.follows;
    const Word* const inside = other.inside;
    const auto write = [=](Index from, Index to, auto theirs) {
        for_each_vector(from, to, stride, [=]<class V>(V none, Index i, Index column) {
            put(out + i, combined<C>(load_as<V>(own + i), theirs(none, i + ahead, column)));
        });
    };
    if (const int by = offset.x; by == 0)
        write(first, end, [=]<class V>(V, Index i, Index) { return load_as<V>(in + i); });
    else if (by > 0)
        write(first, end, [=]<class V>(V, Index i, Index column) {
            return (load_as<V>(in + i) >> by) |
                   ((load_as<V>(in + i + 1) & load_as<V>(follows + column + 1)) << (64 - by));
        });
    else
        write(first, end, [=]<class V>(V, Index i, Index column) {
            return ((load_as<V>(in + i) << -by) |
                    ((load_as<V>(in + i - 1) & load_as<V>(follows + column)) >> (64 + by))) &
                   load_as<V>(inside + column);
        });
    write(ahead < 0 ? 0 : end, ahead < 0 ? first : count, [](auto none, Index, Index) { return none; });
}

} // namespace

void combine(Combine how, Word* out, const Word* own, const Word* other, std::size_t count) {
    const auto words = static_cast<Index>(count);
    if (how == Combine::keep) return combine_as<Combine::keep>(out, own, other, words);
    if (how == Combine::drop) return combine_as<Combine::drop>(out, own, other, words);
    combine_as<Combine::add>(out, own, other, words);
}

[[gnu::flatten]] void combine_shifted(Combine how, Word* out, const Word* own, const Plane& other, Cell offset) {
    if (how == Combine::keep) return combine_shifted_as<Combine::keep>(out, own, other, offset);
    if (how == Combine::drop) return combine_shifted_as<Combine::drop>(out, own, other, offset);
    combine_shifted_as<Combine::add>(out, own, other, offset);
}

[[gnu::flatten]] bool find_steps(Word* out, const Plane& from, const Word* within) {
    const Index stride = from.stride;
    const Index count = stride * from.height;
    const Word* const in = from.words;
    const Word* const follows = from.follows;
    Words any_vector(Word{0});
    Word any_word = 0;
    const auto write = [&](Index first, Index end, auto upright) {
        for_each_vector(first, end, stride, [&]<class V>(V none, Index i, Index column) {
            const V here = load_as<V>(in + i);
            const V across = ((load_as<V>(in + i - 1) & load_as<V>(follows + column)) >> 63) |
                             ((load_as<V>(in + i + 1) & load_as<V>(follows + column + 1)) << 63);
            const V found = ((here << 1) | (here >> 1) | across | upright(none, i)) & load_as<V>(within + i);
            put(out + i, found);
            if constexpr (sizeof(V) == sizeof(Word))
                any_word |= found;
            else
                any_vector = any_vector | found;
        });
    };
    write(stride, count - stride,
          [=]<class V>(V, Index i) { return load_as<V>(in + i - stride) | load_as<V>(in + i + stride); });
    const auto write_edge = [&](Index first, Index other) {
        write(first, first + stride,
              [=]<class V>(V none, Index i) { return count > stride ? load_as<V>(in + i + other) : none; });
    };
    write_edge(0, stride);
    write_edge(count - stride, -stride);
    return any_word != 0 || any_bit(any_vector);
}

std::uint64_t count_cells(const Word* words, std::size_t count) {
    std::uint64_t cells = 0;
#pragma GCC unroll 4
    for (std::size_t i = 0; i < count; ++i) cells += popcount(words[i]);
    return cells;
}

std::uint32_t count_cells_before(const Word* words, std::size_t count, std::uint32_t* before) {
    std::uint32_t cells = 0;
#pragma GCC unroll 4
    for (std::size_t i = 0; i < count; ++i) {
        before[i] = cells;
        cells += popcount(words[i]);
    }
    return cells;
}

} // namespace karst::kernels::KARST_ISA
