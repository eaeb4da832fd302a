#pragma once
// Looking at text many bytes at a time.

#include "engine/core/grid.hpp"
#include "engine/core/text.hpp"
#include "kernels/dispatch.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

namespace karst {

inline bool is_ascii(std::string_view text) {
    unsigned char bits = 0;
    for (const unsigned char byte : text) bits |= byte;
    return bits < 0x80;
}

/// In UTF-8, where a byte that is broken counts as one.
inline std::size_t count_characters(std::string_view text) {
    if (is_ascii(text)) return text.size();
    std::size_t count = 0;
    for (; !text.empty(); ++count) text.remove_prefix(first_character(text).size());
    return count;
}

using ByteVector [[gnu::vector_size(16)]] = char;

/// All ones in each of the 16 bytes from `text` on that is `wanted`.
inline ByteVector bytes_like(const char* text, char wanted) {
    ByteVector bytes;
    std::memcpy(&bytes, text, sizeof bytes);
    return std::bit_cast<ByteVector>(bytes == wanted);
}

/// A bit for each byte of such a result.
inline std::uint16_t bits_of(ByteVector bytes) {
#ifdef __SSE2__
    return static_cast<std::uint16_t>(__builtin_ia32_pmovmskb128(bytes));
#else
    // The product has the top bit of byte n in bit 56 + n.
    const auto gathered = [](Word half) { return (half & 0x8080808080808080) * 0x0002040810204081 >> 56; };
    const auto halves = std::bit_cast<std::array<Word, 2>>(bytes);
    return static_cast<std::uint16_t>(gathered(halves[0]) | gathered(halves[1]) << 8);
#endif
}

/// How many lines at the start of a text are `length` bytes long, with the line feed, and start as `may_start` allows.
/// It may tell of fewer.
template <class Test> std::size_t count_even_lines(std::string_view text, std::size_t length, Test may_start) {
    std::size_t lines = 0;
    std::size_t end = 0;
    for (; end + length <= text.size() && text[end + length - 1] == '\n' && may_start(text[end]); end += length)
        ++lines;
    return kernels::best_table().count_bytes(text.data(), end, '\n') == lines ? lines : 0;
}

/// Bit n says whether byte n of the text, which has at most 64, is `wanted`.
inline Word cells_with(std::string_view text, char wanted) {
    Word cells = 0;
    if (text.size() < sizeof(ByteVector)) {
        for (std::size_t x = 0; x < text.size(); ++x) cells |= Word{text[x] == wanted} << x;
        return cells;
    }
    const auto add = [&](std::size_t x) { cells |= Word{bits_of(bytes_like(&text[x], wanted))} << x; };
    for (std::size_t x = 0; x < 64 - sizeof(ByteVector); x += sizeof(ByteVector)) // a fixed count, which unrolls
        if (x + sizeof(ByteVector) < text.size()) add(x);
    add(text.size() - sizeof(ByteVector));
    return cells;
}

} // namespace karst
