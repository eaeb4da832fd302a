#pragma once

#include "engine/core/grid.hpp"

#include <algorithm>
#include <array>

namespace karst {

inline constexpr std::size_t busy_stretch_words = 256;

/// For work on many planes that matters only where `cells` has some. Calls use(each) for each stretch of words that is
/// not empty. each(visit) then calls visit(word's number, its place in the stretch) for at least those with cells.
template <class Use> void for_each_busy_stretch(const Grid& cells, Use use) {
    const Word* const words = cells.words();
    for (std::size_t first = 0, end = cells.word_count(); first < end; first += busy_stretch_words) {
        const std::size_t count = std::min(end - first, busy_stretch_words);
        std::array<std::uint8_t, busy_stretch_words> busy; // NOLINT(cppcoreguidelines-pro-type-member-init)
        Word any = 0;
        for (std::size_t i = 0; i < count; ++i) any |= words[first + i];
        if (any == 0) continue;
        // Picking words out pays only while few are busy, so the list gives up early.
        std::size_t found = 0;
        std::size_t seen = 0;
        while (seen < count && found <= 4 + seen / 5) {
            const std::size_t part = std::min<std::size_t>(count - seen, 32);
            std::uint32_t places = 0;
            for (std::size_t i = part; i-- > 0;) places = 2 * places + (words[first + seen + i] != 0 ? 1 : 0);
            for (; places != 0; places &= places - 1)
                busy[found++] = static_cast<std::uint8_t>(seen + std::countr_zero(places));
            seen += part;
        }
        use([&](auto visit) {
            if (found <= 4 + seen / 5)
                for (std::size_t i = 0; i < found; ++i) visit(first + busy[i], busy[i]);
            else
                for (std::size_t i = 0, from = first, all = count; i < all; ++i) visit(from + i, i);
        });
    }
}

} // namespace karst
