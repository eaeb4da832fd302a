#pragma once
// Small recipes with the tiles of test_legend.

#include "engine/core/text.hpp"
#include "tests/support/recipes.hpp"
#include "tests/support/reference.hpp"

#include <gmock/gmock.h>

namespace karst::test {

inline constexpr std::array<std::string_view, 3> all_movements{"4-way", "8-way", "8-way-no-cutting"};

inline std::string tiled_text(std::string_view steps, std::string_view keys = "") {
    return concat(keys, test_legend, "step = [", steps, "]\n");
}

/// 44x26, which holds about ten small rooms.
inline Recipe small_recipe(std::string_view steps, std::string_view movement = "4-way", std::string_view keys = "") {
    return recipe_of(tiled_text(steps, concat("width = 44\nheight = 26\nmovement = '", movement, "'\n", keys)));
}

/// The rows that further steps make of a map, or else the reasons of its rejection.
inline std::string after_steps(std::string_view rows, std::string_view steps) {
    const Recipe recipe = recipe_of(tiled_text(concat(map_step(rows), ',', steps)));
    const Outcome outcome = Generator(recipe).generate(1);
    return outcome.verdict.accepted() ? rows_of(outcome.level) : reasons_of(outcome.verdict, recipe);
}

inline Grid cells_named(const Level& level, std::string_view name) {
    Grid cells;
    level.cells_of(level.legend().named(name).value(), cells);
    return cells;
}

inline std::vector<Point> set_cells(const Grid& grid) {
    std::vector<Point> cells;
    grid.for_each_cell([&](Point cell) { cells.push_back(cell); });
    return cells;
}

/// The level as each step leaves it, from the blank map on.
inline std::vector<Level> stages_of(const Recipe& recipe, std::uint64_t seed) {
    std::vector<Level> stages;
    const StageObserver observer = [&](std::size_t /*stage*/, const Level& level) { stages.push_back(level); };
    Generator(recipe).generate_attempt(seed, 0, &observer);
    stages.pop_back();
    return stages;
}

} // namespace karst::test
