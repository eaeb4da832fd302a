#pragma once
// Looking at text many bytes at a time.

#include "engine/core/grid.hpp"
#include "engine/core/text.hpp"

#include <algorithm>
#include <array>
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

/// How many lines at the start of a text are `length` bytes long, with the line feed, and start as `may_start` allows.
/// It may tell of fewer.
template <class Test> std::size_t count_even_lines(std::string_view text, std::size_t length, Test may_start) {
    std::size_t lines = 0;
    std::size_t end = 0;
    for (; end + length <= text.size() && text[end + length - 1] == '\n' && may_start(text[end]); end += length)
        ++lines;
    std::size_t line_feeds = 0;
    constexpr std::size_t block = 240; // so that a byte holds its count, and a vector has many lanes
    for (text = text.substr(0, end); !text.empty(); text.remove_prefix(std::min(block, text.size()))) {
        unsigned char count = 0;
        for (const char byte : text.substr(0, block)) count += byte == '\n' ? 1 : 0;
        line_feeds += count;
    }
    return line_feeds == lines ? lines : 0;
}

/// Bit n says whether byte n of the text, which has at most 64, is `wanted`.
inline Word cells_with(std::string_view text, char wanted) {
    using Vector [[gnu::vector_size(16)]] = char;
    Word cells = 0;
    if (text.size() < sizeof(Vector)) {
        for (std::size_t x = 0; x < text.size(); ++x) cells |= Word{text[x] == wanted} << x;
        return cells;
    }
    const auto add = [&](std::size_t x) {
        Vector bytes;
        std::memcpy(&bytes, &text[x], sizeof bytes);
#ifdef __SSE2__
        const auto bits = static_cast<Word>(__builtin_ia32_pmovmskb128(std::bit_cast<Vector>(bytes == wanted)));
#else
        // The product has the top bit of byte n in bit 56 + n.
        const auto gathered = [](Word half) { return (half & 0x8080808080808080) * 0x0002040810204081 >> 56; };
        const auto halves = std::bit_cast<std::array<Word, 2>>(bytes == wanted);
        const Word bits = gathered(halves[0]) | gathered(halves[1]) << 8;
#endif
        cells |= bits << x;
    };
    for (std::size_t x = 0; x < 64 - sizeof(Vector); x += sizeof(Vector)) // a fixed count, which unrolls
        if (x + sizeof(Vector) < text.size()) add(x);
    add(text.size() - sizeof(Vector));
    return cells;
}

} // namespace karst
