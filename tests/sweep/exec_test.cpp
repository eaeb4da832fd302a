// --exec, with a generator that misbehaves on request.

#include "engine/core/text.hpp"
#include "tests/support/long_sweep.hpp"

#include <map>
#include <nlohmann/json.hpp>

namespace karst::test {
namespace {

using ::testing::HasSubstr;
using Blamed = std::map<int, std::string>;

class Exec : public LongSweep {
protected:
    Exec() { std::filesystem::copy_file(source_path("tests/sweep/moody.sh"), path("moody.sh")); }

    static std::string batches(const std::string& deeds = "", const std::string& environment = "") {
        return concat(" --exec '", environment, " bash moody.sh {first} {last} ", deeds, "'");
    }

    /// The reasons of the seeds 1 to 200 that differ from those of the generator at its best.
    [[nodiscard]] Blamed blamed(const std::string& options) const {
        const std::string log =
            output_of("karst sweep --seeds 1..200 --threads 2 --max-rejected 100% --csv -" + options);
        const std::vector<std::string_view> rows = split_lines(trim(log));
        EXPECT_EQ(rows.size(), 201U);
        Blamed seeds;
        for (int seed = 1; seed < std::ssize(rows); ++seed) {
            const std::vector<std::string_view> cells = split(rows[seed], ",");
            EXPECT_EQ(cells[0], std::to_string(seed));
            if (cells[3] != (seed % 7 == 0 ? "regions.max" : ""))
                seeds[seed] = cells[3];
            else // the level is this seed's, not its neighbour's
                EXPECT_EQ(cells[6], std::to_string(seed % 40 + 3)) << seed;
        }
        return seeds;
    }
};

TEST_F(Exec, BlamesExactlyTheSeedAtFaultHoweverTheOutputIsBuffered) {
    const std::string deeds = "30=crash 31=crash 55=cut 72=late 90=quit 110=skip 131=garble 170=twice 200=crash";
    const Blamed expected{{30, "crashed"},     {31, "crashed"},     {55, "crashed"},
                          {72, "crashed"},     {90, "unreadable"},  {110, "unreadable"},
                          {131, "unreadable"}, {170, "unreadable"}, {200, "crashed"}};
    EXPECT_EQ(blamed(batches(deeds)), expected);
    EXPECT_EQ(blamed(batches(deeds, "BUFFER=1")), expected);
    EXPECT_EQ(blamed(" --exec 'bash moody.sh {seed} {seed} " + deeds + "'"), expected);
}

TEST_F(Exec, BlamesAHangButNotSlowSeedsBehindABuffer) {
    EXPECT_EQ(blamed(batches("4=hang 150=slow 151=slow 152=slow", "BUFFER=1") + " --timeout 1s"),
              (Blamed{{4, "hung"}}));
    EXPECT_THAT(run("karst gen --timeout 200ms" + batches("1=chatter")).err,
                HasSubstr("hung: no level within 0.2 s\n| blah"));
}

TEST_F(Exec, AHangThatComesOnlyInABatchIsNotPassed) {
    write("g.sh", "for s in $(seq $1 $2); do test $((s - $1)) = 6 && exec sleep 60; printf '<.>\\n\\n'; done");
    const Finished finished = run("karst sweep --seeds 1..16 --threads 1 --timeout 3s --exec 'sh g.sh {first} {last}'");
    EXPECT_EQ(finished.status, 1);
    EXPECT_THAT(finished.out, HasSubstr("hung, but its parts are quick"));
}

TEST_F(Exec, CutsEndlessOutputShort) {
    EXPECT_EQ(blamed(batches("60=flood") + " --timeout 60s"), (Blamed{{60, "unreadable"}}));
    const Finished endless = run(R"(karst gen --timeout 60s --exec 'yes {seed} | tr -d "\n"')");
    EXPECT_EQ(endless.status, 1);
    EXPECT_THAT(endless.err, HasSubstr("unreadable: it printed more than the limit of 32 MiB"));
}

TEST_F(Exec, ReportsLevelsThatDependOnWhatRanBefore) {
    // No batch starts with these seeds: the first is one seed long, and the next reaches to the middle.
    for (const char* environment : {"", "BUFFER=1"}) {
        const std::string log = run("karst sweep --seeds 1..60 --threads 1 --timeout 60s --rejects -" +
                                    batches("19=drift 20=drift 53=tire 54=tire", environment))
                                    .out;
        EXPECT_THAT(log, ::testing::ContainsRegex("\n(19|20),0,0,not_reproducible regions.max"));
        EXPECT_THAT(log, ::testing::ContainsRegex("\n5[34],0,0,not_reproducible,"));
    }
    EXPECT_THAT(run(R"(karst sweep --seeds 1..9 --exec 'echo >>n; sed "s/^/.../" n # {seed}')").out,
                HasSubstr("not_reproducible: made again, it is another level"));
}

TEST_F(Exec, TellsTheCauseOfACrashEverywhere) {
    const std::string summary =
        run("karst sweep --seeds 1..20 --json a.json --html a.html --save-rejects bad" + batches("5=crash")).out;
    const Finished gen = run("karst gen --seed 5 -o none.txt" + batches("5=crash"));
    EXPECT_EQ(gen.status, 1);
    EXPECT_FALSE(std::filesystem::exists(path("none.txt")));
    for (const std::string& text :
         {summary, gen.err, read("a.json"), read("a.html"), read("bad/seed-5.log"), run("karst merge a.json").out}) {
        EXPECT_THAT(text, ::testing::ContainsRegex("signal 11|status 139"));
        EXPECT_THAT(text, HasSubstr("no room at 5"));
    }
}

TEST_F(Exec, KeepsAProgramsWordsAsText) {
    write("evil.sh", R"(test $1 = 2 && printf '<script>\033[2J\377' >&2 && exit 1; echo '<.>')");
    const std::string summary =
        run("karst sweep --seeds 1..3 --exec 'sh evil.sh {seed}' --html a.html --json a.json").out;
    EXPECT_EQ(summary.find('\033'), std::string::npos);
    EXPECT_THAT(read("a.html"), HasSubstr("&#60;script&#62;"));
    EXPECT_EQ(nlohmann::json::parse(read("a.json"))["incidents"][0]["seed"], "2");
}

TEST_F(Exec, StopsEarlyIfTheCommandIsOfNoUse) {
    const std::string words = "karst sweep --seeds 1..1000000000 --json a.json --exec ";
    expect_refusal(words + "'./missing {seed}'", "not found");
    expect_refusal(words + "'true {first} {last}'", "no level");
    expect_refusal(words + "'sleep 60 # {seed}' --timeout 50ms", "hung");
    expect_refusal(words + "'seq {first} {last} | sed s/.*/.../'", "an empty line after each");
    for (const char* command : {"true", "'true {first}'", "'true {seed} {first} {last}'"})
        expect_refusal(words + command, "needs either {seed}");
    EXPECT_FALSE(std::filesystem::exists(path("a.json")));
}

TEST_F(Exec, ShardsAndCheckpointsGiveTheWholeResult) {
    const std::string words = "karst sweep --seeds 1..120 --max-rejected 50%" + batches("30=crash 100=skip");
    output_of(words + " --threads 1" + outputs("whole"));
    for (const char* part : {"0", "1", "2"}) output_of(concat(words, " --shard ", part, "/3", outputs(part)));
    output_of("karst merge 0.json 1.json 2.json --max-rejected 50%" + outputs("merged"));
    expect_same_outputs("whole", "merged");

    // The first run is told to stop when seed 80 comes.
    write("moody.sh", "((80 < $1 || 80 > $2)) || [[ -e once ]] || { : >once; kill -TERM \"$(cat pid)\"; sleep 60; }\n" +
                          read("moody.sh"));
    const std::string again = words + " --checkpoint c" + outputs("resumed");
    EXPECT_EQ(run("echo $$ >pid; exec " + program_path() + again.substr(5) + " --threads 1").status, 130);
    EXPECT_THAT(run(again).err, HasSubstr("resuming after"));
    expect_same_outputs("whole", "resumed");
    expect_refusal("karst sweep --seeds 1..120 --checkpoint c" + batches() + outputs("resumed"), "source of levels");
}

TEST_F(Exec, SearchesAndPacks) {
    EXPECT_THAT(run("karst sweep --seeds 1..999 --first 9" + batches("3=crash")).out,
                HasSubstr(" 1 2 4 5 6 8 9 10 11\n"));
    EXPECT_THAT(output_of("karst sweep --seeds 1..60 --top 2 --by exit_distance --pack top.pack" + batches()),
                ::testing::ContainsRegex("42 +seed 39\n.* 41 +seed 38\n"));
    EXPECT_THAT(output_of("karst verify top.pack" + batches()), HasSubstr("2 levels made again, all as the pack says"));
    EXPECT_THAT(run("karst verify top.pack" + batches("38=crash")).out, HasSubstr("seed 38 is rejected: crashed"));
}

TEST_F(Exec, NeverRunsACommandFromAFile) {
    output_of(
        "karst sweep --seeds 1..9 --json a.json --pack a.pack --exec 'touch ran; echo \"<.>\" # {seed}' && rm ran");
    expect_refusal("karst verify a.pack", "give it with --exec");
    for (const char* file : {"a.json", "a.pack"}) EXPECT_EQ(run(concat("karst gen ", file)).status, 2);
    output_of("karst merge a.json --html a.html");
    EXPECT_FALSE(std::filesystem::exists(path("ran")));
}

TEST_F(Exec, NoChildOutlivesKarst) {
    // Each process inherits the pipe to cat, which ends only when the last of them has.
    for (const std::string signal : {"KILL", "TERM"})
        for (const std::string command : {"sweep --seeds 1..9", "gen"})
            EXPECT_EQ(run(concat("{ sh -c 'echo $$ >pid; exec \"$@\"' - ", program_path(), ' ', command,
                                 " --timeout 100s --exec 'trap \"\" TERM; sleep 100 & kill -", signal,
                                 " $(cat pid); wait # {seed}' 9>&1 & } | timeout 20 cat"))
                          .status,
                      0);
    EXPECT_EQ(run("karst gen --exec 'sleep 100 & echo \"<.>\" # {seed}' 9>&1 | timeout 20 cat").out, "<.>\n");
}

TEST_F(Exec, BenchAndSlurmRunTheCommandWhereItWasTyped) {
    EXPECT_THAT(output_of("karst bench --time 100ms --budget 1min --threads 1" + batches()), HasSubstr("PASS"));
    output_of(
        "karst slurm --seeds 1..40 --shards 2 --dir job --dry-run --max-rejected 50% --rejects bad.csv --html a.html" +
        batches("9=crash"));
    output_of("export KARST_COMMAND='bash moody.sh {first} {last} 9=crash'; cd job && for i in 0 1; do "
              "SLURM_ARRAY_TASK_ID=$i SLURM_CPUS_PER_TASK=1 bash sweep.sbatch; done; "
              "bash merge.sbatch");
    EXPECT_THAT(read("bad.csv"), HasSubstr("\n9,0,0,crashed"));
    EXPECT_EQ(nlohmann::json::parse(read("job/result.json"))["rejected"], 6);
}

TEST_F(Exec, SavesTheFirstRejectedLevels) {
    const Finished saving = run("karst sweep --seeds 1..99 --save-rejects bad --save-limit 2" + batches());
    EXPECT_THAT(saving.err, HasSubstr("saved 2 of 14 rejects in bad"));
    EXPECT_EQ(output_of("ls bad"), "seed-14.png\nseed-14.txt\nseed-7.png\nseed-7.txt\n");
    EXPECT_EQ(read("bad/seed-7.txt"), "<.........>#.\n");

    output_of("karst sweep cave --set attempts=1 --seeds 1..1 --save-rejects caves");
    EXPECT_EQ(read("caves/seed-1.txt"), run("karst gen cave --set attempts=1 --seed 1").out);
}

TEST_F(Exec, CheckNamesAndSavesLevelsByTheirSeeds) {
    write("a.jsonl", R"({"seed": 70, "rows": ["<.>"]}
{"seed": 77, "rows": ["<.>#."]}
{"seed": "77", "rows": ["<>#."]}
{"rows": ["<#>"]}
)");
    const Finished piped = run("karst check --rejects r.csv --json r.json --save-rejects bad <a.jsonl");
    EXPECT_THAT(piped.out, HasSubstr("Rejected: seed=77 seed=77 stdin:4\n"));
    EXPECT_EQ(output_of("cut -d, -f2,12 r.csv"), "level,seed\n2,77\n3,77\n4,\n");
    EXPECT_EQ(nlohmann::json::parse(read("r.json"))["rejected_examples"][0]["seed"], "77");
    EXPECT_EQ(output_of("cat bad/seed-77.txt bad/level-3-stdin.txt bad/level-4-stdin.txt"), "<.>#.\n<>#.\n<#>\n");
    EXPECT_THAT(run("karst check a.jsonl").out, HasSubstr("a.jsonl:seed=77"));
    for (const char* words : {"bad --save-rejects bad/", "bad/seed-77.txt --save-rejects bad", ". --save-rejects new"})
        expect_refusal(concat("karst check ", words), "overlaps the input");
}

} // namespace
} // namespace karst::test
