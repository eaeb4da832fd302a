// A recipe's own counts, routes, sights and formulas work wherever a built-in metric does.

#include "tests/support/program.hpp"

namespace karst::test {
namespace {

using ::testing::ContainsRegex;
using ::testing::HasSubstr;

class OwnMetrics : public InFolder {
protected:
    OwnMetrics() {
        write("r.toml", R"(
width = 40
height = 24
item.boss.symbol = "B"
route.boss_way = { from = "boss", to = "entrance", size = 2 }
step = [{ use = "noise", walls = 0.4 }, { use = "automaton", times = 3 }, { use = "keep_largest" }, { use = "stairs" },
        { use = "items", name = "boss" }]
check.boss_way.min = 10
)");
    }
};

TEST_F(OwnMetrics, DiameterIsInJsonOnlyIfAsked) {
    for (const std::string seeds : {"--seed 1", "--seeds 1..2"}) {
        const std::string gen = "karst gen cave --format jsonl " + seeds;
        EXPECT_THAT(output_of(gen), ::testing::Not(HasSubstr("diameter")));
        EXPECT_THAT(output_of(gen + " --metrics diameter"), HasSubstr("\"diameter\":86"));
        EXPECT_THAT(output_of(gen + " --set check.diameter.min=1"), HasSubstr("\"diameter\":86"));
    }
}

TEST_F(OwnMetrics, AreSweptRankedPackedAndCompared) {
    const std::string summary =
        output_of("karst sweep r.toml --seeds 1..300 --metrics count_boss,diameter --top 3 --by boss_way "
                  "--json a.json --csv a.csv --pack p.json --html a.html");
    EXPECT_THAT(summary, HasSubstr("boss_way.unreachable"));
    EXPECT_THAT(summary, HasSubstr("boss_way below 10"));
    EXPECT_THAT(read("a.csv"), ContainsRegex("^seed,attempt,accepted,reasons,.*,diameter,count_boss,boss_way\n"));
    EXPECT_THAT(read("a.html"), HasSubstr("way from boss to entrance at size 2"));
    EXPECT_THAT(read("p.json"), HasSubstr("\"boss_way\": "));
    output_of("karst verify p.json");

    // One more tile gives the route another number.
    output_of("karst sweep r.toml --seeds 1..300 --set 'tile.moss.walk=true' --metrics count_moss --json b.json");
    const std::string comparison = output_of("karst diff a.json b.json");
    EXPECT_THAT(comparison, ContainsRegex("boss_way +[0-9.]+ +[0-9.]+ +\\+0"));
    EXPECT_THAT(comparison, ContainsRegex("count_moss +only in B"));
}

TEST_F(OwnMetrics, MayBeNegativeOrFractions) {
    write("f.toml", read("r.toml") + R"(
metric.slack = "45 - exit_distance"
metric.tilt = "slack / 7 - open"
sight.watch = { from = "boss", to = "entrance" }
check.tilt.min = -1.5
check.fair = "slack < 3 or watch > 0"
)");
    const std::string sweep = "karst sweep f.toml --heat-map slack,tilt --top 2 --by tilt --lowest ";
    const std::string summary =
        output_of(sweep + "--seeds 1..400 --json a.json --csv a.csv --pack p.json --html a.html");
    EXPECT_THAT(summary, HasSubstr("tilt below -1.5"));
    EXPECT_THAT(summary, ContainsRegex("\n  fair +[0-9]+ "));
    EXPECT_THAT(summary, ContainsRegex("1\\. +-1\\.[0-9]{4} +seed"));
    EXPECT_THAT(read("a.csv"), ContainsRegex(",watch,slack,tilt\n"));
    EXPECT_THAT(read("a.csv"), ContainsRegex(",-[0-9]+,-[0-9]\\.[0-9]{6}\n"));
    EXPECT_THAT(read("a.html"), HasSubstr("not true that slack &#60; 3 or watch &#62; 0"));
    output_of("karst verify p.json");

    output_of(sweep + "--seeds 1..3 --json 1.json; " + sweep + "--seeds 4..400 --json 2.json");
    output_of("karst merge 1.json 2.json --json b.json");
    const auto without_timing = [&](const std::string& name) {
        return read(name).substr(0, read(name).find("\"timing\""));
    };
    EXPECT_EQ(without_timing("a.json"), without_timing("b.json"));
    output_of("karst sweep f.toml --seeds 1..400 --set 'metric.slack=25 - exit_distance' --json c.json");
    EXPECT_THAT(output_of("karst diff a.json c.json"), ContainsRegex("slack +[-0-9.]+ +-[0-9.]+ +-20\\.0.*LOWER"));
    EXPECT_THAT(output_of("karst tune f.toml --seeds 1..100 --vary noise.walls=0.38,0.42"), HasSubstr("tilt.min"));
    expect_refusal("karst sweep f.toml --seeds 1 --metrics fair", "unknown metric");
}

TEST_F(OwnMetrics, AreTuned) {
    EXPECT_THAT(output_of("karst tune r.toml --seeds 1..200 --vary route.boss_way.size=1,3"),
                HasSubstr("boss_way.unreachable"));
}

} // namespace
} // namespace karst::test
