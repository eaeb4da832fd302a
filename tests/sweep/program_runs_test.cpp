// A program that prints every floor of a seed, or the stages of a level.

#include "engine/core/text.hpp"
#include "tests/support/program.hpp"

namespace karst::test {
namespace {

using ::testing::ContainsRegex;
using ::testing::HasSubstr;
using ::testing::Not;

class ProgramRuns : public InFolder {
protected:
    ProgramRuns() {
        write("r.toml", "floors = 3\nalign_stairs = false\n");
        write("g.sh", R"sh(for seed in $(seq $1 $2); do for floor in 1 2 3; do
    row='<.>'; [ $seed.$floor = 17.2 ] && row='<#>'; [ $seed.$floor = "$(cat crash)" ] && exit 3
    echo "{\"seed\": $seed, \"floor\": $floor, \"rows\": [\"$row\"]}"
done; done)sh");
        write("crash", "");
    }

    const std::string program_ = " r.toml --exec 'sh g.sh {first} {last}' ";
};

TEST_F(ProgramRuns, AreJudgedFloorByFloor) {
    write("crash", "5.3");
    const Finished swept = run("karst sweep" + program_ +
                               "--seeds 1..20 --rejects bad.csv --json a.json --html a.html "
                               "--save-rejects bad --pack p.json");
    EXPECT_EQ(swept.status, 1);
    EXPECT_THAT(swept.out, HasSubstr("Rejected: 5, 17 floor 2"));
    EXPECT_THAT(swept.out, ContainsRegex("By floor.*\n +2 +90\\.00%"));
    EXPECT_EQ(output_of("cut -d, -f1,3,5 bad.csv"),
              "seed,floor,reasons\n5,,crashed\n17,2,exit_unreachable regions.max\n");
    EXPECT_EQ(output_of("ls bad | xargs"), "seed-17-floor-2.png seed-17-floor-2.txt seed-5.log\n");
    EXPECT_THAT(read("a.html"), HasSubstr("seed 17 floor 2"));
    output_of("karst diff a.json a.json --exit-code; karst verify p.json --exec 'sh g.sh {first} {last}'");
    EXPECT_EQ(run("karst gen" + program_ + "--seed 5").status, 1);
    EXPECT_EQ(run("karst gen" + program_ + "--seed 17 --floor 2").out, "<#>\n");
    EXPECT_THAT(run("karst gen" + program_ + "--seed 17").err, HasSubstr("floor 2, attempt 0: rejected"));
}

TEST_F(ProgramRuns, KeepTheirStairsInLineUnlessToldOtherwise) {
    EXPECT_THAT(output_of("karst sweep" + program_ + "--seeds 1..2 --set align_stairs=true"),
                HasSubstr("stairs_misaligned"));
}

TEST_F(ProgramRuns, MayAllCrash) {
    write("crash", "5.1");
    EXPECT_EQ(run("karst sweep" + program_ + "--seeds 5 --json a.json").status, 1);
    output_of("karst sweep" + program_ + "--seeds 6 --json b.json");
    EXPECT_THAT(run("karst merge a.json b.json").out, HasSubstr("1 of 2 seeds"));
}

TEST_F(ProgramRuns, AreNotTakenFromOneLevelUnasked) {
    const std::string one = " r.toml --exec \"echo '<.>' #{seed}\" ";
    expect_refusal("karst sweep" + one + "--seeds 1..3", "--one-level");
    output_of("karst sweep" + one + "--seeds 1..3 --one-level --pack p.json --json a.json");
    output_of("karst verify p.json --exec \"echo '<.>' #{seed}\"; karst merge a.json --html a.html --exec \"echo '<.>' "
              "#{seed}\"");
}

TEST_F(ProgramRuns, StagesNameTheOneThatBrokeALevel) {
    write("stages.sh", R"(for seed in $(seq $1 $2); do
    level() { echo "{\"seed\": $seed, $1 \"rows\": [\"$2\"]}"; }
    level '"stage": "rooms",' '<#.>'; level '"stage": "corridors",' '<..>'
    [ $seed = 3 ] && row='<.#>' || row='<..>'
    level '"stage": "pillars",' $row; level "$3" $row
done)");
    for (const char* last : {"", R"(\"stage\":\"loot\",)"}) {
        const std::string program = concat(" --exec 'sh stages.sh {first} {last} ", last, "' ");
        EXPECT_THAT(output_of("karst sweep" + program + "--seeds 1..9 --html a.html"), HasSubstr("1 of 9 seeds"));
        EXPECT_THAT(read("a.html"), HasSubstr("regions.max: broken by stage pillars"));
        EXPECT_THAT(run("karst gen" + program + "--seed 3 --blame b.png --stages s.png").err,
                    HasSubstr("broken by stage pillars"));
        EXPECT_THAT(read("b.png") + read("s.png"), ContainsRegex("^.PNG"));
    }
    expect_refusal("karst gen --exec \"echo '<.>' #{seed}\" --stages s.png", "no level with a \"stage\"");
}

class Blames : public InFolder {
protected:
    [[nodiscard]] std::string told(const std::string& steps, const std::string& options = "") const {
        write("r.toml", "item.key.symbol = 'k'\nstep = [{ use = 'map', rows = ['.......', '.......', '.......'] }, " +
                            steps + "]");
        return run("karst gen r.toml " + options).err;
    }

    const std::string wall_ = "{ use = 'stamp', rows = ['#', '#', '#'], at = [3, 0] }";
};

TEST_F(Blames, FallOnTheStepAfterWhichAReasonStayed) {
    const std::string checks = "--set check.regions.max=1 --set check.count_key.min=1 --set 'check.roomy=open > 0.99'";
    const std::string text = told("{ use = 'invert' }, { use = 'invert' }, " + wall_ + ", { use = 'stairs' }", checks);
    EXPECT_THAT(text, ContainsRegex("regions above 1[^\n]*\n[^\n]*\n +broken by step 4 \\(stamp\\)"));
    EXPECT_THAT(text, ContainsRegex("count_key below 1[^\n]*\n +no step made it pass"));
    EXPECT_THAT(text, ContainsRegex("open is 0.857143\n +broken by step 4"));
    EXPECT_THAT(told(wall_), Not(HasSubstr("step")));
}

TEST_F(Blames, FallOnAStepThatFails) {
    EXPECT_THAT(told("{ use = 'stairs' }, { use = 'items', name = 'key', count = 99 }, { use = 'invert' }"),
                HasSubstr("broken by step 3 (items)"));
}

TEST_F(Blames, AreToldForEachFloorAndDrawn) {
    EXPECT_THAT(told("{ use = 'stamp', rows = ['#', '#', '#'], at = [3, 0], floors = 2 }",
                     "--set floors=2 --set check.regions.max=1"),
                HasSubstr("broken by step 2 (stamp)"));
    output_of("karst sweep r.toml --set floors=2 --set check.regions.max=1 --seeds 1 --html a.html");
    EXPECT_THAT(read("a.html"), ContainsRegex("broken by step 2.*Before.*<svg.*After.*<svg"));
}

} // namespace
} // namespace karst::test
