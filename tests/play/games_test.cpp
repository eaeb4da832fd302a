// Levers, pads, crates, goals and runs: their words, their refusals, and the sizes that must be decided.

#include "tests/support/reference_play.hpp"
#include "tests/support/tiled_levels.hpp"

namespace karst::test {
namespace {

using testing::HasSubstr;

std::string game_recipe(std::string_view steps, std::string_view keys = "") {
    return concat(keys, test_legend, mechanics_legend, "step = [", steps, "]\n");
}

/// The reason, and the play or what is missing; or else the solution.
std::string told(std::string_view rows, std::string_view keys = "") {
    const Recipe recipe = recipe_of(game_recipe(map_step(rows), keys));
    Generator generator(recipe);
    const std::string reasons = reasons_of(generator.generate(1).verdict);
    const Explanation explanation = generator.explain(true);
    if (reasons.empty()) return explanation.solution->in_words();
    const Explanation::Evidence& evidence = explanation.evidence[0];
    return concat(reasons, ": ", evidence.play ? evidence.play->in_words() : evidence.why);
}

TEST(Games, TellTheirSolutions) {
    EXPECT_EQ(told("l<R>"), "pull lever at 0,0; pass bars at 2,0; leave at 3,0");
    EXPECT_EQ(told("<P#P>"), "enter pad at 1,0 to 3,0; leave at 4,0");
    EXPECT_EQ(told("<C.U>"), "push crate at 1,0 to 3,0; fill pit at 3,0; leave at 4,0");
    EXPECT_EQ(told("<XX>", "player.has.bomb = 2"), "open crack at 1,0; open crack at 2,0; leave at 3,0");
    EXPECT_EQ(told("<Ct", "win = { cover = 'target', exit = false }"), "push crate at 1,0 to 2,0; won");
    EXPECT_EQ(told("$<>", "win.collect = 'coin'"), "take coin at 0,0; leave at 2,0");
}

TEST(Games, TellTheMoveThatLoses) {
    EXPECT_EQ(told("l<]R>"), "soft_lock: cross right at 2,0; stuck");
    EXPECT_EQ(told("l<]N>"), "soft_lock: pull lever at 0,0; cross right at 2,0; stuck");
    EXPECT_EQ(told("><T#."), "soft_lock: enter trap at 2,0 to 4,0; stuck");
    EXPECT_EQ(told("<C.>/...#"), "soft_lock: push crate at 1,0 to 2,0; stuck");
}

TEST(Games, SayWhatIsMissing) {
    EXPECT_EQ(told("<D>"), "exit_unreachable: no key exists, for gate at 1,0");
    EXPECT_EQ(told("E<Dk>"), "exit_unreachable: no key is in reach, for gate at 2,0");
    EXPECT_EQ(told("<bXX>"), "exit_unreachable: no bomb is left for crack at 3,0");
    EXPECT_EQ(told("<Rl>"), "exit_unreachable: no lever is in reach, for bars at 1,0");
    EXPECT_EQ(told("<[>"), "exit_unreachable: left at 1,0 leads the wrong way");
    EXPECT_EQ(told("<O>"), "exit_unreachable: boulder at 1,0 is in the way");
    EXPECT_EQ(told("<U>"), "exit_unreachable: no crate can be pushed into pit at 1,0");
    EXPECT_EQ(told("<#>"), "exit_unreachable: walls shut it off");
    EXPECT_EQ(told("$D<k>D$", "win.collect = 'coin'"),
              "unwinnable: no one play collects all coin and then gets to the exit");
    EXPECT_THAT(told("$#<>", "win.collect = 'coin'"), HasSubstr("unwinnable: coin at 0,0 is out of reach"));
    EXPECT_THAT(told("<Ctt>", "win.cover = 'target'"), HasSubstr("unwinnable: "));
}

TEST(Games, RefuseAWrongLegendWithItsLine) {
    const std::vector<std::pair<std::string_view, std::string_view>> cases{
        {"tile.a.open_if = 'red'", "tile.a.open_if: no tile flips or holds"},
        {"tile.a.flips = 'not red'", "tile.a.flips: expected the name of a switch"},
        {"tile.a.leads_to = 'home'", "tile.a.leads_to: there is no tile, stair or item"},
        {"tile.a.leads_to = 'wall'", "tile.a.leads_to: nobody can arrive on wall"},
        {"tile.a.filled_by = 'b'", "tile.a.filled_by: there is no item"},
        {"tile.a = { filled_by = 'b', walk = true }", "tile.a.walk: a tile with filled_by"},
        {"tile.a = { needs = 'b', spends = 'twice' }", "tile.a.spends: expected true, false"},
        {"item.a = { pushes = true, blocks = false }", "item.a.blocks: an item that is pushed"},
        {"player.has.bomb = 1", "player.has: there is no item"},
        {"player.starts_on = 'wall'", "player.starts_on: wall must be walkable"},
        {"player.travels = 'up'", "player.travels: expected no, down or both"},
        {"win.collect = 'gold'", "win.collect: there is no item"},
        {"win.cover = 'floor'", "win.cover: no item has pushes"}};
    for (const auto& [line, message] : cases)
        EXPECT_THAT(refusal_of(concat("\n", line, "\nstep = [{use = 'invert'}]")),
                    HasSubstr(concat("test.toml:2: ", message)));
}

TEST(Games, KeepTheirTermsWhenResolved) {
    const Recipe recipe =
        recipe_of(game_recipe(map_step("<$C.>"), "player = { has = { bomb = 2 }, starts_on = 'door', travels = 'down' "
                                                 "}\nwin = { collect = 'coin', cover = 'target', at_once = true }"));
    const Recipe again = read_recipe(parse_toml(to_toml(recipe.resolved), "again"));
    EXPECT_EQ(to_toml(again.resolved), to_toml(recipe.resolved));
    EXPECT_EQ(*again.legend, *recipe.legend);
    EXPECT_TRUE(again.terms.at_once && again.terms.joins_floors() && again.terms.has.size() == 1);
}

/// How many seeds end with each list of reasons, over all their floors.
std::map<std::string, int> verdicts_of(const Recipe& recipe, std::uint64_t seeds) {
    Generator generator(recipe);
    std::map<std::string, int> counts;
    for (std::uint64_t seed = 1; seed <= seeds; ++seed) {
        std::string reasons;
        for (int floor = 1; floor <= recipe.floors; ++floor)
            reasons += reasons_of(generator.on_floor(floor).generate(seed).verdict, recipe);
        ++counts[reasons];
    }
    return counts;
}

TEST(Decided, AHundredCoinsAmongLedges) {
    auto counts =
        verdicts_of(recipe_of(game_recipe("{use = 'bsp', loops = 0.6}, {use = 'doors', tile = 'ledge', chance = 0.1},"
                                          "{use = 'stairs'}, {use = 'items', name = 'coin', count = 100}",
                                          "win.collect = 'coin'")),
                    30);
    EXPECT_EQ(counts["undecided"], 0);
    EXPECT_GT(counts[""], 0);
    EXPECT_GT(counts["soft_lock"] + counts["unwinnable"], 0);
}

TEST(Decided, ADozenLeversAboveALedge) {
    std::string tables;
    std::string row = "<";
    for (char lever = 'a'; lever < 'm'; ++lever) {
        tables += concat("tile.", lever, " = { symbol = '", lever, "', flips = '", lever, "' }\ntile.bars_", lever,
                         " = { symbol = '", static_cast<char>(lever - 32), "', open_if = '", lever, "' }\n");
        row = concat(lever, '.', row, '.', static_cast<char>(lever - 32));
    }
    tables += "tile.ledge = { symbol = ']', way = 'right' }\n";
    const auto reasons = [&](const std::string& map) {
        return reasons_of(outcome_of(recipe_of(concat(tables, "step = [", map_step(map), "]"))).verdict);
    };
    EXPECT_EQ(reasons(row + "]>"), "");
    EXPECT_EQ(reasons(row.insert(row.find('<') + 1, "]") + ">"), "soft_lock");
}

TEST(Decided, ATrapThatLeadsAnywhereOnALargeMap) {
    const auto reasons = [](std::string_view pruning) {
        return verdicts_of(recipe_of(game_recipe(concat("{use = 'noise'}, {use = 'automaton'},", pruning,
                                                        "{use = 'stairs'}, {use = 'stamp', rows = ['...', '.T.', "
                                                        "'...'], count = 50, on = 'floor', protect = true}"),
                                                 "width = 500\nheight = 500")),
                           1)
            .begin()
            ->first;
    };
    EXPECT_EQ(reasons("{use = 'keep_largest'},"), "");
    EXPECT_EQ(reasons(""), "soft_lock");
}

TEST(Decided, ARunOf26Floors) {
    for (const char* travels : {"player.travels=down", "player.travels=both"}) {
        EXPECT_EQ(verdicts_of(recipe_of("dungeon", {"floors=26", travels}), 2)[""], 2) << travels;
        const Recipe levers = recipe_of(game_recipe("{use = 'rogue'}, {use = 'stairs'}, {use = 'lock', tile = 'bars'}",
                                                    "floors = 26\nattempts = 99"),
                                        {travels});
        EXPECT_EQ(verdicts_of(levers, 2)["undecided"], 0) << travels;
    }
}

TEST(Decided, NineInTenDungeonsWithThreeBoulders) {
    auto counts =
        verdicts_of(recipe_of(game_recipe(
                        "{use = 'bsp'}, {use = 'stairs'}, {use = 'lock'}, {use = 'items', name = 'crate', count = 3}")),
                    20);
    EXPECT_LE(counts["undecided"], 2);
    EXPECT_GT(counts["soft_lock"], 10);
}

TEST(Games, KnowThatACrateOnAPadShutsIt) {
    const Recipe recipe =
        recipe_of(game_recipe("{use = 'map', rows = ['><P#', '####', 'PP#P'], put = [['crate', 1, 2]]}"));
    EXPECT_EQ(reasons_of(outcome_of(recipe).verdict), "soft_lock");
}

TEST(Runs, AreProvedOnTheirLastFloorHoweverThatIsMade) {
    const Recipe recipe =
        recipe_of(game_recipe("{use = 'map', rows = ['k<>..']}, {use = 'map', floors = 'last', rows = ['>D<..']}",
                              "floors = 2\nplayer.travels = 'down'"));
    Generator generator(recipe);
    EXPECT_EQ(reasons_of(generator.on_floor(2).generate(1).verdict), "soft_lock");
    EXPECT_EQ(generator.explain(false).evidence[0].play->in_words(), "floor 2: arrive on entrance at 2,0; stuck");
    EXPECT_TRUE(generator.on_floor(1).generate(2).verdict.accepted());
    const Outcome kept = generator.on_floor(2).generate(2);
    generator.on_floor(1).generate(3);
    EXPECT_EQ(reasons_of(kept.verdict), "soft_lock");
    EXPECT_EQ(explain_again(kept.level, kept.verdict, recipe, true).solution->floors.front(), 1);
}

TEST(Runs, DoNotRetryAFloorForTheSakeOfPlay) {
    const Recipe recipe =
        recipe_of(game_recipe("{use = 'map', rows = ['<D>']}", "floors = 2\nattempts = 9\nplayer.travels = 'both'"));
    const Outcome outcome = Generator(recipe).on_floor(2).generate(1);
    EXPECT_EQ(reasons_of(outcome.verdict), "exit_unreachable");
    EXPECT_EQ(outcome.attempt, 0);
}

TEST(Citadel, IsSafeAndNeedsAllItsMechanics) {
    const Recipe recipe = recipe_of("citadel");
    Generator generator(recipe);
    const Outcome& outcome = generator.on_floor(5).generate(1);
    ASSERT_TRUE(outcome.verdict.accepted());
    EXPECT_THAT(generator.explain(true).solution->in_words(),
                testing::AllOf(HasSubstr("pull red_lever"), HasSubstr("enter pad"), HasSubstr("take boss_key"),
                               HasSubstr("pull blue_lever"), HasSubstr("open boss_gate")));
    EXPECT_EQ(verdicts_of(recipe, 20)[""], 20);
}

TEST(Sokoban, MakesPuzzlesThatTheReferenceWins) {
    const Recipe recipe = recipe_of("sokoban", {"width=7", "height=6"});
    Generator generator(recipe);
    for (std::uint64_t seed = 1; seed <= 3; ++seed) {
        const Outcome& outcome = generator.generate(seed);
        const ReferencePlay reference(outcome.level, recipe.movement, recipe.terms);
        ASSERT_EQ(outcome.verdict.accepted(), reference.is_winnable());
        EXPECT_TRUE(!outcome.verdict.accepted() || reference.wins_by(*generator.explain(true).solution));
    }
}

TEST(Lock, LaysBarsWithTheirLever) {
    const Recipe recipe = recipe_of(game_recipe(
        "{use = 'bsp'}, {use = 'stairs'}, {use = 'lock', tile = 'bars', min_distance = 9}", "attempts = 20"));
    Generator generator(recipe);
    for (std::uint64_t seed = 1; seed <= 20; ++seed) {
        const Level& level = generator.generate(seed).level;
        const std::vector<Point> levers = set_cells(cells_named(level, "lever"));
        ASSERT_EQ(levers.size(), 1U);
        for (const Point bars : set_cells(cells_named(level, "bars")))
            EXPECT_FALSE((Rect{bars.x, bars.y, 1, 1}.grown(8).contains(levers[0])));
        EXPECT_THAT(generator.explain(true).solution->in_words(), HasSubstr("pull lever"));
    }
}

TEST(Lock, LeavesItsKeyToAnotherFloor) {
    const std::string steps = "{use = 'bsp'}, {use = 'stairs'}, {use = 'lock', floors = '2', key = false}";
    const std::string_view keys = "floors = 2\nattempts = 20\nplayer.travels = 'both'";
    EXPECT_EQ(verdicts_of(recipe_of(game_recipe(steps, keys)), 5)["exit_unreachable"], 5);
    EXPECT_EQ(verdicts_of(recipe_of(game_recipe(steps + ", {use = 'items', floors = '1', name = 'key'}", keys)), 5)[""],
              5);
}

TEST(Items, DrawTheirCountAndTheirKinds) {
    const Recipe recipe = small_recipe("{use = 'bsp'}, {use = 'stairs'}, {use = 'items', name = { coin = 3, gem = 1, "
                                       "key = 0 }, count = [2, 4], spacing = 3}");
    Generator generator(recipe);
    std::set<std::size_t> counts;
    std::map<std::string, int> kinds;
    for (std::uint64_t seed = 1; seed <= 200; ++seed) {
        const std::vector<Item>& items = generator.generate(seed).level.items;
        counts.insert(items.size());
        for (const Item& item : items) {
            ++kinds[recipe.legend->items[item.kind].name];
            const auto is_near = [&](const Item& other) {
                return Rect{item.at.x, item.at.y, 1, 1}.grown(2).contains(other.at);
            };
            EXPECT_EQ(std::count_if(items.begin(), items.end(), is_near), 1);
        }
    }
    EXPECT_EQ(counts, (std::set<std::size_t>{2, 3, 4}));
    EXPECT_NEAR(kinds["coin"] / static_cast<double>(kinds["gem"]), 3, 0.8);
    EXPECT_EQ(kinds["key"], 0);
    EXPECT_EQ(to_toml(read_recipe(recipe.resolved).resolved), to_toml(recipe.resolved));
}

TEST(Items, GoWherePadsAndCratesLead) {
    const auto rows = [](std::string_view map) {
        return rows_of(
            outcome_of(recipe_of(game_recipe(concat(map_step(map), ", {use = 'items', name = 'coin'}")))).level);
    };
    EXPECT_EQ(rows("><P#P.#..."), "><P#P$#...");
    EXPECT_EQ(rows("><CU.#..."), "><CU$#...");
}

} // namespace
} // namespace karst::test
