// What a change broke, by seed; and how a build server learns of it.

#include "engine/core/text.hpp"
#include "engine/study/regressions.hpp"
#include "engine/sweep/sweep.hpp"
#include "tests/support/program.hpp"
#include "tests/support/recipes.hpp"

#include <nlohmann/json.hpp>

namespace karst::test {
namespace {

using ::testing::ContainsRegex;
using ::testing::HasSubstr;
using ::testing::Not;

class SeedRegressions : public InFolder {
protected:
    /// Prints the seeds as JSON Lines, of which those in `bad` are broken.
    static std::string levels(const std::string& seeds, const std::string& bad) {
        return concat("sh g.sh ", seeds, " ", bad);
    }
    void sweep(const std::string& name, const std::string& seeds, const std::string& bad) const {
        output_of(concat("karst sweep --exec '", levels("{first} {last}", bad), "' --seeds ", seeds, " --json ", name));
    }

    SeedRegressions() {
        write("g.sh", R"(for seed in $(seq $1 $2); do
    case ,$3, in *,$seed,*) row='<#>';; *) row='<.>';; esac; echo "{\"seed\": $seed, \"rows\": [\"$row\"]}"
done)");
    }
};

TEST_F(SeedRegressions, AreNamedOnSharedSeeds) {
    sweep("a.json", "1..30", "2,12,15");
    sweep("b.json", "10..40", "13,15,35");
    const Finished diff = run("karst diff a.json b.json --exit-code --json d.json");
    EXPECT_EQ(diff.status, 1);
    EXPECT_THAT(diff.out,
                ContainsRegex("Newly broken: 1 seed\n  13 +exit_unreachable regions.max\n\nMended: 1 seed\n  12 "));
    EXPECT_EQ(nlohmann::json::parse(read("d.json"))["broken"][0]["seed"], "13");
    EXPECT_EQ(run("karst diff a.json b.json --fail-if-worse").status, 1);
}

TEST_F(SeedRegressions, AnImprovementFailsOnlyTheStrictGate) {
    const std::string caves = "karst sweep cave --set attempts=1 --seeds 1..300 ";
    output_of(caves + "--json a.json; " + caves + "--set check.open.max=0.9 --json b.json");
    EXPECT_EQ(run("karst diff a.json b.json --exit-code").status, 1);
    EXPECT_THAT(output_of("karst diff a.json b.json --fail-if-worse"), HasSubstr("No seed is newly broken"));
    output_of("karst sweep cave --set attempts=1 --seeds 301..600 --json other.json");
    EXPECT_EQ(run("karst diff b.json other.json --fail-if-worse").status, 1);
}

TEST_F(SeedRegressions, AreFoundBetweenChecks) {
    EXPECT_EQ(run(levels("1 20", "3,4") + " >old.jsonl; karst check old.jsonl --json a.json").status, 1);
    EXPECT_EQ(run(levels("2 30", "4,5,25") + " | karst check --json b.json").status, 1);
    const Finished seeded = run("karst diff a.json b.json --fail-if-worse");
    EXPECT_EQ(seeded.status, 1);
    EXPECT_THAT(seeded.out, ContainsRegex("Newly broken: 1 level\n  stdin:seed=5 .*\n  old.jsonl:seed=3 "));

    output_of("mkdir old new; echo '<#>' | tee old/a.txt new/a.txt old/b.txt new/c.txt; echo '<.>' | tee old/c.txt "
              "new/b.txt");
    EXPECT_EQ(run("karst check old --json a.json; karst check new/ --json b.json").status, 1);
    EXPECT_THAT(output_of("karst diff a.json b.json"),
                ContainsRegex("broken: 1 level\n  new/c.txt .*gone: 1 level\n  old/b.txt"));
    sweep("c.json", "1", "");
    expect_refusal("karst diff a.json c.json", "two of a kind");
}

TEST_F(SeedRegressions, AResultOfTheLastReleaseKnowsItsExamples) {
    sweep("a.json", "1..20", "3,4");
    sweep("b.json", "1..20", "4,5");
    nlohmann::ordered_json old = nlohmann::ordered_json::parse(read("a.json"));
    old.erase("rejected_seeds");
    write("a.json", old.dump());
    output_of("karst merge a.json --json a2.json");
    const std::string text = output_of("karst diff a2.json b.json");
    EXPECT_THAT(text, ContainsRegex("broken: 1 seed\n  5 .*Mended: 1 seed\n  3 "));
    EXPECT_THAT(text, Not(HasSubstr("other reasons")));
}

