#include "engine/core/error.hpp"
#include "engine/store/checkpoint.hpp"
#include "tests/support/long_sweep.hpp"

#include <thread>

namespace karst::test {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;

/// 1,000 seeds across 2^63.
const std::string seed_text = "9223372036854775708..9223372036854776707";
const std::string sweep = "karst sweep small.toml --seeds " + seed_text;
const std::string resumable = sweep + " --checkpoint run.checkpoint" + outputs("run");

class Checkpoints : public LongSweep {
protected:
    [[nodiscard]] Recipe recipe() const { return read_recipe(parse_toml(read("small.toml"), "small.toml")); }

    /// Leaves what a kill does: a checkpoint after some seeds, and logs that run on past it and end in mid-row.
    void die_midway(SweepOptions options = {}) const {
        options.log_all = options.log_rejects = true;
        options.log_pack = !options.top;
        const SeedSet seeds = parse_seeds(seed_text);
        Checkpoint checkpoint(path("run.checkpoint"), blank_result(recipe(), options), seeds,
                              {path("run.csv"), path("run.bad"), path("run.pack")});
        const SweepResult part = continue_sweep(checkpoint.start(), SeedCursor(seeds).take(300), options,
                                                [&](const SweepResult& /*so_far*/, const LogRows& rows) {
                                                    checkpoint.logs().add(rows);
                                                    return true;
                                                });
        checkpoint.save(part, false);
        LogRows torn{"1,0,1\n2,", "2,"};
        torn.pack.add(12, R"(    {"seed": "1", "attempt": 0, "hash": "12)");
        checkpoint.logs().add(torn);
    }

    void expect_resumes(const std::string& options) const {
        output_of(sweep + outputs("whole") + options);
        output_of(resumable + " --threads 3" + options);
        expect_same_outputs("run", "whole");
        EXPECT_THAT(read("run.json"), HasSubstr("\"resumed_seeds\": 300,"));
    }

    void expect_untouched(const std::string& command, const std::string& cause) const {
        const std::string before = output_of("cksum *");
        expect_refusal(command, cause);
        EXPECT_EQ(output_of("cksum *"), before) << command;
    }

