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
    EXPECT_GT(cost.times.p50, 0);
    EXPECT_LE(cost.times.p50, cost.times.p99);
    EXPECT_LE(cost.times.p99, cost.times.worst);
    std::vector<std::string> steps;
    double shares = 0;
    for (const StepShare& step : cost.times.steps) {
        steps.push_back(step.name);
        shares += step.share;
    }
    EXPECT_THAT(steps, ElementsAre("noise", "automaton", "keep_largest", "stairs", "checks"));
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
    report.budget = 0.016;
    report.recipes.resize(2);
    for (RecipeCost& cost : report.recipes) cost.times.whole_seeds = 10;
    report.recipes[1].first_call.seconds = report.recipes[1].times.worst = 1;
    report.recipes[1].times.p99 = 0.016;
    EXPECT_TRUE(report.passes());
    report.recipes[0].times.whole_seeds = 0;
    EXPECT_FALSE(report.passes()) << "a recipe that never gives a level";
    report.recipes[0].times.whole_seeds = 1;
    report.recipes[1].times.p99 = 0.0161;
    EXPECT_FALSE(report.passes());
}

TEST_F(Bench, ReadsBudgetsAsPeopleTypeThem) {
    for (const char* typed : {"16ms", "'16 ms'", "16MS", "0.016s", ".016s", "16000us", "16000µs"}) {
        EXPECT_NE(run(quick + "cave --seeds 1 --json out.json --budget " + typed).status, 2) << typed;
        EXPECT_DOUBLE_EQ(report_in("out.json").budget.value(), 0.016) << typed;
    }
}

TEST_F(Bench, RefusesBadInputAndWritesNothing) {
    for (const char* typed : {"16", "0ms", "-1ms", "ms", "16,7ms", "16m", "nanms", "infs", "''"})
        expect_refusal(std::string("karst bench --json out.json --budget ") + typed, "--budget: expected a time");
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
    old.recipes[0].times.p50 = 7200;
    old.recipes[0].times.p99 = 1e-9;
    write("old.json", "\xef\xbb\xbf" + report_json(old));
    EXPECT_THAT(output_of(quick + "cave --against old.json"),
                AllOf(HasSubstr("Abacus"), ContainsRegex("p50 +2 h 00 min[^\n]*x faster"),
                      ContainsRegex("p99 +1.00 ns[^\n]*x slower"), Not(HasSubstr("has changed"))));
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