TEST_F(SeedRegressions, SeedsMayBeGivenTwice) {
    write("known.txt", "# none yet\n");
    sweep("a.json", "@known.txt --seeds 1..5", "");
    write("known.txt", "900\n3\n");
    sweep("a.json", "@known.txt --seeds 1..5", "900");
    EXPECT_THAT(output_of("karst merge a.json"), HasSubstr("6 seeds (1..5, 900)"));
}

TEST_F(SeedRegressions, TheTopMayBeOfRejectedSeeds) {
    const std::string caves =
        "karst sweep cave --set attempts=1 --top 1 --by open --lowest --among rejected --set check.open.min=0 ";
    output_of(caves + "--seeds 1..50 --json 1.json --rejects 1.csv; " + caves +
              "--seeds 51..99 --json 2.json --rejects 2.csv");
    const std::string merged = output_of("karst merge 1.json 2.json --rejects bad.csv");
    EXPECT_THAT(merged, ContainsRegex("Top 1 rejected by lowest open\n[^\n]* seed " +
                                      output_of("tail -n +2 bad.csv | sort -s -t, -k5,5 | head -1 | cut -d, -f1")));
    expect_refusal(caves + "--seeds 1 --pack p.json", "holds accepted seeds");
}

TEST_F(SeedRegressions, JUnitAgreesWithTheGate) {
    const std::string swept =
        concat("karst sweep --exec 'true && ", levels("{first} {last}", "7"), "' --seeds 1..10 --junit a.xml ");
    EXPECT_EQ(run(swept + "--max-rejected 0 --shard 1/2 --json a.json").status, 1);
    EXPECT_THAT(read("a.xml"),
                ContainsRegex("tests=\"2\" failures=\"2\".*name=\"seed 7\">\n *<failure message=\"exit_unr"));
    EXPECT_THAT(read("a.xml"), HasSubstr("true &amp;&amp; sh"));
    output_of(swept + "--max-rejected 10%");
    EXPECT_THAT(read("a.xml"), HasSubstr("failures=\"0\" errors=\"0\" skipped=\"1\""));
    EXPECT_EQ(run("karst merge a.json --max-rejected 50% --junit a.xml").status, 1);
    EXPECT_THAT(read("a.xml"), HasSubstr("<failure message=\"5 seeds missing"));

    EXPECT_EQ(run(levels("1 9", "7") + " | karst check --junit a.xml").status, 1);
    EXPECT_THAT(read("a.xml"), HasSubstr("name=\"stdin:seed=7\""));
    EXPECT_EQ(run("karst check absent.txt --junit a.xml").status, 2);
    EXPECT_THAT(read("a.xml"), HasSubstr("absent.txt could not be read"));
}

/// As if every seed but one were rejected.
SweepResult all_rejected_but(std::uint64_t accepted, SeedRange seeds) {
    SweepResult result = blank_result(recipe_of("cave"), {});
    const std::vector reasons{Reason(Fault::no_floor)};
    result.covered.append(seeds);
    for (std::uint64_t seed = seeds.first; seed <= seeds.last; ++seed)
        result.tally.settle({seed}, seed == accepted ? std::vector<Reason>() : reasons);
    return result;
}

TEST(ListedRejects, AreBoundedAndNeverPassedInSilence) {
    constexpr std::uint64_t last = max_listed_rejects + 500;
    const SweepResult whole = all_rejected_but(last, {1, last});
    const RejectedSeeds& listed = whole.tally.rejected_seeds;
    EXPECT_EQ(listed.rows().size(), max_listed_rejects);
    EXPECT_EQ(listed.unlisted_from(), max_listed_rejects + 1);

    SweepResult parts = all_rejected_but(last, {1000, last});
    parts.tally.merge(all_rejected_but(last, {1, 999}).tally);
    EXPECT_TRUE(parts.tally.rejected_seeds == listed);
    EXPECT_TRUE(read_sweep_json(sweep_json(whole), "").tally.rejected_seeds == listed);

    EXPECT_EQ(regressions_between(whole, whole).gap, "");
    EXPECT_THAT(regressions_between(whole, all_rejected_but(last - 1, {1, last})).gap, HasSubstr("only below 100001"));
    EXPECT_EQ(regressions_between(whole, all_rejected_but(last, {last, last})).gap, "");
}

} // namespace
} // namespace karst::test
