// Runs are the nodes of a graph, whose edges are the stretches in which two runs touch. Without a cycle it has as many
// parts as nodes less edges. A cycle needs a run that touches two above it, and one that touches two below.

#include "engine/search/solid_regions.hpp"

#include <algorithm>
#include <array>

namespace karst {
namespace {

/// Follows where a row touches another, from word to word.
class Contacts {
public:
    /// Returns the first cell of each stretch. `goes_on` is 1 if the word follows the last one in its row, and else 0.
    Word add(Word cells, Word other_row, Word goes_on) {
        const Word both = cells & other_row;
        const Word starts = both & ~(both << 1 | (last_cell_ & goes_on));
        const Word partly = cells + starts; // a start carries on to the end of its run
        const Word sum = partly + (carry_ & goes_on);
        second_starts_ |= sum & starts;
        carry_ = Word{partly < cells} | Word{sum < partly};
        last_cell_ = both >> 63;
        return starts;
    }
    [[nodiscard]] bool has_run_with_two() const { return second_starts_ != 0; }

private:
    Word last_cell_ = 0;
    Word carry_ = 0;
    Word second_starts_ = 0;
};

} // namespace

std::optional<std::int64_t> count_solid_regions(const Grid& cells) {
    const Word* const words = cells.words();
    const auto count = static_cast<std::uint32_t>(cells.word_count());
    const auto stride = static_cast<std::uint32_t>(cells.stride());
    std::int64_t regions = 0;
    Contacts above;
    Contacts below;
    std::array<std::uint32_t, 256> busy; // NOLINT(cppcoreguidelines-pro-type-member-init): filled before use
    for (std::uint32_t next = 0; next < count;) {
        std::size_t listed = 0;
        for (const std::uint32_t end = std::min<std::uint32_t>(next + busy.size(), count); next < end; ++next) {
            busy[listed] = next;
            listed += words[next] != 0 ? 1 : 0;
        }
        for (std::size_t entry = 0; entry < listed; ++entry) {
            const std::uint32_t at = busy[entry];
            const Word word = words[at];
            const Word goes_on = Word{at % stride != 0} & (words + at)[-1] >> 63;
            regions += count_bits(word & ~(word << 1 | goes_on));
            regions -= count_bits(above.add(word, at >= stride ? words[at - stride] : 0, goes_on));
            below.add(word, at + stride < count ? words[at + stride] : 0, goes_on);
        }
        if (above.has_run_with_two() && below.has_run_with_two()) return std::nullopt;
    }
    return regions;
}

} // namespace karst
