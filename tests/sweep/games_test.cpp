// Runs whose floors are one game, and goals, through check, --exec, saved rejects and packs.

#include "engine/core/text.hpp"
#include "tests/support/program.hpp"

namespace karst::test {
namespace {

using ::testing::HasSubstr;

class Games : public InFolder {
protected:
    Games() {
        write("r.toml", "floors = 2\nplayer.travels = 'down'\nitem.key.symbol = 'k'\n"
                        "tile.gate = { symbol = 'D', needs = 'key', spends = true }\n");
        write("forced", "<k>..\n\n>D<..\n\n");
        write("aside", "k<>..\n\n>D<..\n\n");
    }

    /// The reasons of the run in a file, on which `check` and `--exec` must agree.
    [[nodiscard]] std::string reasons(const std::string& file, const std::string& options = "") const {
        const Finished checked = run(concat("karst check --recipe r.toml --rejects - ", file, ' ', options,
                                            " | tail -n +2 | head -1 | cut -d, -f7"));
        const Finished swept = run(concat("karst sweep r.toml --seeds 1 --exec 'cat ", file, " #{seed}' --rejects - ",
                                          options, " | tail -n +2 | head -1 | grep -o '[a-z][a-z_. ]*'"));
        EXPECT_EQ(trim(checked.out), trim(swept.out)) << checked.err << swept.err;
        EXPECT_THAT(swept.err, HasSubstr("Held to: "));
        return std::string(trim(checked.out));
    }
};

TEST_F(Games, AKeyIsCarriedDown) {
    EXPECT_EQ(reasons("forced"), "");
    EXPECT_EQ(reasons("aside"), "soft_lock");
    EXPECT_EQ(reasons("aside", "--set player.travels=both"), "");
}

TEST_F(Games, PocketsAreJoinedThroughTheFloorAbove) {
    write("pockets", "#<..>.>#\n\n#..><#<#\n");
    EXPECT_EQ(reasons("pockets", "--set player.travels=both"), "");
    EXPECT_EQ(reasons("pockets"), "soft_lock");
}

TEST_F(Games, EveryFloorIsHeldToItsOwnChecks) {
    write("pocket", "<k>#.\n\n>D<..\n");
    EXPECT_EQ(reasons("pocket", "--set check.regions.max=1"), "regions.max");
    write("shifted", "<k>..\n\n>D.<.\n");
    EXPECT_EQ(reasons("shifted"), "stairs_misaligned");
}

TEST_F(Games, OneKeyDoesNotOpenTwoVaults) {
    write("vaults", "$D<k>D$\n");
    EXPECT_EQ(reasons("vaults", "--set floors=1 --set 'item.coin.symbol=$' --set win.collect=coin"), "unwinnable");
}

TEST_F(Games, AProgramsRunCountsAndIsWrittenWhole) {
    const std::string program = "r.toml --exec 'cat forced #{seed}' ";
    EXPECT_THAT(output_of("karst sweep " + program + "--seeds 1..3"), HasSubstr("6 levels in"));
    EXPECT_EQ(output_of("karst gen " + program + "| grep -c '[<>]'"), "2\n");
    expect_refusal("karst gen " + program + "--one-level", "one game");
}

TEST_F(Games, RunsThatFollowEachOtherInTextShareNothing) {
    write("two", "<kk>.\n\n>D.<.\n\n<..>.\n\n>D.<.\n");
    EXPECT_THAT(run("karst check two --recipe r.toml").out, HasSubstr("Rejected: two:7:floor=2\n"));
    EXPECT_THAT(output_of("for i in $(seq 700); do cat forced; done | karst check --recipe r.toml"),
                HasSubstr("1,400 levels"));
}

TEST_F(Games, ARunThatIsCutShortDoesNotPass) {
    const Finished cut = run("head -1 forced | karst check --recipe r.toml");
    EXPECT_EQ(cut.status, 2);
    EXPECT_THAT(cut.err, HasSubstr("1 of the 2 floors"));
    EXPECT_EQ(run("karst check forced --recipe r.toml --set floors=3").status, 2);
    EXPECT_EQ(run("head -1 forced | karst check --recipe r.toml --set floors=1").status, 0);
}

TEST_F(Games, AProgramMustPrintTheWholeRun) {
    EXPECT_THAT(run("karst gen r.toml --exec 'head -1 forced #{seed}'").err, HasSubstr("1 of the 2 floors"));
    output_of("karst sweep r.toml --seeds 1..40 --max-rejected 0 --pack p.json "
              "--exec 'for i in $(seq {first} {last}); do cat forced; done'");
    write("forced", "<k>.#\n\n>D<..\n\n");
    EXPECT_EQ(run("karst verify p.json --exec 'for i in $(seq {first} {last}); do cat forced; done'").status, 1);
}

TEST_F(Games, CitadelComesBackFromItsFilesAndItsPack) {
    for (const char* format : {"text", "jsonl"})
        EXPECT_THAT(
            output_of(concat("karst gen citadel --seeds 1..2 --format ", format, " | karst check --recipe citadel")),
            HasSubstr("10 levels"));
    output_of("karst sweep citadel --seeds 1..2 --pack p.json && karst verify p.json");
}

TEST_F(Games, AFailedRunIsSavedAndShownWhole) {
    const std::string recipe = "citadel --set player.travels=down";
    output_of("karst sweep " + recipe + " --seeds 1 --save-rejects bad --html page.html");
    EXPECT_THAT(read("page.html"), HasSubstr("Stuck on floor "));
    EXPECT_THAT(run("karst check bad/seed-1-floor-5.jsonl --recipe " + recipe).out, HasSubstr("soft_lock"));
    EXPECT_EQ(run("karst gen " + recipe + " -o run.png").status, 1);
    EXPECT_TRUE(read("bad/seed-1-floor-5.png") == read("run.png"));
}

} // namespace
} // namespace karst::test
