// A recipe's own counts and routes work wherever a built-in metric does.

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

TEST_F(OwnMetrics, AreTuned) {
    EXPECT_THAT(output_of("karst tune r.toml --seeds 1..200 --vary route.boss_way.size=1,3"),
                HasSubstr("boss_way.unreachable"));
}

} // namespace
} // namespace karst::test
