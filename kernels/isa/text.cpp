// Text, compared with a byte a vector at a time. Nothing outside the text is read.

#include "kernels/text.hpp"

#include "kernels/isa/entries.hpp"
#include "kernels/isa/simd.hpp"

namespace karst::kernels::KARST_ISA {
namespace {

constexpr Index vector_bytes = sizeof(Words);

/// A bit for each byte of a vector's worth of text that is `wanted`.
KARST_INLINE Word bytes_like(const char* text, char wanted) {
#if defined(KARST_XSIMD_ARCH) && defined(__AVX512F__)
    return _mm512_cmpeq_epi8_mask(load(text), _mm512_set1_epi8(wanted));
#elif defined(KARST_XSIMD_ARCH) && defined(__AVX2__)
    return static_cast<std::uint32_t>(_mm256_movemask_epi8(_mm256_cmpeq_epi8(load(text), _mm256_set1_epi8(wanted))));
#elif defined(KARST_XSIMD_ARCH) && defined(__SSE2__)
    return static_cast<std::uint32_t>(_mm_movemask_epi8(_mm_cmpeq_epi8(load(text), _mm_set1_epi8(wanted))));
#else
    constexpr Word low_bits = 0x7f * field_ones<std::uint8_t>;
    Word bits = 0;
#pragma GCC unroll 2
    for (Index first = 0; first < vector_bytes; first += 8) {
        Word differs = 0;
        __builtin_memcpy(&differs, text + first, sizeof differs);
        differs ^= static_cast<unsigned char>(wanted) * field_ones<std::uint8_t>;
        const Word tops = ~(((differs & low_bits) + low_bits) | differs | low_bits); // of the bytes that are 0
        bits |= tops * 0x0002040810204081 >> 56 << first; // the product has that of byte n in bit 56 + n
    }
    return bits;
#endif
}

/// Reads a line, and up to a vector past it. Returns whether it has only the two bytes.
KARST_INLINE bool read_line(const char* line, Index width, char set, char clear, Word* out) {
    Word unknown = 0;
    const auto read_word = [&](Index first, Index count) {
        Word cells = 0;
        Word known = 0;
#pragma GCC unroll 8
        for (Index x = 0; x < 64; x += vector_bytes) {
            if (x >= count) break;
            cells |= bytes_like(line + first + x, set) << x;
            known |= bytes_like(line + first + x, clear) << x;
        }
        const Word inside = ~Word{0} >> (64 - count);
        unknown |= inside & ~(cells | known);
        *out++ = cells & inside;
    };
    Index first = 0;
    for (; first + 64 < width; first += 64) read_word(first, 64);
    read_word(first, width - first);
    return unknown == 0;
}

} // namespace

std::size_t count_bytes(const char* text, std::size_t size, char wanted) {
    std::size_t count = 0;
    const char* const end = text + size;
#pragma GCC unroll 2
    for (; end - text >= vector_bytes; text += vector_bytes) count += popcount(bytes_like(text, wanted));
    if (size >= vector_bytes && text != end)
        return count + popcount(bytes_like(end - vector_bytes, wanted) >> (vector_bytes - (end - text)));
    for (; text != end; ++text) count += *text == wanted ? 1 : 0;
    return count;
}

int read_lines(const TextJob& job) {
    const TextJob own = job;
    const Index width = own.width;
    const Index stride = divide_up(width, 64);
    const auto pitch = static_cast<Index>(own.pitch);
    const Index last_word = 64 * (stride - 1);
    for (int y = 0; y < own.height; ++y) {
        const char* const line = own.text + y * pitch;
        Word* const out = own.out + y * stride;
        if ((own.height - y) * pitch >= round_up(width, vector_bytes)) {
            if (!read_line(line, width, own.set, own.clear, out)) return y;
            continue;
        }
        char rest[64] = {};
        __builtin_memcpy(rest, line + last_word, static_cast<std::size_t>(width - last_word));
        if (last_word > 0 && !read_line(line, last_word, own.set, own.clear, out)) return y;
        if (!read_line(rest, width - last_word, own.set, own.clear, out + stride - 1)) return y;
    }
    return own.height;
}

} // namespace karst::kernels::KARST_ISA
