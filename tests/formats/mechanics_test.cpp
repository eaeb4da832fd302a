// Levers, pads, crates and goals keep their meaning in every format.

#include "engine/core/text.hpp"
#include "tests/support/program.hpp"

namespace karst::test {
namespace {

using ::testing::HasSubstr;

const std::string every_mechanic = R"(
tile.lever = { symbol = "l", flips = "red" }
tile.bars = { symbol = "R", open_if = "red" }
tile.plate = { symbol = "_", holds = "green" }
tile.grille = { symbol = "H", open_if = "green" }
tile.pad = { symbol = "P", leads_to = "pad" }
tile.pit = { symbol = "U", filled_by = "crate" }
tile.crack = { symbol = "X", needs = "bomb", spends = "cell" }
item.crate = { symbol = "C", pushes = true }
item.bomb.symbol = "b"
item.gold.symbol = "$"
symbols."*" = ["crate", "plate"]
win.collect = "gold"
allow_soft_locks = true
check = {}
)";

class Mechanics : public InFolder, public ::testing::WithParamInterface<std::string> {
protected:
    /// Writes a level with this first row in the format under test, and returns the command that checks it.
    [[nodiscard]] std::string exported(const std::string& row) const {
        write("r.toml", concat(every_mechanic, "step = [{ use = 'map', rows = ['", row, "', '*#################'] }]"));
        EXPECT_LE(run("karst gen r.toml -o level." + GetParam()).status, 1);
        return "karst check --csv - level." + GetParam();
    }
};

TEST_P(Mechanics, KeepTheirVerdictsThroughAFile) {
    const bool holds_legend = GetParam() != "txt" && GetParam() != "csv";
    const std::string check = exported("<lRbbXX.CU.P#P.H$>");
    output_of(check + " --recipe r.toml");
    if (holds_legend) output_of(check + " --set 'check={}' --set allow_soft_locks=true");

    // Each lacks one thing: the lever, a bomb, the crate, a pad.
    for (const char* row : {"<.RbbXX.CU.P#P.H$>", "<lRb.XX.CU.P#P.H$>", "<lRbbXX..U.P#P.H$>", "<lRbbXX.CU.P#..H$>"}) {
        EXPECT_THAT(run(exported(row) + " --recipe r.toml").out, HasSubstr("unwinnable")) << row;
        if (!holds_legend) continue;
        EXPECT_THAT(run(check).out, HasSubstr("unwinnable")) << row;
    }
}

TEST_P(Mechanics, AFileWithALegendIsHeldToItsGameWithoutTheRecipe) {
    if (GetParam() == "txt" || GetParam() == "csv") return;
    const auto verdict = [&](std::string_view keys, std::string_view rows, std::string_view options = "") {
        write("r.toml", concat(keys, "\nitem.gold.symbol = '$'\nstep = [{ use = 'map', rows = ", rows, " }]"));
        EXPECT_LE(run("karst gen r.toml -o level." + GetParam()).status, 1);
        return run(concat("karst check --set 'check={}' --csv - level.", GetParam(), options,
                          " | tail -1 | cut -d, -f6,7"))
            .out;
    };
    EXPECT_EQ(verdict("win.collect = 'gold'", "['<>#$']"), "0,unwinnable\n");
    EXPECT_EQ(verdict("win = { collect = 'gold', exit = false }", "['<.$']"), "1,\n");
    const std::string gap = "['......', '......', '......', '<....>', '#....#']";
    EXPECT_EQ(verdict("movement = 'side'", gap), "0,exit_unreachable\n");
    EXPECT_EQ(verdict("movement = 'side'\nplayer.jump = 3", gap), "1,\n");
    EXPECT_EQ(verdict("movement = 'side'\nplayer.jump = 3", gap, " --set movement=side"), "0,exit_unreachable\n");
}

INSTANTIATE_TEST_SUITE_P(, Mechanics, ::testing::Values("txt", "csv", "json", "png", "tmx", "tmj"),
                         [](const auto& format) { return format.param; });

using Sokoban = InFolder;

TEST_F(Sokoban, AFileWithCommentsAndRaggedRowsIsRead) {
    write("puzzles.txt", "; 1\n\n #####\n##   ##\n#@$ . #\n#  *  #\n#######\n\n"
                         "; 2\n\n#####\n#+$ #\n#   #\n#####\n\n"
                         "; 3: the crate is in a corner\n\n#####\n#$ .#\n# @ #\n#####\n");
    EXPECT_EQ(run("karst check puzzles.txt --recipe sokoban --csv - | tail -3 | cut -d, -f6,7").out,
              "1,\n1,\n0,unwinnable\n");
}

TEST_F(Sokoban, ItsOwnPuzzlesComeBack) {
    for (const char* format : {"txt", "csv", "json", "png", "tmx", "tmj"})
        output_of(concat("karst gen sokoban -o a.", format, " && karst check --recipe sokoban a.", format));
    output_of("karst sweep sokoban --seeds 1..3 --max-rejected 0 --exec 'cat a.txt #{seed}'");
}

} // namespace
} // namespace karst::test
