#include "engine/core/text.hpp"
#include "engine/recipe/builtin.hpp"
#include "engine/sweep/seeds.hpp"
#include "tests/support/long_sweep.hpp"

#include <random>

namespace karst::test {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

class Merge : public LongSweep {
protected:
    void sweep(const std::string& seeds, const std::string& name, const std::string& options = "") const {
        output_of("karst sweep small.toml --seeds " + seeds + outputs(name) + options);
    }
    /// s0 to s2, and whole.
    void sweep_shards(const std::string& options = "") const {
        sweep("1..1000", "whole", options);
        for (int k = 0; k < 3; ++k) sweep("1..1000", concat('s', k), concat(options, " --shard ", k, "/3"));
    }
};

/// The set with seed `base` + i for each bit i.
SeedSet set_of(std::uint32_t bits, std::uint64_t base) {
    SeedSet seeds;
    for (std::uint64_t i = 0; i < 32; ++i)
        if ((bits >> i) & 1) seeds.append({base + i, base + i});
    return seeds;
}

TEST(Shards, DifferenceAndPartsAgreeWithSetsOfBits) {
    std::mt19937 random(1);
    for (int round = 0; round < 500; ++round) {
        const std::uint64_t base = round % 2 == 0 ? 0 : UINT64_MAX - 31;
        const auto a = static_cast<std::uint32_t>(random());
        const auto b = static_cast<std::uint32_t>(random());
        const SeedSet seeds = set_of(a, base);
        ASSERT_EQ(seeds.without(set_of(b, base)), set_of(a & ~b, base));

        const std::uint64_t count = 1 + random() % 40;
        SeedCursor cursor(seeds);
        for (std::uint64_t index = 0; index < count; ++index) {
            const SeedSet shard = seeds.shard(index, count);
            ASSERT_LE(shard.size() - seeds.size() / count, 1U);
            ASSERT_EQ(shard, cursor.take(shard.size()));
        }
        ASSERT_EQ(cursor.take(1).size(), 0U);
    }
}

TEST_F(Merge, ShardsInAnyOrderGiveOneRun) {
    sweep_shards(" --heat-map dead_ends,exit_ratio");
    const Finished merged = run("karst merge s2.json s0.json s1.json --complete" + outputs("all"));
    EXPECT_EQ(merged.err, "");
    expect_same_outputs("all", "whole");
    EXPECT_THAT(read("all.json"), HasSubstr("\"x\": \"dead_ends\""));
}

TEST_F(Merge, EveryBuiltInRecipeComesBackFromItsResult) {
    for (const BuiltinRecipe& builtin : builtin_recipes()) {
        write("small.toml", builtin.toml);
        const std::string size = " --set width=74 --set height=42 --set attempts=1"; // the pieces of `mine` need that
        sweep("1..4", "whole", size);
        sweep("1..2", "a", size);
        output_of("karst sweep a.json --seeds 3..4" + outputs("b") + " && karst merge b.json a.json" + outputs("all"));
        expect_same_outputs("all", "whole");
    }
}

TEST_F(Merge, MergedResultsMergeAgainWithTheirTop) {
    sweep_shards(" --top 25 --by open --lowest");
    output_of("karst merge s2.json s0.json" + outputs("ends") + " && karst merge s1.json ends.json" + outputs("all"));
    expect_same_outputs("all", "whole");
}

TEST_F(Merge, InterleavedSeedsAndEmptyShardsMerge) {
    sweep("1..60,18446744073709551615", "whole");
    sweep("1..9,30..39,18446744073709551615", "a");
    sweep("10..29,40..60", "b");
    sweep("5", "none", " --shard 1/2");
    output_of("karst merge b.json none.json a.json --complete" + outputs("all"));
    expect_same_outputs("all", "whole");
}

TEST_F(Merge, LogsAreFoundBesideTheirResultsOrByContent) {
    sweep_shards();
    output_of("mkdir moved; mv s0.* moved; mv s1.csv renamed");
    expect_refusal("karst merge moved/s0.json s?.json --csv all.csv", "the log of s1.json is missing: s1.csv");
    output_of("karst merge moved/s0.json s?.* renamed" + outputs("all"));
    expect_same_outputs("all", "whole");

    output_of("sed -i 5d s2.bad");
    expect_refusal("karst merge s2.json --rejects -", "has changed");
    expect_refusal("karst merge s2.csv --csv all.csv", "JSON results too");
    output_of("karst sweep small.toml --seeds 1..9 --json bare.json");
    expect_refusal("karst merge bare.json --csv all.csv", "bare.json was made without --csv");
    expect_same_outputs("all", "whole");
}

TEST_F(Merge, ManyLogsNeedFewOpenFiles) {
    output_of(
        "for k in {0..23}; do karst sweep small.toml --seeds 1..48 --shard $k/24 --json s$k.json --csv s$k.csv; done");
    sweep("1..48", "whole");
    output_of("ulimit -n 20; karst merge s*.json --csv all.csv");
    EXPECT_EQ(read("all.csv"), read("whole.csv"));
}

TEST_F(Merge, NamesMissingRangesAtTheEndsToo) {
    sweep_shards();
    const Finished partial = run("karst merge s1.json");
    EXPECT_EQ(partial.status, 0);
    EXPECT_THAT(partial.err, HasSubstr("667 seeds missing: 1..334, 668..1000"));
    sweep("1101..1200", "later");
    expect_refusal("karst merge whole.json later.json --complete --json all.json", "missing: 1001..1100");
    EXPECT_THAT(output_of("ls"), Not(HasSubstr("all.json")));
}

TEST_F(Merge, RefusesOverlapsAndMixtures) {
    sweep("1..100", "a");
    sweep("91..120", "b");
    expect_refusal("karst merge a.json b.json", "a.json and b.json overlap: both hold the seeds 91..100");
    expect_refusal("karst merge a.json a.json", "overlap");
    for (const auto& [options, cause] : {std::pair{" --set width=6", "another recipe"},
                                         {" --metrics dead_ends", "another set of metrics"},
                                         {" --top 2 --by open", "another --top"},
                                         {" --heat-map open,regions", "another --heat-map"},
                                         {" --first 2", "--first"}}) {
        sweep("101..120", "b", options);
        expect_refusal("karst merge a.json b.json", cause);
    }
    expect_refusal("head -c 900 a.json >cut.json; karst merge cut.json", "cut.json");
    expect_refusal("karst merge a.json --json x --csv x", "the same file");
}

TEST_F(Merge, GatesAndSuggestsACommandThatWorks) {
    sweep_shards();
    for (const char* options : {"", " --json 'all of it.json'"}) {
        const Finished merged = run(concat("karst merge s?.json --max-rejected 0", options));
        EXPECT_EQ(merged.status, 1);
        const Finished shown = run(merged.out.substr(merged.out.find("karst gen")));
        EXPECT_EQ(shown.status, 1) << shown.err;
        EXPECT_EQ(std::count(shown.out.begin(), shown.out.end(), '\n'), 4);
    }
}

TEST_F(Merge, BadShardsAreRefused) {
    for (const char* shard : {"3/3", "0/0", "2", "1/2/3", "a/b", "0/1000001"})
        expect_refusal(concat("karst sweep small.toml --seeds 1..9 --shard ", shard), "--shard: expected K/N");
}

/// The real Slurm is in slurm.sh. Here the scripts run by hand.
TEST_F(Merge, SlurmScriptsGiveOneRunWhateverTheNames) {
    const std::string submit = "karst slurm small.toml --seeds 1..1000 --dir \"it's a \\$job\" --dry-run";
    const std::string options = outputs("all") + " --metrics dead_ends";
    EXPECT_THAT(output_of(submit + " --shards 2" + options), HasSubstr("--dependency=afterany:"));
    output_of("cd it*; export SLURM_CPUS_PER_TASK=2; SLURM_ARRAY_TASK_ID=1 bash sweep.sbatch");
    expect_refusal("cd it*; bash merge.sbatch", "missing: 1..500");
    output_of("cd it*; SLURM_CPUS_PER_TASK=1 SLURM_ARRAY_TASK_ID=0 bash sweep.sbatch && bash merge.sbatch");
    sweep("1..1000", "whole", " --metrics dead_ends");
    expect_same_outputs("all", "whole");

    expect_refusal(submit + " --shards 3" + options, "another number of shards (2, not 3)");
    expect_refusal(submit + " --shards 2 --json no/such", "cannot write");
    expect_refusal(submit + " --shards 2 --csv -", "a job writes to files");
    expect_refusal("karst slurm small.toml --seeds 1..9 --shards 2 --dir . --dry-run", "is not empty");
}

TEST_F(Merge, SlurmSaysWhenSbatchFails) {
    expect_refusal("mkdir bin; printf '#!/bin/sh\\nexit 1' >bin/sbatch; chmod +x bin/sbatch\n"
                   "PATH=$PWD/bin:$PATH karst slurm small.toml --seeds 1..9 --shards 2 --dir job",
                   "Nothing was submitted");
}

} // namespace
} // namespace karst::test
