#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/steps/rule.hpp"
#include "tests/support/recipes.hpp"

#include <gmock/gmock.h>

namespace karst::test {
namespace {

using ::testing::HasSubstr;

std::string repeated(std::string_view text, int times) {
    std::string result;
    for (int i = 0; i < times; ++i) result += text;
    return result;
}

TEST(Recipe, RefusalsNameFileLineAndKey) {
    const std::vector<std::pair<std::string, std::string_view>> cases{
        {"widht = 3\n[[step]]\nuse = 'noise'", "test.toml:1: widht: unknown key"},
        {"[[step]]\nuse = 'noise'\nwalls = 45", "test.toml:3: noise.walls: expected a number from 0 to 1, not 45"},
        {"[[step]]\nuse = 'noise'\nwalls = nan", "noise.walls"},
        {"[[step]]\nuse = 'noise'\nwall = 0.4", "test.toml:3: noise.wall: unknown key"},
        {"[[step]]\nuse = 'nose'", "test.toml:2: step.use: expected noise"},
        {"[step]\nuse = 'noise'", "double brackets"},
        {"", "at least one [[step]]"},
        {"width = ", "test.toml:1: not valid TOML"},
        {"version = 2\nshape = 'hex'", "up to version 1"},
        {"width = 1\nWidth = 2", "given twice"},
        {repeated("a.", 100'000) + "a = 1", "nest more than 32"},
        {"a = " + repeated("[", 100) + repeated("]", 100), "nest more than 32"},
        {"step = [" + map_step("##/#") + "]", "map.rows: row 2 has 1 cells"},
        {"step = [" + map_step("#x") + "]", "row 1, column 2"},
        {"width = 3\nstep = [" + map_step("..") + "]", "the map is 2x1"},
        {"step = [{use = 'noise'}]\ncheck.exit_ratio.min = 1", "check.exit_ratio: needs stairs"},
        {"step = [{use = 'noise'}, {use = 'items'}]", "items need stairs"},
        {"step = [{use = 'bsp'}, {use = 'stairs'}, {use = 'items'}, {use = 'stairs'}]", "before items"},
    };
    for (const auto& [text, message] : cases) EXPECT_THAT(refusal_of(text), HasSubstr(std::string(message)));
}

TEST(Recipe, WrongOverridesAreRefusedByName) {
    const std::vector<std::array<std::string, 3>> cases{
        {"cave", "width=0", "--set width=0: width: expected a whole number from 1"},
        {"cave", "width=1.5", "width"},
        {"cave", "width", "expected KEY=VALUE"},
        {"cave", "check.open.min=0.7", "check.open.min: is greater than max"},
        {"cave", "check.opne.min=0.7", "check.opne: unknown key"},
        {"cave", "check.open.max=60", "from 0 to 1"},
        {"cave", "walk.steps=5", "no step \"walk\""},
        {"cave", "step.9.times=1", "no step 9"},
        {"cave", "automaton.dies_below=4", "together with rule"},
        {"cave", "stairs.place=rooms", "needs an earlier bsp, rogue or pieces"},
        {"cave_pillars", "automaton.times=1", "step.2.KEY"},
        {"walk", "walk.coverage=0.99", "walk.coverage: asks for 3564 cells"},
        {"walk", "walk.start=[0, 5]", "walk.start"},
        {"walk", "walk.turns=[[1,0,0,0],[0,0,0,0],[1,0,0,0],[1,0,0,0]]", "walk.turns: row 2"},
        {"bsp", "bsp.split=[0.7, 0.2]", "bsp.split"},
        {"rogue", "rogue.columns=30", "rogue.columns: needs a map of at least 120x12"},
    };
    for (const auto& [name, assignment, message] : cases)
        EXPECT_THAT(refusal_of(name, {assignment}), HasSubstr(message));
    EXPECT_THAT(refusal_of("cave", {"width=65536", "height=65536"}), HasSubstr("limit of 1073741824 cells"));
}

TEST(Recipe, WrongRulesAreRefusedWithTheirCause) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"", "a comparison"},
        {"R1 >= 10", "0 to 9"},
        {"R65 > 1", "0 to 64"},
        {"R1 >= 5 nor R2 < 3", "\"norr2<3\""},
        {"R1 + R2 > 2", "comparisons such as R1 >= 5"},
        {"not (R1 > 2)", "comparisons such as R1 >= 5"},
        {"R1 > 2.5", "0 to 9"},
        {"(R1 > 2", "expected \")\""},
        {"29/3", "digits 0 to 8"},
        {"345/2/4", "the end of the rule"},
        {"B9/S23", "digits 0 to 8"},
        {"R2,C0,M1,S9..3,B1..2,NM", "backwards"},
        {"R2,C0,M1,S1..3,B1..2,NN", "square neighbourhood"},
        {"R2,C3,M1,S1..3,B1..2,NM", "states"},
        {repeated("(", 65) + "R1>1" + repeated(")", 65), "64 deep"},
        {repeated("R1>1 or ", 300) + "R1>1", "256 comparisons"}};
    for (const auto& [rule, message] : cases)
        EXPECT_THAT(refusal_of("cave", {"automaton.rule=" + rule}), HasSubstr(message));
    EXPECT_EQ(parse_rule(repeated("(", 64) + "R1>1" + repeated(")", 64)).terms.size(), 1U);
}

TEST(Recipe, AShareMayLackItsZeroOrIsToldToAddIt) {
    EXPECT_EQ(to_toml(recipe_of("cave", {"noise.walls=.47", "check.open.max=.7"}).resolved),
              to_toml(recipe_of("cave", {"noise.walls=0.47", "check.open.max=0.7"}).resolved));
    EXPECT_THAT(refusal_of("[[step]]\nuse = 'noise'\nwalls = .45"), HasSubstr("a digit before the point"));
}

TEST(Recipe, OverridesReachEveryKindOfKey) {
    const Recipe recipe = recipe_of(
        "cave_pillars", {"width=120", "step.2.times=9", "check.open.max=0.7", "check.dead_ends.max=3", "rng=lcg32"});
    EXPECT_EQ(recipe.width, 120);
    EXPECT_EQ(std::get<in_worlds::Nearby>(recipe.steps[1].role).times, 9);
    EXPECT_EQ(recipe.checks[0].max, 0.7);
    EXPECT_EQ(recipe.checks.back().metric, Metric::dead_ends);
    EXPECT_EQ(recipe.rng, Rng::lcg32);
}

TEST(Recipe, ReadsAsPeopleSaveAndTypeIt) {
    const std::string clean = to_toml(recipe_of("[[step]]\nuse = 'map'\nrows = ['#.', '..']").resolved);
    EXPECT_EQ(
        to_toml(recipe_of("\xEF\xBB\xBF[[Step]]\r\nUSE = 'Map'\r\nrows = '''\r\n  #.\r\n  ..\r\n\r\n'''\r\n").resolved),
        clean);
}

TEST(Recipe, TheResolvedRecipeGivesTheSameLevels) {
    std::vector<Recipe> recipes{
        recipe_of(R"(step = [{use = 'walk', walkers = 2, start = [[2, 3], [9, 9]], straight = 0.1234567890123457},
        {use = 'stamp', fragments = [['#<'], ['?<', '.%']], turn = true, mirror = 'always'}, {use = 'stamp', rows = '>', at = [9, 9]},
        {use = 'items', name = "a \"b\"\n'é'"}])")};
    for (const BuiltinRecipe& builtin : builtin_recipes()) recipes.push_back(recipe_of(builtin.name));
    for (const Recipe& recipe : recipes) {
        const Recipe again = recipe_of(to_toml(recipe.resolved));
        EXPECT_EQ(to_toml(again.resolved), to_toml(recipe.resolved));
        EXPECT_EQ(level_hash(outcome_of(again).level), level_hash(outcome_of(recipe).level));
    }
}

TEST(Generator, ARetryLeavesNothingBehind) {
    for (const std::string rng : {"rng=threefry", "rng=python"}) {
        const Recipe recipe = recipe_of("roguelike", {rng, "check.open.min=0.38"});
        Generator used(recipe, {}, MetricSet().set());
        int retried = 0;
        for (std::uint64_t seed = 1; seed <= 12; ++seed) {
            const Outcome& outcome = used.generate(seed);
            Generator fresh(recipe, {}, MetricSet().set());
            const Outcome& alone = fresh.generate_attempt(seed, outcome.attempt);
            EXPECT_EQ(rows_of(alone.level), rows_of(outcome.level));
            EXPECT_TRUE(alone.verdict == outcome.verdict);
            retried += outcome.attempt >= 2 ? 1 : 0;
        }
        EXPECT_GT(retried, 0);
    }
}

TEST(Generator, ALaterStepLeavesEarlierOnesAsTheyWere) {
    const Outcome plain = outcome_of(recipe_of("step = [{use = 'bsp'}]"));
    EXPECT_TRUE(outcome_of(recipe_of("step = [{use = 'bsp'}, {use = 'stairs', place = 'random'}]")).level.floor() ==
                plain.level.floor());
}

TEST(Generator, RefusesSeedsThatAStreamLacks) {
    EXPECT_THROW(outcome_of(recipe_of("cave", {"rng=rot.js"}), 0), Error);
    EXPECT_THROW(outcome_of(recipe_of("cave", {"rng=lcg32"}), 1ULL << 32), Error);
    EXPECT_THROW(outcome_of(recipe_of("cave", {"rng=dotnet"}), 1ULL << 31), Error);
}

// The expected values were printed by CPython, Mono and rot.js 2.2.1.
TEST(Streams, EqualTheOriginals) {
    const auto thousandth = [](auto stream) {
        for (int i = 0; i < 999; ++i) stream.draw();
        return stream.draw();
    };
    const auto walk = [](auto stream) {
        std::string moves;
        for (int i = 0; i < 16; ++i) moves += std::to_string(stream.direction());
        return moves;
    };
    EXPECT_EQ(thousandth(PythonStream(42)), 7705210343613432U);
    EXPECT_EQ(thousandth(PythonStream(UINT64_MAX)), 8115437138460052U);
    EXPECT_EQ(walk(PythonStream(0)), "3302332321121021");
    EXPECT_EQ(thousandth(DotNetStream(42)), 2076300622U);
    EXPECT_EQ(thousandth(DotNetStream(INT32_MAX)), 1295831522U);
    EXPECT_EQ(walk(DotNetStream(0)), "2332023131112130");
    EXPECT_EQ(thousandth(RotJsStream(UINT32_MAX)), 114784367U);
    EXPECT_EQ(thousandth(RotJsStream(1766765432123)), 676874819U); // from Date.now()
    EXPECT_EQ(thousandth(RotJsStream(9007199254740991)), 414077722U);
    EXPECT_EQ(Lcg32Stream(0).draw(), 1013904223U);
}

TEST(Streams, ADrawIsWallOnlyBelowTheShare) {
    const auto cell = [](std::string_view walls) {
        return rows_of(
            outcome_of(recipe_of(concat("width = 1\nheight = 1\nrng = 'lcg32'\nstep = [{use = 'noise', walls = ", walls,
                                        "}]")),
                       9)
                .level);
    };
    EXPECT_EQ(cell("0.23955594468861818"), ".");
    EXPECT_EQ(cell("0.23955594468952768"), "#");
    for (const std::uint64_t draw : {0U, 1U, 966367641U, 2147483646U})
        EXPECT_EQ(DotNetStream::threshold(static_cast<double>(draw) * (1.0 / INT32_MAX)), draw);
}

} // namespace
} // namespace karst::test
