#include "tests/support/tiled_levels.hpp"

#include <algorithm>

namespace karst::test {
namespace {

/// The maze of corridors a cell wide, dug on the map itself. Squares lie at odd columns and rows.
class ReferenceMaze {
public:
    ReferenceMaze(const Grid& before, CounterStream stream, Chance braid)
        : before_(before), floor_(before), stream_(stream) {
        for (const Point cell : all_cells(before))
            if (is_square(cell) && !floor_.at(cell)) grow_tree(cell);
        if (braid.units > 0) open_dead_ends(braid);
    }

    [[nodiscard]] const Grid& floor() const { return floor_; }

private:
    using Test = std::function<bool(Point beyond, Point wall)>;

    [[nodiscard]] bool is_square(Point cell) const {
        if (cell.x % 2 != 1 || cell.y % 2 != 1 || !before_.bounds().grown(-1).contains(cell)) return false;
        for (int i = 0; i < 9; ++i)
            if (before_.at(cell + Point{i % 3 - 1, i / 3 - 1})) return false;
        return true;
    }

    [[nodiscard]] std::vector<Point> ways(Point square, const Test& test) const {
        std::vector<Point> found;
        for (const Point way : directions)
            if (is_square(square + way + way) && test(square + way + way, square + way)) found.push_back(way);
        return found;
    }

    [[nodiscard]] bool is_dead_end(Point square) const {
        return ways(square, [&](Point, Point wall) { return floor_.at(wall); }).size() == 1;
    }

    Point dig_one_of(const std::vector<Point>& choices, Point square) {
        const Point way = choices[choices.size() > 1 ? std::uint64_t{stream_.bits()} * choices.size() >> 32 : 0];
        for (const Point cell : {square, square + way, square + way + way}) floor_.set(cell);
        return square + way + way;
    }

    void grow_tree(Point root) {
        for (std::vector<Point> path{root}; !path.empty();) {
            const auto fresh = ways(path.back(), [&](Point beyond, Point) { return !floor_.at(beyond); });
            fresh.empty() ? path.pop_back() : path.push_back(dig_one_of(fresh, path.back()));
        }
    }

    void open_dead_ends(Chance share) {
        Grid chosen(floor_.width(), floor_.height());
        for (const Point cell : all_cells(floor_))
            if (is_square(cell) && is_dead_end(cell)) chosen.set(cell, stream_.bits() < share.units);
        const std::array<Test, 3> by_preference{
            [&](Point beyond, Point wall) { return !floor_.at(wall) && is_dead_end(beyond) && chosen.at(beyond); },
            [&](Point beyond, Point wall) { return !floor_.at(wall) && !is_dead_end(beyond); },
            [&](Point, Point wall) { return !floor_.at(wall); }};
        for (const Point square : set_cells(chosen))
            for (const Test& test : by_preference)
                if (const auto choices = ways(square, test); is_dead_end(square) && !choices.empty())
                    dig_one_of(choices, square);
    }

    const Grid& before_;
    Grid floor_;
    CounterStream stream_;
};

TEST(Maze, EqualsTheReference) {
    std::uint64_t seed = 0;
    for (const Point size : {Point{44, 26}, Point{65, 21}, Point{129, 10}})
        for (const double braid : {0.0, 0.5, 1.0}) {
            const Recipe recipe = recipe_of(concat(
                "width = ", size.x, "\nheight = ", size.y,
                "\nstep = [{use = 'noise', walls = 0.98}, {use = 'maze', braid = ", std::to_string(braid), "}]"));
            const std::vector<Level> stages = stages_of(recipe, ++seed);
            const ReferenceMaze expected(stages[1].floor(), CounterStream(seed, 0, 1), Chance::of(braid));
            EXPECT_EQ(drawn(stages[2].floor()), drawn(expected.floor())) << seed;
        }
}

} // namespace
} // namespace karst::test
