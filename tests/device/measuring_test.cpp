// Nothing here depends on how fast the machine is.

#include "engine/io/system.hpp"
#include "engine/recipe/builtin.hpp"
#include "engine/recipe/generator.hpp"
#include "tools/device/chunk_source.hpp"
#include "tools/device/comparison.hpp"
#include "tools/device/first_call.hpp"

#include <gmock/gmock.h>
#include <numeric>
#include <set>
#include <thread>

namespace karst::device {
namespace {

using ::testing::ElementsAre;

constexpr double ample_time = 1000;

Recipe cave_with(const std::vector<std::string>& overrides) {
    Setting source = parse_toml(builtin_recipe("cave").toml, "cave");
    for (const std::string& assignment : overrides) apply_override(source, assignment);
    return read_recipe(source);
}

TEST(Percentile, IsTheNearestRank) {
    std::vector<double> values(200);
    std::iota(values.rbegin(), values.rend(), 1);
    EXPECT_EQ(percentile(values, 0), 1);
    EXPECT_EQ(percentile(values, 50), 100);
    EXPECT_EQ(percentile(values, 99), 198);
    EXPECT_EQ(percentile(values, 100), 200);

    std::vector<double> few{2, 9, 4};
    EXPECT_EQ(percentile(few, 50), 4);
    EXPECT_EQ(percentile(few, 99), 9);
}

TEST(LevelTimes, CountTheRetriesThatAGameWouldMake) {
    const Recipe recipe = cave_with({"attempts=3"});
    const LevelTimes times = measure_levels({recipe, parse_seeds("1..40")}, ample_time);

    Generator generator(recipe);
    std::uint64_t attempts = 0;
    std::uint64_t rejected = 0;
    for (std::uint64_t seed = 1; seed <= 40; ++seed) {
        const Outcome& outcome = generator.generate(seed);
        attempts += outcome.attempt + 1;
        rejected += outcome.verdict.accepted() ? 0 : 1;
    }
    ASSERT_GT(rejected, 0U);
    EXPECT_EQ(times.levels, 40U);
    EXPECT_EQ(times.attempts, attempts);
    EXPECT_EQ(times.rejected, rejected);
    ASSERT_EQ(times.slowest.size(), 5U);
    for (const SlowSeed& slow : times.slowest) EXPECT_EQ(slow.attempts, generator.generate(slow.seed).attempt + 1);
    EXPECT_GE(times.slowest.front().seconds, times.slowest.back().seconds);
    EXPECT_EQ(times.slowest.front().seconds, times.worst.seconds);
    std::uint64_t binned = 0;
    for (const TimeBin& bin : times.bins) binned += bin.levels;
    EXPECT_EQ(binned, 40U);
}

/// With a first step that does `work` for each level.
Recipe cave_that(const std::function<void()>& work) {
    Recipe recipe = cave_with({"attempts=1"});
    recipe.steps[0].apply = [work, apply = recipe.steps[0].apply](StepContext& context) {
        work();
        return apply(context);
    };
    return recipe;
}

// To the clocks, a nap is the same as another program's turn.
TEST(LevelTimes, LeaveOutTimeOffTheCpu) {
    const Recipe recipe = cave_that([] { std::this_thread::sleep_for(std::chrono::milliseconds(40)); });
    const LevelTimes times = measure_levels({recipe, parse_seeds("1")}, ample_time);
    EXPECT_GE(times.p99.wall, 0.04);
    EXPECT_LT(times.p99.seconds, times.p99.wall / 2);
    EXPECT_GT(times.lost_share, 0.5);
}

void spin(double seconds) {
    for (const double start = thread_cpu_seconds(); thread_cpu_seconds() < start + seconds;) {
    }
}

TEST(LevelTimes, LeaveOutWhatHappensInOneRoundOnly) {
    int calls = 0;
    const Recipe recipe = cave_that([&] { spin(++calls == 3 ? 0.04 : 0); });
    const Figure worst = measure_levels({recipe, parse_seeds("1..3")}, ample_time).worst;
    EXPECT_GE(worst.wall, 0.04);
    EXPECT_LT(worst.seconds, worst.wall / 2);
}

TEST(WorstSeed, IsFoundFarBeyondTheSample) {
    Recipe recipe = cave_with({"attempts=1", "width=16", "height=16"});
    const std::uint64_t rare = level_hash(Generator(recipe).generate(1777).level);
    recipe.steps.back().apply = [rare, apply = recipe.steps.back().apply](StepContext& context) {
        const Fault fault = apply(context);
        spin(level_hash(context.level) == rare ? 0.02 : 0);
        return fault;
    };
    const Job job{recipe, parse_seeds("1..2000")};
    const LevelTimes times = measure_levels(job, 0, scan_seeds(job, 2, [](std::uint64_t) {}));
    EXPECT_EQ(times.levels, 1U);
    EXPECT_EQ(times.slowest.front().seed, 1777U);
    EXPECT_GE(times.worst.seconds, 0.02);
    EXPECT_LT(times.p99.seconds, times.worst.seconds) << "the scan's seeds are no part of the sample";
}

TEST(Programs, AreForgivenOnlyWhatOthersExplain) {
    EXPECT_EQ(seconds_alone(4, 1, 0, 3), 1) << "beside three busy loops";
    EXPECT_EQ(seconds_alone(4, 1, 0, 0), 4) << "asleep on an idle device";
    EXPECT_EQ(seconds_alone(6, 1, 2, 3), 3) << "both";
    EXPECT_EQ(seconds_alone(1, 4, 0, 3), 1) << "on four threads";
}

TEST(Chunks, LieOnTheGridAllOverTheWorld) {
    const Recipe recipe = cave_with({"width=100", "height=45"});
    std::set<std::pair<int, int>> corners;
    for (std::uint64_t number = 0; number < 200; ++number) {
        const Rect window = Chunks{1, {32, 20}}.window(recipe, number);
        corners.emplace(window.x, window.y);
    }
    EXPECT_EQ(corners, (std::set<std::pair<int, int>>{{0, 0}, {32, 0}, {64, 0}, {0, 20}, {32, 20}, {64, 20}}));
}

class Changes : public ::testing::Test {
protected:
    static Report run_of(Figure p50, double fixed_work = 1) {
        Report report;
        report.steadiness.fixed_work = fixed_work;
        report.recipes.emplace_back().times.p50 = p50;
        report.recipes[0].times.levels = 1000;
        return report;
    }
    static Change p50_between(const Report& then, const Report& now) {
        return changes_between(then, then.recipes[0], now, now.recipes[0]).at(1);
    }
    const Report before = run_of({10, 10, 10, 11});
};

TEST_F(Changes, NeedRangesThatLieApart) {
    EXPECT_FALSE(p50_between(before, run_of({11.5, 11.5, 11.5, 12})).is_slower());
    const Change slower = p50_between(before, run_of({13, 13, 13, 14}));
    EXPECT_TRUE(slower.is_slower(0.1));
    EXPECT_FALSE(slower.is_slower(0.2));
    EXPECT_TRUE(p50_between(before, run_of({8, 8, 8, 9})).is_faster());
    EXPECT_FALSE(p50_between(before, run_of({8, 8, 8, 10})).is_faster());
}

TEST_F(Changes, AreNotBlamedOnABuildIfTheDeviceItselfSlowed) {
    Report hot = run_of({13, 13, 13, 14}, 1.3);
    EXPECT_FALSE(p50_between(before, hot).is_slower());
    hot.machine.cpu = "another";
    EXPECT_TRUE(p50_between(before, hot).is_slower());
}

TEST_F(Changes, NeedEnoughSeedsOrTheSame) {
    Report few = run_of({30, 30, 30, 31});
    few.recipes[0].times.levels = 3;
    EXPECT_FALSE(p50_between(before, few).has_interval());
    EXPECT_TRUE(p50_between(few, few).has_interval());
}

TEST(SlowSeeds, AreNotThoseOfABurstOfInterruptions) {
    const auto true_seconds = [](std::uint64_t seed) {
        return seed % 10'000 == 0 ? 1e-4 + 1e-9 * static_cast<double>(seed) : 1e-5;
    };
    SlowSeedFinder finder;
    for (std::uint64_t seed = 1; seed <= 100'000; ++seed)
        finder.note({seed, true_seconds(seed) + (seed / 500 == 31 ? 1e-3 : 0)});
    int calls = 0;
    std::vector<std::uint64_t> seeds;
    for (const Suspect& slow : finder.slowest(5, [&](std::uint64_t seed) {
             return true_seconds(seed) + (++calls <= 100 ? 1e-3 : 0); // a second burst
         })) {
        EXPECT_EQ(slow.seconds, true_seconds(slow.seed));
        seeds.push_back(slow.seed);
    }
    EXPECT_EQ(seeds, (std::vector<std::uint64_t>{100'000, 90'000, 80'000, 70'000, 60'000}));
    EXPECT_LT(calls, 4'000);
}

TEST(LevelTimes, CoverOneLevelHoweverShortTheTime) {
    EXPECT_EQ(measure_levels({cave_with({}), parse_seeds("1..1000")}, 0).levels, 1U);
}

TEST(LevelTimes, ReachTheLastSeed) {
    const SeedSet seeds({{UINT64_MAX - 2, UINT64_MAX}});
    EXPECT_EQ(measure_levels({cave_with({}), seeds}, ample_time).levels, 3U);
}

TEST(FirstCall, PeakMemoryGrowsByTheMapsThatALevelNeeds) {
    const auto peak = [](const std::string& side) {
        const std::string toml = "width = " + side + "\nheight = " + side + "\n[[step]]\nuse = 'invert'\n";
        return measure_peak_memory({read_recipe(parse_toml(toml, "open")), parse_seeds("1")}, {}, 0).bytes;
    };
    constexpr std::uint64_t one_map = 4096 * 4096 / 8;
    EXPECT_GT(peak("4096"), peak("16") + one_map / 2);
}

TEST(Steadiness, AcceptsEvenTimesWithARareInterruption) {
    std::vector<double> times(60, 1.0);
    times[7] = times[55] = 30;
    EXPECT_FALSE(steadiness_of(times).is_noisy());
    EXPECT_FALSE(steadiness_of(times).has_slowed());
}

TEST(Steadiness, SeesADeviceThrottle) {
    std::vector<double> times(40, 1.0);
    times.resize(60, 1.5);
    EXPECT_TRUE(steadiness_of(times).has_slowed());
    EXPECT_DOUBLE_EQ(steadiness_of(times).slowdown, 0.5);
    EXPECT_FALSE(steadiness_of({times.rbegin(), times.rend()}).has_slowed());
}

TEST(Steadiness, TellsNoiseFromSlowing) {
    std::vector<double> times(60, 1.0);
    for (std::size_t i = 0; i < times.size(); i += 4) times[i] = 1.4;
    EXPECT_TRUE(steadiness_of(times).is_noisy());
    EXPECT_FALSE(steadiness_of(times).has_slowed());
}

TEST(Steadiness, ClaimsNothingFromTooLittle) {
    EXPECT_EQ(steadiness_of({1, 2, 3}).spread, 0);
    EXPECT_EQ(steadiness_of(std::vector<double>(20, 0.0)).spread, 0);
}

TEST(ThreadCounts, DoubleUpToTheCores) {
    EXPECT_THAT(doubling_thread_counts(1), ElementsAre(1));
    EXPECT_THAT(doubling_thread_counts(4), ElementsAre(1, 2, 4));
    EXPECT_THAT(doubling_thread_counts(6), ElementsAre(1, 2, 4, 6));
}

TEST(CpuName, ComesFromEachKindOfKernel) {
    EXPECT_EQ(cpu_name("model\t\t: 28\nmodel name\t: Intel(R) Atom(TM) CPU N450\n"), "Intel(R) Atom(TM) CPU N450");
    EXPECT_EQ(cpu_name("CPU implementer\t: 0x41\nCPU part\t: 0xd08\n\nModel\t\t: Raspberry Pi 4 Model B Rev 1.4\n"),
              "Cortex-A72, Raspberry Pi 4 Model B Rev 1.4");
    EXPECT_EQ(cpu_name("model name\t: ARMv7 Processor rev 5 (v7l)\nCPU implementer\t: 0x41\nCPU part\t: 0xc07\n"),
              "Cortex-A7");
    EXPECT_EQ(cpu_name("CPU implementer\t: 0x51\nCPU part\t: 0xd03\n"), "ARM implementer 0x51 part 0xd03");
    EXPECT_EQ(cpu_name(""), "");
}

} // namespace
} // namespace karst::device
