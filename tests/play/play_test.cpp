// Play on drawn levels: what is said of them, and that many like keys and gates stay within the budget.

#include "engine/core/text.hpp"
#include "engine/recipe/inspector.hpp"
#include "tests/support/recipes.hpp"

#include <gmock/gmock.h>

namespace karst::test {
namespace {

using ::testing::ElementsAre;
using ::testing::EndsWith;
using Rows = std::vector<std::string>;

/// A level, judged and explained.
struct Played {
    explicit Played(const Rows& rows, std::string_view keys = "")
        : rules(rules_of(keys)), level(level_from_rows(rows, rules.legend)) {
        Inspector inspector(rules, {}, MetricSet().set(index_of(Metric::items_unreachable)));
        verdict = inspector.judge(level);
        reasons = reasons_of(verdict, rules);
        explanation = inspector.explain(level, true);
    }

    [[nodiscard]] std::string fatal_play() const { return explanation.evidence.at(0).play.value().in_words(); }

    Recipe rules;
    Level level;
    Verdict verdict;
    std::string reasons;
    Explanation explanation;
};

std::string times(int count, std::string_view text) {
    std::string all;
    for (int i = 0; i < count; ++i) all += text;
    return all;
}

/// A hall with loose keys, a row of closets that each hold `loot`, and `way_out` at its end.
Rows hall(int keys, int closets, char loot, const std::string& way_out) {
    const std::size_t width = 2 * static_cast<std::size_t>(std::max(keys, closets)) + 2;
    const auto padded = [&](std::string row, char fill, const std::string& end = "") {
        row.resize(width, fill);
        row += end;
        row.resize(width + way_out.size(), '#');
        return row;
    };
    return {padded(times(keys, ".k"), '.'), padded("<", '.', way_out), padded(times(closets, "#D"), '#'),
            padded(times(closets, std::string{'#', loot}), '#')};
}

TEST(Play, ASoftLockComesWithAShortPlayThatEndsInTheFatalMove) {
    EXPECT_EQ(Played({"$D.k<D>"}).fatal_play(), "take key at 3,0; open gate at 1,0; stuck");
    EXPECT_EQ(Played({"k.<.", "##v#", ">D.."}).fatal_play(), "cross ledge at 2,1; stuck");
    EXPECT_EQ(Played({"$D.k<D>"}, "allow_soft_locks = true").reasons, "");
}

TEST(Play, AKeyInTheWayCannotBeLeftBehind) {
    EXPECT_EQ(Played({"<k]D>"}).reasons, "");
    EXPECT_EQ(Played({"<k]D>", "..###"}).reasons, "");
    EXPECT_EQ(Played({"<.]D>", "k.###"}).reasons, "soft_lock");
}

TEST(Play, ALevelThatCannotBeWonShowsWhatStopsThePlayer) {
    const Played played({"<.DkO", "O###>"}, "check.items_unreachable.max = 0");
    EXPECT_EQ(played.reasons, "exit_unreachable items_unreachable.max");
    EXPECT_THAT(played.explanation.evidence[0].cells, ElementsAre(Point{0, 0}, Point{4, 1}, Point{2, 0}, Point{0, 1}));
    EXPECT_THAT(played.explanation.evidence[1].cells, ElementsAre(Point{3, 0}, Point{4, 0}));
    EXPECT_FALSE(played.explanation.solution);
}

TEST(Play, AKeyUnderTheEntranceIsNoRefundForTheGateThere) {
    const Recipe recipe = recipe_of(
        concat("step = [{use = 'map', rows = ['$KD.>', '##..#', '##kD#'], put = [['entrance', 3, 2], ['key', 3, 2]]}]",
               test_legend));
    EXPECT_EQ(outcome_of(recipe).verdict.metrics[Metric::items_unreachable], 0);
}

TEST(Play, UndecidedNeverPasses) {
    for (const std::string_view keys : {"search_budget = 5", "search_budget = 5\nallow_soft_locks = true"})
        EXPECT_EQ(Played({"<kD.kD>"}, keys).reasons, "undecided");
}

TEST(Play, DozensOfLikeKeysAndGatesAreDecided) {
    EXPECT_EQ(Played({"<" + times(5000, ".kD") + ">"}).reasons, "");
    for (const std::string way_out : {"D>", "D.]>", "D.].]k.D>"}) {
        SCOPED_TRACE(way_out);
        EXPECT_EQ(Played(hall(61, 60, '$', way_out)).reasons, "");
        EXPECT_EQ(Played(hall(1, 60, 'k', way_out)).reasons, "");
        const Played one_short(hall(60, 60, '$', way_out));
        ASSERT_EQ(one_short.reasons, "soft_lock");
        EXPECT_THAT(one_short.fatal_play(), EndsWith(",2; stuck"));
    }
    EXPECT_EQ(Played(hall(40, 60, 'k', times(41, "D.") + ">")).reasons, "exit_unreachable");
    EXPECT_EQ(Played(hall(40, 40, '$', "]" + times(3, "D.") + ">")).reasons, "soft_lock");
    EXPECT_EQ(Played(hall(60, 60, '$', "D>")).verdict.metrics[Metric::items_unreachable], 0);
}

TEST(Play, GatesSideBySideAreOneChoice) {
    const auto walls = [](int keys) {
        return Rows{times(keys, "k") + "<" + times(40, "D.") + ">", times(keys + 1, ".") + times(40, "#.") + "#",
                    times(keys + 1, ".") + times(40, "D.") + "#"};
    };
    EXPECT_EQ(Played(walls(39)).reasons, "exit_unreachable");
    EXPECT_EQ(Played(walls(78)).reasons, "soft_lock");
    EXPECT_EQ(Played(walls(79)).reasons, "");
}

// The shortest win is a travelling salesman's round here, so the solution is one that the verdict's search finds.
TEST(Play, ASolutionIsGivenEvenIfTheShortestIsOutOfReach) {
    const Rows rows = hall(30, 0, '$', times(24, "D.") + ">");
    const Played played(rows, "search_budget = 200000\ncheck.solution_length.max = 999");
    EXPECT_EQ(played.reasons, "undecided");
    const Walkthrough& solution = played.explanation.solution.value();
    EXPECT_EQ(solution.cells.back(), played.level.exits[0]);
    int keys = 0;
    for (const Walkthrough::Event& event : solution.events) ASSERT_GE(keys += event.name == "key" ? 1 : -1, 0);
    for (std::size_t i = 1; i < solution.cells.size(); ++i)
        ASSERT_THAT(directions, ::testing::Contains(solution.cells[i] - solution.cells[i - 1]));
}

TEST(Stairs, AreTwoCellsAndCanBeRequired) {
    EXPECT_EQ(Played({"#.#"}).reasons, "no_room_for_stairs");
    EXPECT_TRUE(Played({"<.."}, "require_stairs = false").verdict.placed_stairs);
    EXPECT_FALSE(Played({"<.>"}).verdict.placed_stairs);
    EXPECT_EQ(Played({"<.."}, "require_stairs = true").reasons, "missing_exit");
    EXPECT_EQ(Played({"..."}, "require_stairs = true").reasons, "missing_entrance missing_exit");
    const Recipe walk =
        recipe_of("width = 7\nheight = 7\nstep = [{use = 'walk', steps = 8}, {use = 'stairs', place = 'walk'}]");
    Generator generator(walk);
    for (std::uint64_t seed = 1; seed <= 200; ++seed) {
        const Outcome& outcome = generator.generate(seed);
        ASSERT_EQ(reasons_of(outcome.verdict),
                  outcome.level.entrances == outcome.level.exits ? "no_room_for_stairs" : "");
    }
}

} // namespace
} // namespace karst::test
