#pragma once
// What Wave Function Collapse learns from a sample.

#include "engine/core/buffer.hpp"
#include "engine/level/legend.hpp"
#include "kernels/wave.hpp"

#include <array>
#include <functional>
#include <vector>

namespace karst::wfc {

using kernels::Word;

inline constexpr int min_size = 2;
inline constexpr int max_size = 5;
inline constexpr int max_patterns = 64 * kernels::max_set_words;

/// A tile a cell, in reading order.
struct TileMap {
    int width = 0;
    int height = 0;
    std::vector<Tile> tiles{};

    [[nodiscard]] Tile at(Point cell) const { return tiles[index_of(cell)]; }
    [[nodiscard]] Tile& at(Point cell) { return tiles[index_of(cell)]; }
    [[nodiscard]] std::size_t index_of(Point cell) const { return static_cast<std::size_t>(cell.y) * width + cell.x; }
};

struct Sampling {
    int size = 3;
    int symmetry = 8; ///< 1 as drawn, 2 also mirrored left to right, 4 also top to bottom, 8 also turned
    bool wrap = true; ///< without it, the sample must hold a whole square
    /// What a tile becomes in a square that is turned; without it, all stay.
    std::function<Tile(Tile, Turn)> turn_tile{};
};

/// The different squares of a sample, numbered in the order of their tiles. It never changes, so threads may share it.
class Patterns {
public:
    /// Throws Error as soon as it has met more than max_patterns.
    Patterns(const TileMap& sample, const Sampling& sampling);

    [[nodiscard]] int size() const { return size_; }
    [[nodiscard]] int count() const { return static_cast<int>(squares_.size()); }
    [[nodiscard]] Tile tile(int pattern, Point offset) const { return squares_[pattern][place_of(offset)]; }
    /// Those of the sample, as drawn and turned; sorted.
    [[nodiscard]] const std::vector<Tile>& tiles() const { return tiles_; }
    /// How often a pattern occurs. All weights together are below 2^32.
    [[nodiscard]] std::uint32_t weight(int pattern) const { return weights_[pattern]; }
    [[nodiscard]] kernels::Neighbours neighbours() const { return {first_.data(), next_.data(), by_slice_.data()}; }
    /// Whether every pattern allows some pattern on each of its sides.
    [[nodiscard]] bool all_continue() const { return all_continue_; }

    /// A set has a bit a pattern, in this many words.
    [[nodiscard]] int set_words() const { return set_words_; }
    [[nodiscard]] const Word* all() const { return all_.data(); }
    /// The set of those that allow some pattern on this side.
    [[nodiscard]] const Word* continuing(int side) const {
        return &continuing_[static_cast<std::size_t>(side) * set_words_];
    }
    /// The set of those with this tile at this place.
    [[nodiscard]] const Word* with(Tile tile, Point offset) const { return &with_[set_of(tile, offset)]; }
    void intersect(Word* set, const Word* other) const {
        for (int i = 0; i < set_words_; ++i) set[i] &= other[i];
    }

    /// Rows are max_size apart, and what lies outside the square is floor.
    using Square = std::array<Tile, std::size_t{max_size} * max_size>;
    static std::size_t place_of(Point offset) { return static_cast<std::size_t>(offset.y) * max_size + offset.x; }

private:
    [[nodiscard]] std::size_t set_of(Tile tile, Point offset) const {
        return (static_cast<std::size_t>(tile) * Square().size() + place_of(offset)) * set_words_;
    }
    void chain_neighbours();
    void fill_sets();
    void fill_slice_table();

    int size_;
    int set_words_ = 0;
    bool all_continue_ = true;
    std::vector<Tile> tiles_;
    std::vector<Square> squares_;
    std::vector<std::uint32_t> weights_;
    std::vector<std::uint16_t> first_;
    std::vector<std::uint16_t> next_;
    std::vector<Word> all_;
    std::vector<Word> continuing_;
    std::vector<Word> with_;
    Buffer<Word> by_slice_;
};

} // namespace karst::wfc
