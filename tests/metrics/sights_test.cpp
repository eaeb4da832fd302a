#include "engine/core/text.hpp"
#include "tests/support/recipes.hpp"

#include <algorithm>
#include <gtest/gtest.h>
#include <random>

namespace karst::test {
namespace {

using Drawing = std::vector<std::string>;

/// The line between two centres crosses the inside of a cell in their box if it has corners of the cell on both sides.
bool has_clear_line(const Drawing& rows, Point a, Point b) {
    for (int y = std::min(a.y, b.y); y <= std::max(a.y, b.y); ++y)
        for (int x = std::min(a.x, b.x); x <= std::max(a.x, b.x); ++x) {
            if (rows[y][x] != '#' || Point{x, y} == a || Point{x, y} == b) continue;
            const Point way = b - a;
            if (2 * std::abs(way.x * (y - a.y) - way.y * (x - a.x)) < std::abs(way.x) + std::abs(way.y)) return false;
        }
    return true;
}

std::int64_t count_seeing(const Drawing& rows, char from, char to, int range) {
    const auto cells_with = [&](char symbol) {
        std::vector<Point> cells;
        for (int y = 0; y < std::ssize(rows); ++y)
            for (int x = 0; x < std::ssize(rows[y]); ++x)
                if (rows[y][x] == symbol) cells.push_back({x, y});
        return cells;
    };
    std::int64_t count = 0;
    const std::vector<Point> targets = cells_with(to);
    for (const Point eye : cells_with(from))
        count += std::any_of(targets.begin(), targets.end(), [&](Point target) {
            const Point way = target - eye;
            return target != eye && way.x * way.x + way.y * way.y <= range * range && has_clear_line(rows, eye, target);
        });
    return count;
}

TEST(Sights, AgreeWithALineToEveryCell) {
    std::mt19937 random(1);
    const std::vector<std::pair<char, std::string>> kinds{{'a', "ant"}, {'b', "bee"}, {'#', "wall"}, {'~', "water"}};
    for (int round = 0; round < 400; ++round) {
        Drawing rows(2 + random() % 20, std::string(2 + random() % 24, '.'));
        std::string text;
        const unsigned walls = 3 + random() % 40;
        for (std::string& row : rows) {
            for (char& cell : row)
                cell = random() % 100 < walls ? '#' : random() % 100 < 4 ? "ab~~"[random() % 4] : '.';
            text += (text.empty() ? "" : "/") + row;
        }
        const auto& from = kinds[random() % kinds.size()];
        const auto& to = kinds[random() % kinds.size()];
        const int range = round % 2 == 0 ? 100 : 1 + static_cast<int>(random() % 12);
        const Recipe recipe =
            recipe_of(concat("item.ant.symbol = 'a'\nitem.bee.symbol = 'b'\ntile.water = { symbol = '~', walk = false, "
                             "see_through = true }\n",
                             "sight.s = { from = '", from.second, "', to = '", to.second,
                             range < 100 ? concat("', range = ", range) : "'", " }\nstep = [", map_step(text), "]"));
        ASSERT_EQ(Generator(recipe).generate(1).verdict.metrics[recipe.metric_named("s")],
                  count_seeing(rows, from.first, to.first, range))
            << text << ' ' << from.second << ' ' << to.second << ' ' << range;
    }
}

TEST(Sights, LeaveAClearTileAWallToPlay) {
    const Recipe recipe = recipe_of(
        concat("tile.water = { symbol = '~', walk = false, see_through = true }\nstep = [", map_step("<~>"), "]"));
    EXPECT_EQ(reasons_of(outcome_of(recipe).verdict), "exit_unreachable");
    EXPECT_FALSE(recipe.parts_may_lie_apart());
}

} // namespace
} // namespace karst::test
