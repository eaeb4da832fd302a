// A pass can be trusted: the defaults for levels made elsewhere, and the statuses of a sweep.

#include "engine/core/text.hpp"
#include "tests/support/program.hpp"

#include <nlohmann/json.hpp>

namespace karst::test {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

class Gate : public InFolder {
protected:
    /// What `check` and `--exec` both say of the level in the file "level", which must agree.
    [[nodiscard]] std::string reasons(const std::string& level, const std::string& recipe,
                                      const std::string& options = "") const {
        write("level", level + '\n');
        write("r.toml", recipe);
        const Finished checked =
            run("karst check --recipe r.toml --csv - <level " + options + " | tail -1 | cut -d, -f7");
        const Finished swept = run("karst sweep r.toml --seeds 1 --exec 'cat level #{seed}' --one-level --csv - " +
                                   options + " | tail -1 | cut -d, -f4");
        EXPECT_EQ(checked.out, swept.out) << level << recipe << checked.err << swept.err;
        EXPECT_THAT(swept.err, HasSubstr("Held to: "));
        return std::string(trim(checked.out));
    }
};

TEST_F(Gate, OneRegionHoldsUnlessTheRecipeHasACheckTable) {
    const std::string split = "#<.>#.#";
    for (const char* recipe : {"", "tile.door.symbol = '+'", "step = [{ use = 'noise' }]",
                               "item.key.symbol = 'k'\ntile.gate = { symbol = 'D', needs = 'key' }"}) {
        EXPECT_EQ(reasons(split, recipe), "regions.max") << recipe;
        EXPECT_EQ(reasons(split, recipe, "--set check.open.max=1"), "regions.max") << recipe;
        EXPECT_EQ(reasons(split, recipe, "--set check.regions.max=2"), "") << recipe;
    }
    EXPECT_EQ(reasons(split, "", "--set 'check={}'"), "");
    EXPECT_EQ(reasons(split, "[check]"), "");
    EXPECT_EQ(reasons(split, "check.open.max = 1"), "");

    // A result spells out a table that its recipe never had.
    write("r.toml", "step = [{ use = 'noise' }]");
    output_of("karst sweep r.toml --seeds 1..2 --json a.json");
    EXPECT_EQ(run("karst check --recipe a.json <level").status, 1);
}

TEST_F(Gate, TheSummarySaysWhatLevelsWereHeldTo) {
    EXPECT_THAT(output_of("echo '<.>' | karst check --set check.open.min=0.5"),
                HasSubstr("Held to: a way to the exit, open at least 0.5, regions at most 1\n"));
    EXPECT_THAT(output_of("karst sweep --seeds 1 --exec 'echo \"<.>\" #{seed}' --set 'check={}'"),
                HasSubstr("Held to: a way to the exit, no other check\n"));
    EXPECT_THAT(output_of("karst sweep cave --seeds 1"), HasSubstr("open from 0.35 to 0.6"));
}

TEST_F(Gate, ALevelWithOneStairIsRejectedUnlessThatIsAllowed) {
    const std::string null_exit = R"({"rows": ["#...#"], "entrance": [1, 0], "exit": null})";
    EXPECT_EQ(reasons(null_exit, ""), "missing_exit");
    EXPECT_EQ(reasons("#..>#", ""), "missing_entrance");
    EXPECT_EQ(reasons("#...#", ""), "");
    EXPECT_EQ(reasons(null_exit, "require_stairs = false"), "");
    EXPECT_EQ(reasons("#...#", "require_stairs = true"), "missing_entrance missing_exit");

    const std::string command = " --exec 'echo \"#<..#\" #{seed}'";
    output_of("karst sweep --seeds 1..2 --set require_stairs=false --pack p.json" + command);
    output_of("karst verify p.json" + command);
    output_of("sed -i '/require_stairs/d' p.json");
    EXPECT_EQ(run("karst verify p.json" + command).status, 1);
    output_of("sed -i '0,/\"version\": 2/s//\"version\": 1/' p.json; karst verify p.json" + command);
}

TEST_F(Gate, ASeedWithoutALevelFailsTheSweepUnlessThatIsAllowed) {
    for (const std::string deed : {"exit 3", "exec sleep 9", "exit 0"}) {
        const std::string sweep = concat("karst sweep --seeds 1..10 --timeout 500ms --exec 'test {seed} != 7 || ", deed,
                                         "; echo \"<.>\"' --json a.json");
        const Finished plain = run(sweep);
        EXPECT_EQ(plain.status, 1) << deed;
        EXPECT_THAT(plain.err, HasSubstr("1 seed gave no level"));
        EXPECT_EQ(run("karst merge a.json").status, 1) << deed;
        EXPECT_EQ(run("karst merge a.json --max-rejected 9%").status, 1) << deed;
        output_of(sweep + " --max-rejected 10%");
    }
    output_of("karst sweep --seeds 1..3 --exec 'echo \"<#>\" #{seed}'");
}

TEST_F(Gate, OneSeedThatIsNotReproducibleFailsTheSweepAndItsPack) {
    // Only the undeclared loot differs, and only for one seed.
    write("g.sh", R"(test $1 = 16 && mkdir ran 2>/dev/null && echo '#<s.>#' || echo '#<w.>#')");
    const std::string sweep =
        "karst sweep --seeds 1..20 --threads 1 --exec 'sh g.sh {seed}' --max-rejected 50% --pack p.json --json a.json";
    for (const std::string options : {"", " --checkpoint c", " --checkpoint c"}) {
        const Finished finished = run("rm -rf ran; " + sweep + options);
        EXPECT_EQ(finished.status, 1) << finished.err;
        EXPECT_THAT(finished.out, HasSubstr("Seed 16, not_reproducible"));
        EXPECT_THAT(finished.err, HasSubstr("no pack is written"));
        EXPECT_THAT(output_of("ls"), Not(HasSubstr("p.json")));
    }
    EXPECT_EQ(run("karst merge a.json --max-rejected 50% --pack p.json").status, 1);
    EXPECT_THAT(output_of("ls"), Not(HasSubstr("p.json")));
}

TEST_F(Gate, ASearchKeepsTheProofThatLiesPastItsLastSeed) {
    write("g.sh", R"(for s in $(seq $1 $2); do test $s -gt $1 -a $s = $2 && echo '<..>' || echo '<.>'; echo; done)");
    EXPECT_EQ(run("karst sweep --seeds 1..40 --threads 1 --first 3 --exec 'sh g.sh {first} {last}'").status, 1);
}

TEST_F(Gate, UndeclaredLootIsPartOfALevel) {
    write("1", "#<s.r.>#\n");
    write("2", "#<w.c.>#\n");
    EXPECT_THAT(output_of("karst sweep --seeds 1..2 --exec 'cat {seed}' --pack p.json"), HasSubstr("Packed 2 levels"));
    output_of("karst verify p.json --exec 'cat {seed}'");
    output_of(
        "for k in 0 1; do karst sweep --seeds 1..2 --shard $k/2 --exec 'cat {seed}' --pack $k.pack --json $k.json; "
        "done; karst merge 0.json 1.json --pack merged.json; cmp p.json merged.json");
    write("2", "#<c.w.>#\n");
    EXPECT_THAT(run("karst verify p.json --exec 'cat {seed}'").out, HasSubstr("seed 2 gives other items"));
}

TEST_F(Gate, ExecSaysHowItReadWhatTheRecipeLeavesOpen) {
    const std::string command = " --exec 'echo \"#<.L.>#\" #{seed}'";
    const std::string said = "read the letter \"L\" as an item on floor";
    EXPECT_THAT(output_of("karst sweep --seeds 1..3 --json a.json" + command), HasSubstr(said));
    EXPECT_THAT(output_of("karst merge a.json"), HasSubstr(said));
    EXPECT_THAT(run("karst gen" + command).err, HasSubstr(said));
    EXPECT_THAT(output_of("karst sweep --seeds 1..3 --set item.loot.symbol=L" + command), Not(HasSubstr("letter")));
    EXPECT_THAT(output_of("karst sweep --seeds 1..3 --exec 'echo 1001 #{seed}'"), HasSubstr("read 1 as wall"));
}

TEST_F(Gate, AMissingShardFailsTheLimit) {
    output_of("karst sweep cave --seeds 1..20 --shard 0/2 --json a.json --max-rejected 0; karst merge a.json");
    const Finished merged = run("karst merge a.json --max-rejected 0");
    EXPECT_EQ(merged.status, 1);
    EXPECT_THAT(merged.err, HasSubstr("10 seeds missing"));
}

TEST_F(Gate, ShardsOfAChangedGeneratorFailTheLimit) {
    const std::string sweep = "karst sweep --seeds 1..20 --exec 'sh g.sh {seed}";
    write("g.sh", "echo '<.>'");
    output_of(sweep + "' --shard 0/2 --json a.json");
    output_of(sweep + "' --shard 1/2 --json same.json; karst merge a.json same.json --max-rejected 0");
    output_of(sweep + " easy' --shard 1/2 --json command.json");
    write("g.sh", "echo '<.>' # edited");
    output_of(sweep + "' --shard 1/2 --json file.json");
    for (const auto& [part, cause] : {std::pair{"command", "the command has changed"}, {"file", "g.sh has changed"}}) {
        const std::string merge = concat("karst merge a.json ", part, ".json");
        output_of(merge + " --json all.json");
        for (const std::string& words : {merge, std::string("karst merge all.json")}) {
            const Finished gate = run(words + " --max-rejected 0");
            EXPECT_EQ(gate.status, 1) << words;
            EXPECT_THAT(gate.err, HasSubstr(cause));
        }
    }
}

TEST_F(Gate, APrintedRecipeKeepsOrDropsTheDefaultCheckAsItsSourceDoes) {
    write("apart.txt", "<.>#.\n");
    for (const auto& [table, status] : {std::pair{"", 1}, {"[check]", 0}}) {
        write("r.toml", concat("step = [{ use = 'noise' }]\n", table));
        output_of("karst recipes r.toml >printed.toml");
        output_of("karst tune r.toml --vary noise.walls=0.3,0.4 --seeds 1..4 -o tuned.toml");
        for (const char* recipe : {"r", "printed", "tuned"})
            EXPECT_EQ(run(concat("karst check apart.txt --recipe ", recipe, ".toml")).status, status) << recipe;
    }
}

TEST_F(Gate, AnEmptyListOfRegressionsPasses) {
    output_of("karst sweep cave --seeds 1..5 --set 'check={}' --rejects bad.csv; : >none; echo '# none yet' >note");
    for (const std::string file : {"bad.csv", "none", "note"}) {
        EXPECT_THAT(output_of("karst sweep cave --max-rejected 0 --json a.json --html a.html --seeds @" + file),
                    HasSubstr("No seed was judged"));
        output_of("karst sweep --exec 'echo {seed}' --max-rejected 0 --html a.html --seeds @" + file);
        for (const char* command : {"gen", "bench"})
            expect_refusal(concat("karst ", command, " cave --seeds @", file), "holds no seeds");
    }
}

TEST_F(Gate, ALevelsOwnFloorChoosesItsBounds) {
    const std::string recipe = "floors = 3\ncheck.exit_distance.min = { first = 1, last = 50 }";
    EXPECT_EQ(reasons(R"({"floor": 1, "rows": ["<.>"]})", recipe), "");
    EXPECT_EQ(reasons(R"({"floor": 3, "rows": ["<.>"]})", recipe), "exit_distance.min");
    EXPECT_EQ(run("karst gen r.toml --exec 'cat level #{seed}' --one-level").status, 1);
}

TEST_F(Gate, ALevelOfAnotherSeedIsNotTaken) {
    write("g.sh", R"(for s in $(seq $1 $2); do echo "{\"seed\": $((s == 6 ? 5 : s)), \"rows\": [\"<.>\"]}"; done)");
    const Finished finished = run("karst sweep --seeds 1..10 --exec 'sh g.sh {first} {last}'");
    EXPECT_EQ(finished.status, 1);
    EXPECT_THAT(finished.out, HasSubstr("Seed 6, unreadable: output:1: this level is of seed 5, not 6"));
}

std::string floor_line(int seed, int floor, std::string_view row) {
    return concat(R"({"seed": )", seed, R"(, "floor": )", floor, R"(, "rows": [")", row, "\"]}\n");
}

TEST_F(Gate, RunsAreToldApartByTheirSeedsAndFloors) {
    std::string runs; // of many batches
    for (int seed = 1; seed <= 400; ++seed)
        for (int floor = 1; floor <= 3; ++floor)
            runs += floor_line(seed, floor, floor == 2 || (floor == 3 && seed % 2 == 0) ? ">.<" : "<.>");
    write("runs.jsonl", runs);
    const Finished checked = run("karst check runs.jsonl --floors --json a.json --rejects r.csv --save-rejects bad");
    EXPECT_THAT(checked.out, HasSubstr("200 of 1,200 levels are rejected"));
    EXPECT_THAT(checked.out, HasSubstr("Rejected: runs.jsonl:seed=2:floor=3 "));
    EXPECT_EQ(nlohmann::json::parse(read("a.json"))["rejected_examples"][0]["floor"], 3);
    EXPECT_EQ(output_of("head -2 r.csv | cut -d, -f12,13"), "seed,floor\n2,3\n");
    EXPECT_TRUE(std::filesystem::exists(path("bad/seed-2-floor-3.png")));

    output_of("karst gen dungeon --seeds 1..2 --format jsonl | karst check --floors");
    write("zero.jsonl", floor_line(1, 0, "<.>") + floor_line(1, 1, "<.>"));
    EXPECT_THAT(run("karst check zero.jsonl --floors").out, HasSubstr("stairs_misaligned"));
    write("later.jsonl", floor_line(1, 4, "<.>") + floor_line(1, 5, ">.<"));
    output_of("karst check later.jsonl --floors");
}

TEST_F(Gate, FloorsOutOfOrderAreNotPassedUnchecked) {
    for (const std::string& levels :
         {floor_line(1, 1, "<.>") + floor_line(1, 3, ">.<"), floor_line(1, 3, "<.>") + floor_line(1, 2, ">.<"),
          floor_line(1, 1, "<.>") + floor_line(2, 1, "<.>") + floor_line(1, 2, "<.>")}) {
        write("a.jsonl", levels);
        const Finished checked = run("karst check a.jsonl --floors");
        EXPECT_EQ(checked.status, 2) << levels;
        EXPECT_THAT(checked.err, HasSubstr("does not follow floor"));
        output_of("karst check a.jsonl");
    }
}

} // namespace
} // namespace karst::test
