#include "engine/steps/wfc/patterns.hpp"

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"

#include <algorithm>
#include <bit>
#include <map>
#include <set>
#include <utility>

namespace karst::wfc {
namespace {

using Square = Patterns::Square;
using Census = std::map<Square, std::uint64_t>;

template <class TileAt> Square square_of(int width, int height, TileAt tile_at) {
    Square square{};
    for (int y = 0; y < height; ++y)
        for (int x = 0; x < width; ++x) square[Patterns::place_of({x, y})] = tile_at(Point{x, y});
    return square;
}

void count_in(Census& census, const Square& square, std::uint64_t times, const Sampling& sampling) {
    census[square] += times;
    if (census.size() > max_patterns)
        throw Error(concat("the sample has more than ", max_patterns, " different squares of ", sampling.size, 'x',
                           sampling.size, "; for fewer, ", sampling.size > min_size ? "lower size, " : "",
                           sampling.symmetry > 1 ? "lower symmetry, " : "", "crop the sample or use fewer tiles"));
}

Census squares_as_drawn(const TileMap& sample, const Sampling& sampling) {
    const int spare = sampling.wrap ? 0 : sampling.size - 1;
    Census census;
    for (int y = 0; y < sample.height - spare; ++y) {
        for (int x = 0; x < sample.width - spare; ++x) {
            const auto tile_at = [&](Point offset) {
                return sample.at({(x + offset.x) % sample.width, (y + offset.y) % sample.height});
            };
            count_in(census, square_of(sampling.size, sampling.size, tile_at), 1, sampling);
        }
    }
    return census;
}

/// Bit 0 of `image` mirrors left to right, bit 1 top to bottom, and bit 2 along the diagonal.
Square image_of(const Square& square, const Sampling& sampling, int image) {
    const int size = sampling.size;
    Turn turn{{(image & 1) != 0 ? -1 : 1, 0}, {0, (image & 2) != 0 ? -1 : 1}};
    if ((image & 4) != 0) std::swap(turn.right, turn.down);
    return square_of(size, size, [&](Point cell) {
        const int x = (image & 1) != 0 ? size - 1 - cell.x : cell.x;
        const int y = (image & 2) != 0 ? size - 1 - cell.y : cell.y;
        const Tile tile = square[Patterns::place_of((image & 4) != 0 ? Point{y, x} : Point{x, y})];
        return sampling.turn_tile ? sampling.turn_tile(tile, turn) : tile;
    });
}

/// The part of a square that its neighbour on this side covers too.
Square overlap_of(const Square& square, int size, int side) {
    const bool is_sideways = side < 2;
    const Point corner = is_sideways ? Point{side & 1, 0} : Point{0, side & 1};
    return square_of(is_sideways ? size - 1 : size, is_sideways ? size : size - 1,
                     [&](Point offset) { return square[Patterns::place_of(corner + offset)]; });
}

int set_words_for(int patterns) {
    const unsigned words = (patterns + 63) / 64;
    constexpr unsigned vector = kernels::margin_words;
    return static_cast<int>(words < vector ? std::bit_ceil(words) : (words + vector - 1) / vector * vector);
}

void add_to(Word* set, int pattern) { set[pattern / 64] |= Word{1} << (pattern % 64); }

} // namespace

Patterns::Patterns(const TileMap& sample, const Sampling& sampling) : size_(sampling.size) {
    Census census;
    for (const auto& [square, times] : squares_as_drawn(sample, sampling))
        for (int image = 0; image < sampling.symmetry; ++image)
            count_in(census, image_of(square, sampling, image), times, sampling);
    const std::uint64_t divisor = (std::uint64_t{sample.tiles.size()} * sampling.symmetry >> 31) + 1;
    for (const auto& [square, times] : census) {
        squares_.push_back(square);
        weights_.push_back(static_cast<std::uint32_t>((times + divisor - 1) / divisor));
    }
    std::set<Tile> tiles(sample.tiles.begin(), sample.tiles.end());
    for (const Square& square : squares_)
        for (int i = 0; i < size_ * size_; ++i) tiles.insert(square[place_of({i % size_, i / size_})]);
    tiles_.assign(tiles.begin(), tiles.end());
    set_words_ = set_words_for(count());
    chain_neighbours();
    fill_sets();
    if (set_words_ <= kernels::max_tabled_set_words) fill_slice_table();
}

void Patterns::chain_neighbours() {
    first_.resize(squares_.size() * kernels::wave_sides);
    next_.resize(first_.size());
    for (int side = 0; side < kernels::wave_sides; ++side) {
        std::map<Square, std::uint16_t> chains; // by overlap
        const auto chain_of = [&](int pattern, int its_side) -> std::uint16_t& {
            return chains.try_emplace(overlap_of(squares_[pattern], size_, its_side), kernels::no_pattern)
                .first->second;
        };
        for (int pattern = 0; pattern < count(); ++pattern)
            next_[pattern * kernels::wave_sides + side] =
                std::exchange(chain_of(pattern, side ^ 1), static_cast<std::uint16_t>(pattern));
        for (int pattern = 0; pattern < count(); ++pattern) {
            const std::uint16_t first = chain_of(pattern, side);
            first_[pattern * kernels::wave_sides + side] = first;
            all_continue_ = all_continue_ && first != kernels::no_pattern;
        }
    }
}

void Patterns::fill_sets() {
    all_.resize(set_words_);
    continuing_.resize(all_.size() * kernels::wave_sides);
    with_.resize(all_.size() * (built_in_tiles + max_own_tiles) * Square().size());
    for (int pattern = 0; pattern < count(); ++pattern) {
        add_to(all_.data(), pattern);
        for (int side = 0; side < kernels::wave_sides; ++side)
            if (first_[pattern * kernels::wave_sides + side] != kernels::no_pattern)
                add_to(&continuing_[all_.size() * side], pattern);
        for (int y = 0; y < size_; ++y)
            for (int x = 0; x < size_; ++x) add_to(&with_[set_of(tile(pattern, {x, y}), {x, y})], pattern);
    }
}

// The rows of the values from 2^bit on are those of the values below it, with one pattern's neighbours added.
void Patterns::fill_slice_table() {
    const kernels::Slicing slicing = kernels::slicing_for(set_words_);
    const std::size_t row_words = all_.size() * kernels::wave_sides;
    const std::size_t slice_words = row_words * slicing.rows;
    const std::size_t slices = (64 * all_.size() + slicing.bits - 1) / slicing.bits;
    Word* table = by_slice_.reserve(slices * slice_words + kernels::margin_words);
    for (std::size_t slice = 0; slice < slices; ++slice) std::fill_n(table + slice * slice_words, row_words, 0);
    for (int pattern = 0; pattern < count(); ++pattern) {
        Word* lower = table + slice_words * (pattern / slicing.bits);
        const std::size_t lower_words = row_words << (pattern % slicing.bits);
        Word* own = lower + lower_words;
        std::fill_n(own, row_words, 0);
        for (int side = 0; side < kernels::wave_sides; ++side)
            for (int other = first_[pattern * kernels::wave_sides + side]; other != kernels::no_pattern;
                 other = next_[other * kernels::wave_sides + side])
                add_to(own + all_.size() * side, other);
        for (std::size_t row = row_words; row < lower_words; row += row_words)
            for (std::size_t i = 0; i < row_words; ++i) own[row + i] = lower[row + i] | own[i];
    }
}

} // namespace karst::wfc
