// Routes against their definition, a place and a step at a time.

#include "engine/recipe/inspector.hpp"
#include "tests/support/tiled_levels.hpp"

#include <deque>
#include <map>
#include <random>

namespace karst::test {
namespace {

/// An actor on rows of test_legend's symbols.
struct ReferenceActor {
    const std::vector<std::string>& rows;
    int size;
    Movement movement;

    /// The symbols under its square, with # beyond the edge.
    [[nodiscard]] std::string covered(Point place) const {
        std::string symbols;
        for (const Point offset : all_cells(Grid(size, size))) {
            const Point cell = place + offset;
            const bool is_inside =
                Rect{0, 0, static_cast<int>(rows[0].size()), static_cast<int>(rows.size())}.contains(cell);
            symbols += is_inside ? rows[cell.y][cell.x] : '#';
        }
        return symbols;
    }
    [[nodiscard]] bool covers(Point place, std::string_view symbols) const {
        return covered(place).find_first_of(symbols) != std::string::npos;
    }
    [[nodiscard]] bool may_step(Point from, Point step) const {
        std::string bad = "#O^v[]";
        if (step.x == 0 || step.y == 0)
            std::erase(bad, step.y < 0 ? '^' : step.y > 0 ? 'v' : step.x < 0 ? '[' : ']');
        else if (movement == Movement::four_way)
            return false;
        if (covers(from, bad) || covers(from + step, bad)) return false;
        return step.x == 0 || step.y == 0 || movement == Movement::eight_way ||
               (!covers(from + Point{step.x, 0}, bad) && !covers(from + Point{0, step.y}, bad));
    }
    /// From the coin to the exit.
    [[nodiscard]] std::optional<int> fewest_steps() const {
        std::map<std::pair<int, int>, int> steps;
        std::deque<Point> queue;
        const auto meet = [&](Point place, int count) {
            if (steps.emplace(std::pair(place.x, place.y), count).second) queue.push_back(place);
        };
        for (const Point place : all_cells(Grid(static_cast<int>(rows[0].size()), static_cast<int>(rows.size()))))
            if (covers(place, "$") && !covers(place, "#O")) meet(place, 0);
        for (; !queue.empty(); queue.pop_front()) {
            const Point place = queue.front();
            const int count = steps.at({place.x, place.y});
            if (covers(place, ">")) return count;
            for (const auto* some : {&directions, &diagonals})
                for (const Point step : *some)
                    if (may_step(place, step)) meet(place + step, count + 1);
        }
        return std::nullopt;
    }
};

std::vector<std::string> random_route_rows(unsigned seed) {
    constexpr std::array<std::string_view, 4> obstacles{"#", "#OD", "^v[]", "#OD^v[]]]"};
    std::mt19937 random(seed);
    std::vector<std::string> rows(3 + random() % 5, std::string(seed % 10 == 0 ? 67 : 4 + random() % 7, '.'));
    const std::string_view symbols = obstacles[seed % obstacles.size()];
    const auto share = 2 + random() % 25;
    for (std::string& row : rows)
        for (char& symbol : row)
            if (random() % 100 < share) symbol = symbols[random() % symbols.size()];
    rows[0][0] = '<';
    rows[random() % rows.size()][1] = '>';
    rows[random() % rows.size()][rows[0].size() - 2] = '$';
    return rows;
}

TEST(Routes, EqualTheirDefinition) {
    std::map<bool, int> seen;
    for (const std::string_view movement : all_movements)
        for (const int size : {1, 2, 3}) {
            const Recipe rules = rules_of(
                concat("movement = '", movement, "'\nroute.way = { from = 'coin', to = 'exit', size = ", size, " }"));
            Inspector inspector(rules, {}, {});
            for (unsigned seed = 0; seed < 60; ++seed) {
                const std::vector<std::string> rows = random_route_rows(seed);
                Level level = level_from_rows(rows, rules.legend);
                SCOPED_TRACE(concat(movement, " size ", size, ": ", rows_of(level)));
                const std::optional<int> expected = ReferenceActor{rows, size, rules.movement}.fewest_steps();
                const Verdict& verdict = inspector.judge(level);
                ASSERT_EQ(verdict.metrics[rules.metric_named("way")], expected);
                ASSERT_EQ(verdict.has({rules.metric_named("way"), Reason::Side::unreachable}), !expected);
                seen[expected.has_value()] += size > 1 ? 1 : 0;
            }
        }
    EXPECT_GT(seen[true], 40);
    EXPECT_GT(seen[false], 40);
}

TEST(Routes, PassOnlyTheBlockingItemsOfTheirOwnEnds) {
    const auto steps = [](std::string_view route, const std::string& row) {
        const Recipe rules = rules_of(concat("route.way = { ", route, " }"));
        Level level = level_from_rows({row}, rules.legend);
        return Inspector(rules, {}, {}).judge(level).metrics[rules.metric_named("way")];
    };
    EXPECT_EQ(steps("from = 'coin', to = 'entrance'", "><.O.$"), std::nullopt);
    EXPECT_EQ(steps("from = 'boulder', to = 'entrance'", "><.O.O"), 2);
    EXPECT_EQ(steps("from = 'entrance', to = 'boulder'", "><D.O"), 3);
}

TEST(Routes, NeedEveryStartToArriveButNoStart) {
    const Recipe rules = rules_of("route.way = { from = 'coin', to = 'door' }\ncheck.count_door.min = 1");
    const auto reasons = [&](const std::string& row) {
        Level level = level_from_rows({row}, rules.legend);
        return reasons_of(Inspector(rules, {}, {}).judge(level), rules);
    };
    EXPECT_EQ(reasons("<>$+#+.$"), "");
    EXPECT_EQ(reasons("<>$+#..$"), "way.unreachable");
    EXPECT_EQ(reasons("<>"), "count_door.min");
}

} // namespace
} // namespace karst::test
