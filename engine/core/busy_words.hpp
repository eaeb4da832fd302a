#pragma once

#include "engine/core/grid.hpp"
#include "kernels/dispatch.hpp"

#include <algorithm>
#include <array>

namespace karst {

/// Some words of a grid in a row, of which only those that have cells matter.
class BusyStretch {
public:
    static constexpr std::size_t max_words = 256;
    /// Room for a stretch of a plane.
    using Words = std::array<Word, max_words>;

    /// At first all its words count as busy.
    // NOLINTNEXTLINE(cppcoreguidelines-pro-type-member-init): pick_busy() fills the list
    BusyStretch(std::size_t first, std::size_t count) : first_(first), count_(count) {}

    /// Returns whether any is.
    bool pick_busy(const Grid& cells) {
        const Word* const words = in(cells);
        Word any = 0;
        for (std::size_t i = 0; i < count_; ++i) any |= words[i];
        if (any == 0) return false;
        // Picking words out pays only while few are busy, so the list gives up early.
        std::size_t found = 0;
        for (std::size_t seen = 0; seen < count_;) {
            const std::size_t part = std::min<std::size_t>(count_ - seen, 32);
            std::uint32_t places = 0;
            for (std::size_t i = part; i-- > 0;) places = 2 * places + (words[seen + i] != 0 ? 1 : 0);
            for (; places != 0; places &= places - 1)
                busy_[found++] = static_cast<std::uint8_t>(seen + std::countr_zero(places));
            seen += part;
            if (found > 4 + seen / 10) return true;
        }
        picked_ = found;
        return true;
    }

    /// Where the stretch begins in a grid of the same size.
    [[nodiscard]] Word* in(Grid& grid) const { return grid.words() + first_; }
    [[nodiscard]] const Word* in(const Grid& grid) const { return grid.words() + first_; }

    /// Calls visit(place in the stretch) for at least the busy words.
    template <class Visit> void for_each(Visit visit) const {
        if (picked_ > 0)
            for (std::size_t i = 0, all = picked_; i < all; ++i) visit(std::size_t{busy_[i]});
        else
            for (std::size_t i = 0, all = count_; i < all; ++i) visit(i);
    }

    /// For at least the busy words. `out` may be `own`.
    void combine(kernels::Combine how, Word* out, const Word* own, const Word* other) const {
        if (picked_ == 0) return kernels::best_table().combine(how, out, own, other, count_);
        const Word flip = how == kernels::Combine::drop ? ~Word{0} : 0;
        if (how == kernels::Combine::add)
            for_each([=](std::size_t i) { out[i] = own[i] | other[i]; });
        else
            for_each([=](std::size_t i) { out[i] = own[i] & (other[i] ^ flip); });
    }

private:
    std::size_t first_;
    std::size_t count_;
    std::size_t picked_ = 0; ///< 0 stands for all
    std::array<std::uint8_t, max_words> busy_;
};

/// For work on many planes that matters only where `cells` has some. Calls use(stretch) for at least those stretches.
template <class Use> void for_each_busy_stretch(const Grid& cells, Use use) {
    const std::size_t end = cells.word_count();
    const bool is_small = end <= BusyStretch::max_words; // so that the work costs less than finding out where to do it
    for (std::size_t first = 0; first < end; first += BusyStretch::max_words)
        if (BusyStretch stretch(first, std::min(end - first, BusyStretch::max_words));
            is_small || stretch.pick_busy(cells))
            use(std::as_const(stretch));
}

} // namespace karst
