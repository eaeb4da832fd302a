#include "engine/core/cell_deck.hpp"

#include <algorithm>
#include <numeric>

namespace karst {
namespace {

/// The place of set bit number n. Each round goes to the upper half if the lower one has too few.
int nth_bit(Word word, std::uint32_t n) {
    const Word in_2 = word - ((word >> 1) & 0x5555555555555555);
    const Word in_4 = (in_2 & 0x3333333333333333) + ((in_2 >> 2) & 0x3333333333333333);
    const Word in_8 = (in_4 + (in_4 >> 4)) & 0x0f0f0f0f0f0f0f0f;
    const Word in_16 = (in_8 + (in_8 >> 8)) & 0x00ff00ff00ff00ff;
    std::uint32_t place = 0;
    const auto halve = [&](Word counts, std::uint32_t half) {
        const auto lower = static_cast<std::uint32_t>(counts >> place) & (2 * half - 1);
        const std::uint32_t goes_up = 0U - static_cast<std::uint32_t>(n >= lower);
        n -= lower & goes_up;
        place += half & goes_up;
    };
    halve(in_16 + (in_16 >> 16), 32);
    halve(in_16, 16);
    halve(in_8, 8);
    halve(in_4, 4);
    halve(in_2, 2);
    halve(word, 1);
    return static_cast<int>(place);
}

} // namespace

void CellDeck::clear() {
    for (const std::uint32_t place : moved_) ranks_[place] = place;
    moved_.clear();
    pieces_.clear();
    size_ = 0;
}

void CellDeck::extend_ranks() {
    const auto known = static_cast<std::uint32_t>(ranks_.size());
    if (known >= size_) return;
    ranks_.resize(size_);
    std::iota(ranks_.begin() + known, ranks_.end(), known);
}

void CellDeck::add_run(const Grid& cells, int y, int begin, int end) {
    for (int x = begin; x < end; x = (x | 63) + 1) {
        const Word word = cells.row(y)[x >> 6] >> (x & 63) & ~Word{0} >> (64 - std::min(end - x, 64));
        pieces_.push_back({word, {x, y}, size_});
        size_ += static_cast<std::uint32_t>(count_bits(word));
    }
    extend_ranks();
}

void CellDeck::fill(const Grid& cells) {
    clear();
    pieces_.resize(cells.word_count());
    const Word* word = cells.words();
    const int width = cells.width();
    Point first;
    std::uint32_t count = 0;
    for (Piece& piece : pieces_) {
        piece = {*word++, first, count};
        count += static_cast<std::uint32_t>(count_bits(piece.cells));
        first = first.x + 64 < width ? Point{first.x + 64, first.y} : Point{0, first.y + 1};
    }
    size_ = count;
    extend_ranks();
}

Point CellDeck::at(std::size_t place) const {
    const std::uint32_t rank = ranks_[place];
    const Piece* piece = pieces_.data();
    for (std::size_t count = pieces_.size(); count > 1; count -= count / 2) // a binary search without a branch
        piece += piece[count / 2].before <= rank ? count / 2 : 0;
    return {piece->first.x + nth_bit(piece->cells, rank - piece->before), piece->first.y};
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
