#include "engine/core/cell_deck.hpp"

#include "kernels/dispatch.hpp"

#include <algorithm>
#include <numeric>

namespace karst {

void CellDeck::clear() {
    for (const std::uint32_t place : moved_) ranks_[place] = place;
    moved_.clear();
    pieces_.clear();
    before_.clear();
    size_ = 0;
}

void CellDeck::extend_ranks() {
    const auto known = static_cast<std::uint32_t>(ranks_.size());
    if (known >= size_) return;
    ranks_.resize(size_);
    std::iota(ranks_.begin() + known, ranks_.end(), known);
}

void CellDeck::add_run(const Grid& cells, int y, int begin, int end) {
    firsts_.resize(pieces_.size());
    stride_ = 0;
    for (int x = begin; x < end; x = (x | 63) + 1) {
        const Word word = cells.row(y)[x >> 6] >> (x & 63) & ~Word{0} >> (64 - std::min(end - x, 64));
        pieces_.push_back(word);
        before_.push_back(size_);
        firsts_.push_back({x, y});
        size_ += static_cast<std::uint32_t>(count_bits(word));
    }
    extend_ranks();
}

void CellDeck::fill(const Grid& cells) {
    clear();
    const std::size_t count = cells.word_count();
    pieces_.assign(cells.words(), cells.words() + count);
    before_.resize(count);
    size_ = kernels::best_table().count_cells_before(cells.words(), count, before_.data());
    if (std::exchange(stride_, cells.stride()) != cells.stride()) firsts_.clear();
    while (firsts_.size() < count) firsts_.push_back(cells.cell_at(firsts_.size(), 0));
    extend_ranks();
}

Point CellDeck::at(std::size_t place) const {
    const std::uint32_t rank = ranks_[place];
    std::size_t piece = 0;
    std::size_t count = pieces_.size();
    const auto is_past = [&](std::size_t ahead) { return static_cast<std::size_t>(before_[piece + ahead] <= rank); };
    // A search without a branch. It keeps a quarter at a time while it can, as those loads wait for no other.
    for (std::size_t part = count / 4; part > 0; count -= 3 * part, part = count / 4)
        piece += part * (is_past(part) + is_past(2 * part) + is_past(3 * part));
    piece += is_past(count / 2) * (count / 2 + is_past(count - 1) * ((count - 1) / 2));
    return firsts_[piece] + Point{kernels::best_table().nth_bit(pieces_[piece], rank - before_[piece]), 0};
}

void CellDeck::swap_places(std::size_t a, std::size_t b) {
    std::swap(ranks_[a], ranks_[b]);
    moved_.push_back(static_cast<std::uint32_t>(a));
    moved_.push_back(static_cast<std::uint32_t>(b));
}

Point CellDeck::deal(std::size_t place) {
    const Point cell = at(place);
    ranks_[place] = ranks_[--size_];
    moved_.push_back(static_cast<std::uint32_t>(place));
    return cell;
}

} // namespace karst
