#include "engine/core/text.hpp"
#include "tests/world/worlds.hpp"

namespace karst::test {
namespace {

using ::testing::HasSubstr;
using WorldSweep = WorldTest;

const std::string small_worlds = "world --size 300x200 --set attempts=2 --set check.open.min=0.6";

TEST_F(WorldSweep, JudgesTheWorldsThatWorldBuildsAndKeepsNone) {
    const std::string said = output_of("mkdir tmp && TMPDIR=$PWD/tmp karst sweep --world " + small_worlds +
                                       " --seeds 1..8 --threads 2 --csv all.csv --json all.json --html all.html");
    EXPECT_THAT(said, HasSubstr("karst world world --set"));
    EXPECT_EQ(output_of("ls tmp"), "");
    for (int seed = 1; seed <= 8; ++seed) {
        const Finished built = run(concat("karst world ", small_worlds, " -o w --seed ", seed));
        const std::string row = output_of(concat("grep '^", seed, ",' all.csv | tail -n 1"));
        const std::vector<std::string_view> columns = split(row, ",");
        EXPECT_THAT(built.out,
                    HasSubstr(concat("attempt ", columns[1], ": ", columns[2] == "1" ? "accepted" : "rejected")));
    }
    EXPECT_THAT(output_of("karst merge all.json"), HasSubstr("8 seeds"));
}

TEST_F(WorldSweep, RefusesWhatNeedsALevel) {
    const std::string sweep = "karst sweep world --seeds 1..2 ";
    expect_refusal(sweep + "--world --pack p.json", "--pack");
    expect_refusal(sweep + "--world --save-rejects bad", "--save-rejects");
    expect_refusal(sweep + "--world --exec true", "--exec");
    expect_refusal(sweep + "--world --metrics loops", "a world cannot measure");
    expect_refusal(sweep + "--size 100x100", "--world");
    expect_refusal("karst sweep cave --seeds 1..2 --world", "stairs");
}

} // namespace
} // namespace karst::test
