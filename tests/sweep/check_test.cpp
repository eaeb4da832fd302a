#include "engine/core/text.hpp"
#include "tests/support/program.hpp"

namespace karst::test {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;

const std::string header = "file,level,line,width,height,accepted,reasons,open,regions,exit_distance,exit_ratio\n";

using CheckCommand = InFolder;

TEST_F(CheckCommand, LogsARowALevelAndGoesOnAfterBadOnes) {
    write("a.txt", "....\n\n.#..\n\n..\n.\n\n##\n");
    write("b.json", "[[0,0],[1,0]]");
    const Finished finished = run("karst check a.txt missing.txt - --csv - <b.json");
    EXPECT_EQ(finished.status, 2);
    EXPECT_EQ(finished.out, header + "a.txt,1,1,4,1,1,,1.000000,1,3,0.750000\n"
                                     "a.txt,2,3,4,1,0,regions.max,0.750000,2,1,0.250000\n"
                                     "a.txt,3,5,,,0,unreadable,,,,\n"
                                     "a.txt,4,8,2,1,0,no_floor,0.000000,0,,\n"
                                     "missing.txt,,,,,0,unreadable,,,,\n"
                                     "stdin,1,1,2,2,1,,0.750000,1,2,1.000000\n");
    for (const char* part :
         {"karst: a.txt:6: ragged rows", "cannot read missing.txt", "4 levels of 2x1 to 4x2 in 3 files",
          "2 that could not be read", "Rejected: a.txt:3 a.txt:8", "1 level had no wall"})
        EXPECT_THAT(finished.err, HasSubstr(part));
}

TEST_F(CheckCommand, DoesNotNumberAGeneratorsLogLinesAsLevels) {
    write("m.jsonl", "[[0,1]]\n-- Unable to connect room.\n[[0,1]]\n");
    EXPECT_EQ(output_of("karst check m.jsonl --csv - | cut -d, -f2,3"), "level,line\n1,1\n,2\n2,3\n");
}

TEST_F(CheckCommand, GivesTheVerdictAsItsStatus) {
    write("good.txt", "#..\n");
    write("bad.txt", "..#.\n");
    EXPECT_EQ(run("karst check good.txt").status, 0);
    EXPECT_EQ(run("karst check good.txt bad.txt").status, 1);
    EXPECT_EQ(run("karst check good.txt bad.txt --max-rejected 50%").status, 0);
    EXPECT_EQ(run("karst check bad.txt --set check.regions.max=2").status, 0);
    write("checks.toml", "[check]\nexit_distance = { min = 2 }\n");
    EXPECT_THAT(run("karst check good.txt --recipe checks.toml").out, HasSubstr("exit_distance below 2"));
}

TEST_F(CheckCommand, UsesOwnStairsAndSuppliesMissingOnes) {
    write("m.txt", ".<.>..\n\n.<....\n\n....>.\n\n......\n");
    EXPECT_EQ(output_of("karst check m.txt --set require_stairs=false --csv - | cut -d, -f10"),
              "exit_distance\n2\n4\n4\n5\n");
    EXPECT_EQ(output_of("karst check m.txt --farthest-stairs --csv - | cut -d, -f10"), "exit_distance\n5\n5\n5\n5\n");
}

TEST_F(CheckCommand, JoinsCornersOnlyIfMovementDoes) {
    write("m.txt", "<#\n#>\n");
    EXPECT_THAT(run("karst check m.txt --csv -").out, HasSubstr("exit_unreachable"));
    EXPECT_EQ(run("karst check m.txt --set movement=8-way").status, 0);
}

TEST_F(CheckCommand, AgreesWithTheSweepOnKarstsOwnLevels) {
    for (const std::string recipe : {"cave --set attempts=1", "roguelike --set attempts=1"}) {
        output_of("for s in 1 2 3 4 5 6; do karst gen " + recipe + " --seed $s --format json; done >all.json; true");
        const std::string options = recipe + " --metrics rooms,loops,dead_ends,entrance_exits --csv - | cut -d, -f";
        EXPECT_EQ(output_of("karst check all.json --recipe " + options + "6- | sed 's/,[^,]*$//'") /* but the seed */,
                  output_of("karst sweep --seeds 1..6 " + options + "3-"));
    }
}

TEST_F(CheckCommand, KeepsInputOrderOnAnyNumberOfThreads) {
    std::string levels;
    std::string widths = "width\n";
    for (int i = 0; i < 3000; ++i) {
        levels += concat(std::string(1 + i * 7 % 90, '.'), i % 5 == 0 ? "#." : "##", "\n\n");
        widths += concat(3 + i * 7 % 90, '\n');
    }
    write("m.txt", levels);
    const auto outputs = [&](int threads) {
        EXPECT_EQ(run(concat("karst check m.txt --csv c --rejects r --json j --threads ", threads)).status, 1);
        return read("c") + read("r") + read("j").substr(0, read("j").find("\"timing\""));
    };
    EXPECT_EQ(outputs(1), outputs(5));
    EXPECT_EQ(output_of("cut -d, -f4 c"), widths);
    EXPECT_EQ(output_of("wc -l <r"), "601\n");
}

TEST_F(CheckCommand, ComparesSharesAcrossSizes) {
    write("m.txt", "..##\n\n...#######\n\n....#\n"); // the one with the fewest open cells is not least open
    const std::string summary = output_of("karst check m.txt --json j");
    EXPECT_THAT(summary, ::testing::ContainsRegex("open +0.3000 +0.3000 +0.(4999|5000) +0.(7997|8000) +0.8000"));
    EXPECT_THAT(read("j"), HasSubstr("\"min\": 0.3,"));
    EXPECT_THAT(read("j"), ::testing::ContainsRegex("\"min_at\": \\{[^}]*\"level\": 2,"));
    EXPECT_EQ(output_of("karst check m.txt --set check.open.min=0.5 --csv - | cut -d, -f6"), "accepted\n1\n0\n1\n");
}

TEST_F(CheckCommand, WalksFoldersInNaturalOrderPastItsOwnOutput) {
    output_of("mkdir -p d/sub d/.git; ln -s .. d/loop; for f in 10.txt 9.TXT sub/1.txt .git/x.txt README.md; do "
              "echo '#..' >d/$f; done");
    for (int round = 0; round < 2; ++round) {
        const Finished finished = run("karst check d --csv d/log.csv");
        EXPECT_EQ(finished.status, 0);
        EXPECT_THAT(finished.err, HasSubstr("skipped 1 file"));
        EXPECT_EQ(output_of("cut -d, -f1 d/log.csv"), "file\nd/9.TXT\nd/10.txt\nd/sub/1.txt\n");
    }
}

TEST_F(CheckCommand, SaysWhichDefaultsItUsed) {
    EXPECT_THAT(run("echo 1,0 | karst check").err, HasSubstr("read 1 as wall"));
    EXPECT_THAT(run("echo '#.T' | karst check").err, HasSubstr("read letters as items"));
    EXPECT_THAT(run("karst check " + source_path("tests/fuzz/seeds/map/plain.png")).err,
                HasSubstr("read black as wall"));
    EXPECT_EQ(run("echo 1,0 | karst check --wall 1").err, "");
}

TEST_F(CheckCommand, KeepsFileNamesAsText) {
    write("=1+1.txt", "#.");
    write("a,\"b\".txt", "#.");
    write("<script>.txt", ".#.");
    EXPECT_EQ(run("karst check *.txt --csv log.csv --html page.html").status, 1);
    EXPECT_THAT(read("log.csv"), HasSubstr("\n./=1+1.txt,1,"));
    EXPECT_THAT(read("log.csv"), HasSubstr("\n\"a,\"\"b\"\".txt\",1,"));
    EXPECT_THAT(read("page.html"), HasSubstr("&#60;script&#62;.txt"));
    EXPECT_THAT(read("page.html"), Not(HasSubstr("<script")));
}

TEST_F(CheckCommand, PageGivesACommandThatJudgesALevelAgain) {
    write("m.txt", "X..\n...\n\n.X.\n.X.\n\n...\n..X\n");
    EXPECT_EQ(run("karst check m.txt --wall X --html page.html").status, 1);
    const std::string command = "sed -n 4,5p m.txt | karst check --wall X";
    EXPECT_THAT(output_of("sed 's/<[^>]*>//g' page.html"), HasSubstr(command));
    EXPECT_THAT(run(command).out, HasSubstr("regions above 1"));
}

TEST_F(CheckCommand, RefusesBadInputAndLosesNothing) {
    write("m.csv", "1,0\n");
    write("old.csv", "kept");
    expect_refusal("karst check m.csv --csv m.csv", "would overwrite the input");
    expect_refusal("karst check --csv m.csv <m.csv", "would overwrite the input");
    expect_refusal("karst check m.csv --csv x --json x", "the same file");
    expect_refusal("karst check m.csv --format xls", "--format");
    expect_refusal("karst check --csv old.csv", "stdin: there is no level");
    expect_refusal("karst check nothing.txt --csv old.csv", "cannot read nothing.txt");
    expect_refusal("mkdir empty; karst check empty", "no file in this folder");
    expect_refusal("karst check /dev/zero", "not text in UTF-8");
    expect_refusal("yes '#' | karst check", "too large");
    EXPECT_EQ(read("m.csv") + read("old.csv"), "1,0\nkept");
    EXPECT_THAT(files(), ElementsAre("empty", "m.csv", "old.csv"));
}

TEST_F(CheckCommand, SharesItsReadersWithTheMapStep) {
    write("r.toml", concat("[[step]]\nuse = 'map'\nfile = '", source_path("tests/fuzz/seeds/map/zstd.tmj"),
                           "'\nlayer = 'walls'\nwall = [1, 7]\n"));
    EXPECT_EQ(output_of("karst gen r.toml"), "#..#.\n#.###\n....#\n");
    write("two.txt", "#.\n\n.#\n");
    write("r.toml", "[[step]]\nuse = 'map'\nfile = 'two.txt'\n");
    expect_refusal("karst gen r.toml", "two.txt:3: a second level");
}

} // namespace
} // namespace karst::test