    /// Starts a sweep without end as $!, and waits until it has logged some seeds.
    static std::string endless() {
        return "karst sweep small.toml --seeds 1..1000000000000 --threads 1 --checkpoint run.checkpoint --json "
               "run.json "
               "--csv run.csv &\nuntil [[ $(find . -name 'run.csv.*.part' -size +2) ]]; do sleep 0.01; done\n";
    }
};

TEST_F(Checkpoints, ResumeGivesAnUnbrokenRunAndLeavesNothingElse) {
    die_midway();
    expect_resumes("");
    EXPECT_THAT(files(), ElementsAre("run.bad", "run.checkpoint", "run.csv", "run.json", "run.pack", "small.toml",
                                     "whole.bad", "whole.csv", "whole.json", "whole.pack"));
}

TEST_F(Checkpoints, TopSurvivesResume) {
    SweepOptions options;
    options.top = {20, Metric::exit_distance, false};
    die_midway(options);
    expect_resumes(" --top 20 --by exit_distance");
}

TEST_F(Checkpoints, FirstSurvivesResume) {
    SweepOptions options;
    options.first = 400;
    die_midway(options);
    expect_resumes(" --first 400");
    output_of(resumable + " --first 400");
    expect_same_outputs("run", "whole");
}

TEST_F(Checkpoints, AFinishedSweepDeliversAgainWithoutWork) {
    output_of(sweep + outputs("whole") + " && " + resumable);
    output_of("rm run.json; mv run.pack moved");
    expect_untouched(resumable, "run.pack is missing");
    output_of("mv moved run.pack; " + resumable);
    expect_same_outputs("run", "whole");
    EXPECT_THAT(read("run.json"), HasSubstr("\"resumed_seeds\": 1000,"));
}

TEST_F(Checkpoints, AKillBetweenTheRenamingsOfTwoLogsLosesNothing) {
    die_midway();
    const std::string part = output_of("printf %s run.pack.*.part");
    expect_resumes("");
    output_of("rm run.json; mv run.pack " + part + "; " + resumable);
    expect_same_outputs("run", "whole");
}

TEST_F(Checkpoints, AFullDiskAtAnyPointLosesNothing) {
    output_of(sweep + outputs("whole"));
    die_midway();
    for (const char* kibibytes : {"1", "20", "40"}) {
        const Finished full = run(std::string("ulimit -f ") + kibibytes + "; " + resumable);
        EXPECT_EQ(full.status, 2);
        EXPECT_THAT(full.err, HasSubstr("cannot write"));
        EXPECT_EQ(output_of("find . -name run.json -o -name run.csv"), "");
    }
    expect_resumes("");
}

TEST_F(Checkpoints, ASaveThatFailsKeepsTheOneBefore) {
    output_of(sweep + " --checkpoint run.checkpoint");
    const std::string saved = read("run.checkpoint");
    const Finished full = run("ulimit -f 1; " + sweep + " --checkpoint run.checkpoint");
    EXPECT_EQ(full.status, 2);
    EXPECT_THAT(full.err, HasSubstr("cannot write run.checkpoint"));
    EXPECT_EQ(read("run.checkpoint"), saved);
    EXPECT_THAT(files(), ElementsAre("run.checkpoint", "small.toml"));
}

TEST_F(Checkpoints, AnotherJobIsRefused) {
    die_midway();
    expect_untouched(resumable + " --set noise.walls=0.4", "another recipe");
    expect_untouched(resumable + " --shard 0/2", "another range of seeds");
    expect_untouched(resumable + " --metrics dead_ends", "another set of metrics");
    expect_untouched(resumable + " --heat-map regions,open", "another --heat-map");
    expect_untouched(resumable + " --top 3 --by open", "another --top (none, not 3 by highest open)");
    expect_untouched(resumable + " --first 3", "another --first");
    expect_untouched(sweep + " --checkpoint run.checkpoint", "another set of logs");
    expect_untouched(sweep + " --checkpoint small.toml", "would overwrite the input");
    write("notes.txt", "mine");
    expect_untouched(sweep + " --checkpoint notes.txt", "not a checkpoint");
    expect_untouched(sweep + " --checkpoint run.checkpoint --json ./run.checkpoint", "the same file");
}

TEST_F(Checkpoints, ADamagedLogIsRefused) {
    die_midway();
    output_of("sed -i '2s/^9/8/' run.csv.*.part");
    expect_untouched(resumable, "has changed");
    output_of("rm run.csv.*.part");
    expect_untouched(resumable, "is missing");
}

TEST_F(Checkpoints, EveryTruncationAndChangedByteIsRefused) {
    const SweepResult blank = blank_result(recipe(), {});
    const auto open = [&] { const Checkpoint checkpoint(path("run.checkpoint"), blank, parse_seeds("1..9"), {}); };
    open();
    const std::string sound = read("run.checkpoint");
    for (std::size_t at = 0; at < sound.size(); ++at) {
        std::string changed = sound;
        changed[at] ^= 1;
        for (const std::string& damaged : {sound.substr(0, at), changed}) {
            std::filesystem::remove(path("run.checkpoint"));
            write("run.checkpoint", damaged);
            ASSERT_THROW(open(), Error) << at;
            ASSERT_EQ(read("run.checkpoint"), damaged);
        }
    }
    write("run.checkpoint", sound);
    EXPECT_NO_THROW(open());
}

TEST_F(Checkpoints, OneInUseIsRefusedUnderAnyName) {
    const Checkpoint held(path("run.checkpoint"), blank_result(recipe(), {}), parse_seeds(seed_text), {});
    output_of("ln -s run.checkpoint link");
    expect_untouched(sweep + " --checkpoint link", "in use by another process");
}

TEST_F(Checkpoints, ProgressIsSavedWithoutBeingAsked) {
    const SeedSet seeds = parse_seeds("1..100");
    const SweepResult blank = blank_result(recipe(), {});
    {
        Checkpoint checkpoint(path("run.checkpoint"), blank, seeds, {});
        std::this_thread::sleep_for(std::chrono::seconds(1));
        checkpoint.note(run_sweep(recipe(), parse_seeds("1..40"), {}));
    }
    EXPECT_EQ(Checkpoint(path("run.checkpoint"), blank, seeds, {}).start().covered, parse_seeds("1..40"));
}

TEST_F(Checkpoints, SignalsSaveEveryLoggedSeedAndWriteNoResult) {
    for (const char* signal : {"INT", "TERM"}) {
        const Finished stopped = run("rm -f run.*\n" + endless() + "kill -" + signal + " $!; wait $!");
        EXPECT_EQ(stopped.status, 130);
        EXPECT_THAT(stopped.err, HasSubstr("the same command goes on"));
        const std::string last_seed = output_of("tail -n 1 run.csv.*.part | cut -d, -f1 | tr -d '\\n'");
        EXPECT_THAT(read("run.checkpoint"), HasSubstr("\"seeds\": " + last_seed + ","));
        EXPECT_THAT(output_of("ls"), Not(HasSubstr("run.json")));
    }
}

TEST_F(Checkpoints, SpeedCountsTheTimeOfEarlierRuns) {
    SweepResult start = run_sweep(recipe(), parse_seeds("1..40"), {});
    start.timing.seconds = 1000;
    EXPECT_GT(continue_sweep(start, parse_seeds("1..50"), {}).timing.seconds, 1000);
}

TEST_F(Checkpoints, AStreamTakesTheResultButNoLog) {
    output_of("mkfifo pipe");
    for (const char* log : {" --csv -", " --rejects pipe", " --pack /dev/stdout"})
        expect_refusal(sweep + " --checkpoint run.checkpoint" + log, "a log must be a file");
    expect_refusal(sweep + " --checkpoint -", "must be a file");
    expect_refusal(sweep + " --checkpoint run.checkpoint --csv run.csv --rejects no/such", "cannot write no/such");
    expect_refusal(sweep + " --checkpoint run.checkpoint --json no/such", "cannot write no/such");
    EXPECT_THAT(files(), ElementsAre("pipe", "small.toml"));
    EXPECT_THAT(output_of(sweep + " --checkpoint run.checkpoint --json pipe >/dev/null & cat pipe; wait $!"),
                HasSubstr("\"seeds\": 1000,"));
}

} // namespace
} // namespace karst::test
