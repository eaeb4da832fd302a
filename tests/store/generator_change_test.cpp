// What a checkpoint and a merge must notice: another generator, a longer timeout, rejects that were never saved.

#include "engine/core/hash.hpp"
#include "engine/core/text.hpp"
#include "tests/support/program.hpp"

#include <nlohmann/json.hpp>

namespace karst::test {
namespace {

using ::testing::HasSubstr;

class GeneratorChange : public InFolder {
protected:
    GeneratorChange() {
        write("g.sh", "echo $1 >>$2; . ./lib'rary'.sh"); // which karst cannot follow
        write("library.sh", "echo '#<..>#'");
        write("log", "");
    }

    /// Makes the checkpoint c what 0.2 would have written.
    void remove_imprint() const {
        const std::string text = read("c");
        const std::size_t body_at = text.find('\n') + 1;
        const std::size_t result_at = text.find("\n\n") + 2;
        auto result = nlohmann::ordered_json::parse(text.substr(result_at));
        ASSERT_EQ(result["timing"].erase("generator"), 1U);
        const std::string body = text.substr(body_at, result_at - body_at) + result.dump();
        write("c", concat("karst-checkpoint 1 ", hash_text(hash_bytes(body.data(), body.size())), '\n', body));
    }

    const std::string sweep_ = "karst sweep --exec 'sh g.sh {seed} log' ";
};

TEST_F(GeneratorChange, ACheckpointKnowsItsScriptAndWhatThatMakes) {
    const std::string again = sweep_ + "--seeds 101..120 --checkpoint c";
    output_of(again);
    EXPECT_THAT(run("touch g.sh; " + again).err, HasSubstr("resuming after 20"));
    const std::string checkpoint = read("c");
    write("library.sh", "echo '#<.$>#' | tr $ g");
    expect_refusal(again, "another generator: seed 1 gives another level");
    write("library.sh", "echo '#<..>#'");
    write("g.sh", "test $1 != 117 && " + read("g.sh"));
    expect_refusal(again, "another generator: g.sh has changed");
    EXPECT_EQ(read("c"), checkpoint);
}

TEST_F(GeneratorChange, ACheckpointWithoutAnImprintIsKnownByItsExtremes) {
    const std::string again = sweep_ + "--seeds 1..20 --checkpoint c";
    output_of(again);
    remove_imprint();
    EXPECT_THAT(run(again).err, HasSubstr("resuming after 20"));
    remove_imprint();
    write("library.sh", "echo '#<.#>#'");
    expect_refusal(again, "another generator");
}

TEST_F(GeneratorChange, AGeneratorThatNeverWorkedLeavesNoClaimOnTheCheckpoint) {
    write("library.sh", "exit 1");
    expect_refusal(sweep_ + "--seeds 1..9 --checkpoint c", "no level");
    write("library.sh", "echo '<.>'");
    output_of(sweep_ + "--seeds 1..9 --checkpoint c");
}

TEST_F(GeneratorChange, AMergeKnowsItEvenFromOtherSeeds) {
    output_of(sweep_ + "--seeds 101..110 --json a.json");
    output_of("cp g.sh moved.sh; karst sweep --exec 'sh moved.sh {seed} log' --seeds 111..120 --json moved.json");
    const Finished moved = run("karst merge a.json moved.json");
    EXPECT_EQ(moved.status, 0);
    EXPECT_THAT(moved.err, HasSubstr("the command has changed"));

    output_of("echo ' # note' >>g.sh; " + sweep_ + "--seeds 111..120 --json edited.json");
    EXPECT_THAT(run("karst merge a.json edited.json").err, HasSubstr("g.sh has changed"));

    write("library.sh", "echo '#<...>#'");
    output_of(sweep_ + "--seeds 111..120 --json b.json");
    expect_refusal("karst merge a.json b.json", "another generator: seed 1 gives another level");
    expect_refusal("karst merge a.json --html a.html --exec 'sh g.sh {seed} log'", "another generator");
}

TEST_F(GeneratorChange, ACheckpointKnowsWhatItsScriptImports) {
    output_of("mkdir -p src/parts; echo ': from parts import shapes; . src/rooms.sh' >src/main.sh; echo 'echo \"<.>\"' "
              ">src/rooms.sh");
    write("src/parts/shapes.sh", "");
    const std::string again = "karst sweep --exec 'sh src/main.sh {seed}' --seeds 1..5 --checkpoint c";
    output_of(again);
    EXPECT_THAT(run("echo >unrelated.sh; " + again).err, HasSubstr("resuming after 5"));
    expect_refusal("echo >src/parts/shapes.sh; " + again, "shapes.sh has changed");
    expect_refusal(": >src/parts/shapes.sh; echo >>src/rooms.sh; " + again, "rooms.sh has changed");
}

TEST_F(GeneratorChange, DataThatTheScriptNamesIsPartOfIt) {
    write("main.sh", "grep -qsx $1 broken.txt more.txt && echo '<#>' || echo '<.>'");
    write("broken.txt", "");
    const std::string of_main = "karst sweep --exec 'sh main.sh {seed}' --seeds 1..20 ";
    output_of(of_main + "--checkpoint c; " + of_main + "--shard 0/2 --json a.json");
    EXPECT_THAT(run("echo 99 >more.txt; " + of_main + "--checkpoint c").err, HasSubstr("again: more.txt is new"));
    write("broken.txt", "99");
    expect_refusal(of_main + "--checkpoint c", "broken.txt has changed");
    output_of(of_main + "--shard 1/2 --json b.json");
    EXPECT_EQ(run("karst merge a.json b.json --max-rejected 0").status, 1);
}

TEST_F(GeneratorChange, ACheckpointStartsAgainIfAFileNearItsGeneratorChanges) {
    output_of("mkdir -p work/rooms/deep tool data; : >work/rooms/deep/a; : >work/top; : >tool/b; : >data/c");
    write("tool/g.sh", "grep -qsx $1 rooms/*/* to? ../tool/? $2/* && echo '<#>' || echo '<.>'");
    const std::string again =
        "; karst sweep --exec 'sh ../tool/g.sh {seed} ../data' --seeds 1..300 --checkpoint c --rejects bad.csv";
    output_of("cd work" + again);
    // No sample has these seeds.
    int seed = 100;
    std::string rejected;
    for (const auto& [file, change] : {std::pair{"rooms/deep/a", "rooms/deep/a has changed"},
                                       {"top", "top has changed"},
                                       {"../tool/b", "../tool/b has changed"},
                                       {"../data/c", "../data/c has changed"},
                                       {"rooms/deep/new", "rooms/deep/ holds other files"}}) {
        while (read("work/c").find(concat('"', ++seed, "\":")) != std::string::npos) {
        }
        EXPECT_THAT(run(concat("cd work; echo ", seed, " >", file, again)).err, HasSubstr(concat("again: ", change)));
        rejected += concat(seed, '\n');
        EXPECT_EQ(output_of("tail -n +2 work/bad.csv | cut -d, -f1"), rejected);
    }
    EXPECT_THAT(run("cd work; : >top2" + again).err, HasSubstr("resuming after 300"));
    EXPECT_THAT(run("cd work; rm top2" + again).err, HasSubstr("is gone"));
}

TEST_F(GeneratorChange, WhatIsWrittenRoundASweepLetsItResume) {
    output_of("mkdir out cache .git; echo old >notes; echo old >tee.log; echo old >.git/index");
    write("library.sh", "echo $1 >cache/$1; [ $1 = 7 ] && echo '<#>' || echo '<.>'");
    const std::string other = sweep_ + "--seeds 21..30 --checkpoint out/other --json other.json; ";
    const std::string again = sweep_ + "--seeds 1..20 --checkpoint c --csv out/a.csv --save-rejects bad ";
    output_of(other + again + "--html a.html >printed 2>>messages");
    for (const std::string& between : {other, std::string("touch notes; echo new | tee tee.log .git/index; "),
                                       std::string("karst gen cave -o cave.png; mkdir new; : >new/file; ")})
        EXPECT_THAT(output_of(between + again + "--html a.html >printed 2>>messages; tail -2 messages"),
                    HasSubstr("resuming after 20"));
    EXPECT_THAT(run(again).err, HasSubstr("resuming after 20"));
    EXPECT_THAT(read("c"), ::testing::Not(HasSubstr("notes")));
}

TEST_F(GeneratorChange, ACheckpointMakesASpreadOfItsSeedsAgain) {
    const auto library = [&](const std::string& test) { write("library.sh", test + " && echo '<#>' || echo '<.>'"); };
    const std::string again = sweep_ + "--seeds 1..150 --checkpoint c";
    library("[ $1 = 77 ]");
    output_of(again);
    library("false");
    expect_refusal(again, "seed 77 gives another level");
    library("[ $1 = 77 -o $1 -gt 130 ]");
    expect_refusal(again, "another generator: seed 1");
}

TEST_F(GeneratorChange, ALongerTimeoutJudgesOnlyTheHangsAgain) {
    write("library.sh", "case $1 in 7 | 9) [ -e quick ] || sleep 9;; esac\n"
                        "[ $1 = 8 -o $1 = 9 ] && echo '<#>' || echo \"<$(seq -s. $1 | tr -d 0-9)>\"");
    const auto into = [&](const std::string& name) {
        return concat(sweep_, "--seeds 5..12 --checkpoint ", name, " --csv ", name, ".csv --rejects ", name,
                      ".bad --pack ", name, ".pack --json ", name, ".json --timeout ");
    };
    EXPECT_EQ(run(into("c") + "1s").status, 1);
    EXPECT_THAT(run(into("c") + "1s").err, HasSubstr("resuming after 8"));
    write("quick", "");
    const Finished longer = run(into("c") + "20s");
    EXPECT_EQ(longer.status, 0);
    EXPECT_THAT(longer.err, HasSubstr("2 seeds that hung got more time\nkarst: resuming after 8"));
    EXPECT_THAT(run(into("c") + "30s").err, HasSubstr("resuming after 8"));

    output_of(into("whole") + "20s");
    for (const std::string log : {".csv", ".bad", ".pack"}) EXPECT_EQ(read("c" + log), read("whole" + log));
    const auto result = [&](const std::string& name) { return read(name).substr(0, read(name).find("\"timing\"")); };
    EXPECT_EQ(result("c.json"), result("whole.json"));
    EXPECT_EQ(output_of("ls | grep -c part; true"), "0\n");
}

TEST_F(GeneratorChange, AResumedSweepSavesTheRejectsThatAreNotThere) {
    const std::string caves = "karst sweep cave --set attempts=1 --set width=24 --set height=16 --seeds 1..200 ";
    output_of(caves + "--save-rejects whole --save-limit 60; " + caves + "--checkpoint c");
    for (const char* before : {"true", "rm bad/$(ls bad | head -1)"}) {
        const Finished resumed = run(concat(before, "; ", caves, "--checkpoint c --save-rejects bad --save-limit 60"));
        EXPECT_THAT(resumed.err, HasSubstr("saved 60 of"));
        output_of("diff -r whole bad");
    }
    output_of(caves + "--checkpoint c --save-rejects other --save-limit 60; diff -r whole other");
}

} // namespace
} // namespace karst::test
