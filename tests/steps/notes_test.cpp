#include "engine/steps/notes.hpp"
#include "tests/support/tiled_levels.hpp"

#include <random>

namespace karst::test {
namespace {

// Editing the floor alone leaves tiles in their planes that no longer count.
TEST(Notes, RestoreJustTheProtectedCells) {
    const Recipe rules = rules_of("");
    std::mt19937 random(1);
    Level level;
    level.set_legend(rules.legend);
    level.reset(130, 6);
    const std::vector<Point> cells = all_cells(level.floor());
    const auto scramble = [&] {
        for (const Point cell : cells) {
            if (random() % 2 == 0) level.set_tile(cell, static_cast<Tile>(random() % rules.legend->tiles.size()));
            if (random() % 4 == 0) level.edit_floor().set(cell, random() % 2 == 0);
        }
    };
    scramble();
    const Level drawn = level;
    const Grid kept = random_grid(level.width(), level.height(), 50, 1);
    Notes notes;
    kept.for_each_cell([&](Point cell) { notes.protect(level, kept.word_of(cell)); });
    for (int round = 0; round < 4; ++round) {
        scramble();
        const Level changed = level;
        notes.restore(level);
        for (const Point cell : cells) ASSERT_EQ(level.tile_at(cell), (kept.at(cell) ? drawn : changed).tile_at(cell));
    }
}

} // namespace
} // namespace karst::test
