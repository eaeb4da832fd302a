// `karst bench` as a user runs it. Budgets are ones that every machine meets, or none.

#include "engine/json/json.hpp"
#include "engine/recipe/builtin.hpp"
#include "kernels/dispatch.hpp"
#include "tests/support/program.hpp"
#include "tools/device/report.hpp"

namespace karst::device {
namespace {

using ::testing::AllOf;
using ::testing::ContainsRegex;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

class Bench : public test::InFolder {
protected:
    const std::string quick = "karst bench --time 20ms --threads 1 --isa scalar ";

    [[nodiscard]] Report report_in(const std::string& name) const { return read_report_json(read(name), name); }
};

TEST_F(Bench, ReportsAllThatAGameNeedsToKnow) {
    const std::string text = output_of("karst bench cave --time 100ms --threads 3 --json out.json");
    const Report report = report_in("out.json");
    for (const std::string& part : std::vector<std::string>{"first call", "p50", "p99", "worst", "slowest seeds",
                                                            "peak memory", report.machine.cpu, report.machine.compiler})
        EXPECT_THAT(text, HasSubstr(part));
    EXPECT_EQ(output_of("karst --version"), "karst " + report.machine.karst_version + '\n');

    const RecipeCost& cost = report.recipes.at(0);
    EXPECT_GT(cost.first_call.seconds, 0);
    EXPECT_GT(cost.times.p50.seconds, 0);
    EXPECT_LE(cost.times.p50.seconds, cost.times.p99.seconds);
    EXPECT_LE(cost.times.p99.seconds, cost.times.worst.seconds);
    EXPECT_LE(cost.times.p99.seconds, cost.times.p99.wall * 1.0001);
    std::vector<std::string> steps;
    double shares = 0;
    for (const StepTime& step : cost.steps) {
        steps.push_back(step.label());
        shares += step.share;
        EXPECT_GT(step.seconds, 0);
        EXPECT_THAT(text, HasSubstr(step.label()));
    }
    EXPECT_THAT(steps, ElementsAre("1 noise", "2 automaton", "3 keep_largest", "4 stairs", "checks"));
    EXPECT_NEAR(shares, 1, 1e-9);

    auto sweep = cost.sweeps.begin();
    ASSERT_EQ(cost.sweeps.size(), 3 * kernels::available_tables().size());
    for (const int threads : {1, 2, 3}) {
        for (const kernels::Table* table : kernels::available_tables()) {
            EXPECT_EQ(sweep->isa, table->name);
            EXPECT_EQ(sweep->threads, threads);
            EXPECT_GT(sweep++->seeds_per_second, 0);
        }
    }
}

TEST_F(Bench, NamesAStepByItsIdOrElseByTheNumberThatSetTakes) {
    write("r.toml", "step = [{ use = 'noise' }, { use = 'automaton', id = 'smooth' }, { use = 'automaton' }]");
    EXPECT_THAT(output_of(quick + "r.toml --json out.json"),
                AllOf(HasSubstr("smooth (automaton)"), HasSubstr("2 automaton")));
    EXPECT_EQ(report_in("out.json").recipes.at(0).steps.at(1).id, "smooth");
}

TEST_F(Bench, CoversTheBuiltInRecipesByDefault) {
    write("cave", "a file that is no recipe");
    const std::string text = output_of(quick + "--json out.json");
    const Report report = report_in("out.json");
    ASSERT_EQ(report.recipes.size(), builtin_recipes().size());
    for (std::size_t i = 0; i < report.recipes.size(); ++i) {
        EXPECT_EQ(report.recipes[i].name, builtin_recipes()[i].name);
        EXPECT_THAT(text, HasSubstr("\n  " + report.recipes[i].name + ' '));
    }
}

TEST_F(Bench, BudgetDecidesTheExitStatus) {
    EXPECT_THAT(output_of(quick + "cave --budget 60min"), HasSubstr("PASS  cave"));
    const test::Finished over = run(quick + "cave --budget 1ns --json out.json");
    EXPECT_EQ(over.status, 1);
    EXPECT_THAT(over.out, HasSubstr("FAIL  cave"));
    EXPECT_EQ(parse_json(read("out.json"))["fits_budget"], false);
}

TEST_F(Bench, FailsSeedsThatHangOrNeverGiveAWholeRun) {
    write("r.toml", R"(floors = 2
step = [{ use = "map", rows = ["#<...>#"] }, { use = "stamp", floors = "last", at = [3, 0], rows = ["#"] }])");
    for (const std::string budget : {"", " --budget 1min"}) {
        const test::Finished run_of_floors = run("karst bench r.toml --time 50ms --threads 1" + budget);
        EXPECT_EQ(run_of_floors.status, 1);
        EXPECT_THAT(run_of_floors.out, ::testing::HasSubstr("gave a whole run"));
        const test::Finished hang =
            run("karst bench --exec 'test {seed} != 6 || exec sleep 9; echo \"<.>\"' --seeds 6..7 "
                "--timeout 200ms --time 50ms --threads 1" +
                budget);
        EXPECT_EQ(hang.status, 1);
        EXPECT_THAT(hang.out, ::testing::HasSubstr("seed 6, hung"));
    }
}

TEST(Budget, JudgesP99OfEveryRecipe) {
    Report report;
    report.budget.seconds = 0.016;
    report.recipes.resize(2);
    for (RecipeCost& cost : report.recipes) cost.times.whole_seeds = 10;
    report.recipes[1].first_call.seconds = report.recipes[1].times.worst.seconds = 1;
    report.recipes[1].times.p99.seconds = 0.016;
    EXPECT_TRUE(report.passes());
    report.recipes[0].times.whole_seeds = 0;
    EXPECT_FALSE(report.passes()) << "a recipe that never gives a level";
    report.recipes[0].times.whole_seeds = 1;
    report.recipes[1].times.p99.seconds = 0.0161;
    EXPECT_FALSE(report.passes());
}

TEST(Budget, JudgesTheFigureThatIsAskedFor) {
    RecipeCost cost;
    cost.times.whole_seeds = 1;
    cost.times.p50 = {1, 9};
    cost.times.p99 = {2, 9};
    cost.times.worst = {3, 9};
    for (const auto& [at, seconds] : {std::pair{"p50", 1.0}, {"p99", 2.0}, {"worst", 3.0}}) {
        EXPECT_TRUE((Budget{seconds, at}.admits(cost))) << at;
        EXPECT_FALSE((Budget{seconds - 0.1, at}.admits(cost))) << at;
    }
}

TEST_F(Bench, MemoryIsABudgetToo) {
    EXPECT_THAT(output_of(quick + "cave --memory '64 GiB' --json out.json"), HasSubstr("PASS  cave: peak memory"));
    EXPECT_EQ(report_in("out.json").budget.bytes, std::uint64_t{64} << 30);
    const test::Finished over = run(quick + "cave --budget 1min --memory 100kb --json out.json");
    EXPECT_EQ(over.status, 1);
    EXPECT_THAT(over.out, AllOf(HasSubstr("PASS  cave: p99"), HasSubstr("FAIL  cave: peak memory")));
    EXPECT_EQ(parse_json(read("out.json"))["fits_budget"], false);
}

TEST_F(Bench, AMemoryBudgetHoldsForSeedsThatAreNotTimed) {
    write("g.sh", "test $1 != 300 || dd if=/dev/zero of=/dev/null bs=200M count=1; test $1 != 302 && echo '<.>'");
    const std::string bench = "karst bench --time 20ms --threads 1 --exec 'sh g.sh {seed}' --memory 150MB --seeds ";
    EXPECT_THAT(output_of(bench + "1..299"), HasSubstr("peak memory of 1..299 is"));
    const test::Finished over = run(bench + "1..301 --json out.json");
    EXPECT_EQ(over.status, 1);
    const RecipeCost cost = report_in("out.json").recipes.at(0);
    EXPECT_LT(cost.times.seeds, 300U);
    EXPECT_GT(cost.peak_bytes, 200'000'000U);
    EXPECT_EQ(cost.weighed, "1..301");

    const test::Finished crashed = run(bench + "1..299 --seeds 302");
    EXPECT_EQ(crashed.status, 1);
    EXPECT_THAT(crashed.out, HasSubstr("302"));
}

TEST_F(Bench, LevelsChunksAndProgramsHaveTheSameOptionsAndFiles) {
    write("w.toml", "width = 4096\nheight = 4096\nstep = [{ use = 'noise' }, { use = 'automaton' }]");
    for (const std::string source : {"cave", "w.toml --chunk 32x16", "--exec 'echo \"<.>\" #{seed}'"}) {
        const std::string bench = quick + source + " --seeds 1..9 --at worst --budget 1min --memory 64GB";
        EXPECT_THAT(output_of(bench + " --json a.json"),
                    AllOf(HasSubstr(": the worst of 1..9"), HasSubstr("so p99 is merely the worst")));
        EXPECT_THAT(output_of(bench + " --against a.json --html a.html"), ContainsRegex("\n    worst +[0-9]"));
        EXPECT_THAT(read("a.html"), AllOf(HasSubstr("PASS"), HasSubstr("Side by side"), HasSubstr("class=\"level\"")));
        EXPECT_EQ(report_json(report_in("a.json")), read("a.json"));
    }
}

TEST_F(Bench, TheWorstSeedOfAProgramMayBeItsLastAndMaySleep) {
    const std::string bench = quick + "--seeds 1..30 --at worst --budget 100ms --exec ";
    const test::Finished slow = run(bench + "'test {seed} != 30 || sleep 0.25; echo \"<.>\"'");
    EXPECT_EQ(slow.status, 1);
    EXPECT_THAT(slow.out, HasSubstr("the worst of 1..30 (seed 30"));
    EXPECT_THAT(run(bench + "'test {seed} != 30 || exit 3; echo \"<.>\"'").out, HasSubstr("seed 30, crashed"));
}

TEST_F(Bench, FailsABuildThatGotSlowerAndKeepsTheBaseline) {
    const std::string bench = "karst bench cave --seeds 1..20 --time 2s --threads 1 --isa scalar ";
    output_of(quick + "cave --json old.json");
    Report old = report_in("old.json");
    const auto pretend = [&](double seconds) {
        LevelTimes& times = old.recipes[0].times;
        times.levels = 20;
        times.mean = times.p50 = times.p99 = {seconds, seconds, seconds, seconds};
        write("old.json", report_json(old));
    };
    pretend(1e-9);
    const test::Finished slower = run(bench + "--against old.json --json old.json --max-slowdown 10%");
    EXPECT_EQ(slower.status, 1);
    EXPECT_THAT(slower.out, HasSubstr("is more than 10% slower than in old.json"));
    EXPECT_EQ(read("old.json"), report_json(old));
    pretend(1000);
    EXPECT_THAT(output_of(bench + "--against old.json --json old.json --max-slowdown 0"), HasSubstr("PASS"));
    EXPECT_NE(read("old.json"), report_json(old));
}

TEST_F(Bench, ThePageHoldsOtherDevicesToTheBudgetAndKeepsTheirTextAsText) {
    output_of(quick + "cave --json pi.json; cp pi.json deck.json");
    Report pi = report_in("pi.json");
    pi.machine.cpu = "<script>\x1b[2J";
    pi.recipes[0].times.p99.seconds = 7200;
    write("pi.json", report_json(pi));
    EXPECT_THAT(output_of(quick + "cave --budget 1min --against pi.json --against deck.json --html a.html"),
                Not(HasSubstr("\x1b")));
    EXPECT_THAT(read("a.html"), AllOf(HasSubstr("misses this budget on &#60;script"), HasSubstr("deck.json"),
                                      HasSubstr("karst gen cave"), Not(HasSubstr("<script"))));
    expect_refusal(quick + "cave --against pi.json --html pi.json", "pi.json");
}

TEST_F(Bench, ReadsBudgetsAsPeopleTypeThem) {
    for (const char* typed : {"16ms", "'16 ms'", "16MS", "0.016s", ".016s", "16000us", "16000µs"}) {
        EXPECT_NE(run(quick + "cave --seeds 1 --json out.json --budget " + typed).status, 2) << typed;
        EXPECT_DOUBLE_EQ(report_in("out.json").budget.seconds.value(), 0.016) << typed;
    }
}

TEST_F(Bench, RefusesBadInputAndWritesNothing) {
    for (const char* typed : {"16", "0ms", "-1ms", "ms", "16,7ms", "16m", "nanms", "infs", "''"})
        expect_refusal(std::string("karst bench --json out.json --budget ") + typed, "--budget: expected a time");
    for (const char* typed : {"8", "8M", "0MB", "-8MB", "8,5MB", "nanMB"})
        expect_refusal(std::string("karst bench --memory ") + typed, "--memory: expected a size");
    expect_refusal("karst bench --at p90", "--at: expected p50, p99 or worst");
    expect_refusal("karst bench --max-slowdown 5%", "goes with --against");
    expect_refusal("karst bench --time 10", "--time: expected a time");
    expect_refusal("karst bench kave --json out.json", "kave");
    expect_refusal("karst bench cave --isa mmx", "mmx");
    expect_refusal("karst bench cave --set rng=rot.js --seeds 0..9", "rot.js");
    expect_refusal("karst bench cave --json absent/out.json", "absent/out.json");
    expect_refusal("karst bench cave --against absent.json", "absent.json");
    expect_refusal(quick + "cave --json /dev/full", "/dev/full");
    EXPECT_THAT(files(), IsEmpty());
}

TEST_F(Bench, WarnsWhenLevelsAreTooFewForP99) {
    EXPECT_THAT(output_of(quick + "cave --seeds 7"), HasSubstr("only 1 level timed"));
}

TEST_F(Bench, JsonOnStandardOutputHoldsSeedsAsText) {
    const std::string json = output_of(quick + "cave --seeds 9007199254740993 --json -");
    EXPECT_EQ(parse_json(json)["recipes"][0]["slowest"][0]["seed"], "9007199254740993");
    EXPECT_EQ(report_json(read_report_json(json, "-")), json);
}

TEST_F(Bench, ComparesWithAnotherDevice) {
    output_of(quick + "cave --json old.json");
    Report old = report_in("old.json");
    old.machine.cpu = "Abacus";
    old.recipes[0].times.levels = 1;
    old.recipes[0].times.p50 = {7200, 7200, 7200, 7200};
    old.recipes[0].times.p99 = {1e-9, 1e-9, 1e-9, 1e-9};
    write("old.json", "\xef\xbb\xbf" + report_json(old));
    EXPECT_THAT(output_of(quick + "cave --seeds 1 --against old.json"),
                AllOf(HasSubstr("Abacus"), ContainsRegex("p50 +2 h 00 min[^\n]* to [^\n]*, faster"),
                      ContainsRegex("p99 +1.00 ns[^\n]* to [^\n]*, slower"), Not(HasSubstr("has changed"))));
}

TEST_F(Bench, FindsARecipeByItsContentAndThenByItsName) {
    output_of("karst recipes cave > a.toml; cp a.toml b.toml; " + quick + "a.toml --json old.json");
    EXPECT_THAT(output_of(quick + "b.toml --against old.json"), ContainsRegex("b.toml +then +now\n"));
    output_of("sed -i 's/^width = 80/width = 60/' a.toml b.toml");
    expect_refusal(quick + "b.toml --against old.json", "no recipe in common with this run; bench a.toml");
    EXPECT_THAT(output_of(quick + "a.toml --against old.json --json old.json"), HasSubstr("the recipe has changed"));
    EXPECT_EQ(report_in("old.json").recipes.at(0).width, 60);
}

TEST_F(Bench, NamesWhatIsWrongWithAnOldResult) {
    const std::string good = output_of(quick + "cave --json -");
    const auto expect_refused = [&](const std::string& text, const std::string& cause) {
        write("old.json", text);
        expect_refusal(quick + "cave --against old.json", "old.json: " + cause);
    };
    const auto changed = [&](const char* pointer, const Json& value) {
        Json json = parse_json(good);
        json[Json::json_pointer(pointer)] = value;
        return json.dump();
    };
    expect_refused(good.substr(0, good.size() / 2), "not valid JSON");
    expect_refused("[1]", "this is not a result of karst bench");
    expect_refused(output_of("karst sweep cave --seeds 1 --json -"), "this is not a result of karst bench");
    expect_refused(changed("/version", 2), "its format version is 2");
    expect_refused(changed("/recipes/0/p99_seconds", "fast"), "\"p99_seconds\" must be a number");
    expect_refused(changed("/recipes/0/width", -1), "\"width\" must be a count");
    expect_refused(changed("/machine", Json::object()), "\"cpu\" is missing");
    expect_refused(std::string(100'000, '['), "the JSON nests");
}

TEST_F(Bench, AnInterruptedRunLeavesNoFile) {
    const test::Finished stopped = run("karst bench cave --time 30s --json out.json & "
                                       "while [ -z \"$(ls -A)\" ]; do sleep 0.01; done; kill $!; wait $!");
    EXPECT_EQ(stopped.status, 130);
    EXPECT_THAT(files(), IsEmpty());
}

} // namespace
} // namespace karst::device
