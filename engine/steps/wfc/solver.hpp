#pragma once
// Wave Function Collapse, overlapping model (Maxim Gumin, 2016), in a fixed order and with local repair.

#include "engine/core/random.hpp"
#include "engine/steps/wfc/wave.hpp"

#include <span>

namespace karst::wfc {

/// Fills maps with one sample's patterns, which must outlive it. It belongs to one thread.
class Solver {
public:
    explicit Solver(const Patterns& patterns) : patterns_(patterns), wave_(patterns) {}

    /// Gives each cell a tile so that every square is a pattern and the cells of `kept` stay as they are. If that
    /// fails, it returns the cell at fault and leaves the map alone. The map must hold a square.
    std::optional<Point> fill(TileMap& map, const Grid& kept, Random& random, const Backend& backend);

private:
    struct Task {
        const TileMap& map;
        const Grid& kept;
        Random& random;
    };

    /// What the wave's saved state was made from.
    struct Start {
        std::vector<Tile> tiles;
        Grid kept;
    };

    struct Setbacks {
        int wrong_picks = 0;
        int repairs = 0;
    };

    [[nodiscard]] Point place_covering(Point cell) const;
    [[nodiscard]] const Word* patterns_keeping(Point cell, const TileMap& map) const;
    std::optional<Point> impose(std::span<const Point> cells, const TileMap& map);
    std::optional<Point> impose_kept(const Task& task);
    std::optional<Point> start(const Task& task, const Backend& backend);

    [[nodiscard]] bool is_decided(Point place) const;
    int pick(const Word* set, Random& random);
    Setbacks& setbacks_near(Point place);
    bool decide(Point place, Random& random);
    std::optional<Point> repair(Point place, const Task& task);
    bool reopen_around(Point place, const Task& task);
    void write_tiles(TileMap& map) const;

    const Patterns& patterns_;
    Wave wave_;
    std::optional<Start> saved_;
    std::vector<Point> reopened_;    ///< places to decide again, the last first
    std::vector<Setbacks> setbacks_; ///< so far, by block of places
    std::int64_t budget_ = 0;        ///< of places to reopen
    std::array<std::uint16_t, max_patterns> candidates_{};
    std::array<std::uint32_t, max_patterns> weight_up_to_{};
    std::array<Word, kernels::max_set_words> choice_{};
};

} // namespace karst::wfc
