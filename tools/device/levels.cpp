#include "tools/device/levels.hpp"

#include "engine/recipe/generator.hpp"
#include "engine/sweep/result.hpp"

#include <algorithm>

namespace karst::device {
namespace {

constexpr double steps_share_of_time = 0.1;

/// Calls visit(seed) in order, at least once, until the time or the seeds are used up.
template <class Visit> void for_seeds_within(const SeedSet& seeds, double seconds, const Pause& pause, Visit visit) {
    const Stopwatch watch;
    const SeedSet first_seeds = SeedCursor(seeds).take(max_timed_levels);
    for (const SeedRange range : first_seeds.ranges()) {
        for (std::uint64_t offset = 0; offset <= range.last - range.first; ++offset) {
            visit(range.first + offset);
            pause();
            if (watch.seconds() >= seconds) return;
        }
    }
}

// A pass of its own, because reading the clock at every step would add to the levels' times.
std::vector<StepShare> step_shares(const Recipe& recipe, Generator& generator, const SeedSet& seeds, double seconds,
                                   const Pause& pause) {
    std::vector<StepShare> steps;
    for (std::size_t stage = 0; stage <= recipe.steps.size(); ++stage)
        steps.push_back({std::string(stage_name(recipe, stage))});
    double total = 0;
    Stopwatch watch;
    const StageObserver time_stage = [&](std::size_t stage, const Level& /*level*/) {
        if (stage > 0) {
            const double spent = watch.seconds();
            steps[stage - 1].share += spent;
            total += spent;
        }
        watch = {};
    };
    for_seeds_within(seeds, seconds, pause, [&](std::uint64_t seed) { generator.generate(seed, &time_stage); });
    for (StepShare& step : steps) step.share = total > 0 ? step.share / total : 0;
    return steps;
}

} // namespace

double percentile(std::vector<double>& values, std::size_t percent) {
    const std::size_t rank = std::max<std::size_t>(1, (values.size() * percent + 99) / 100);
    const auto chosen = values.begin() + static_cast<std::ptrdiff_t>(rank - 1);
    std::nth_element(values.begin(), chosen, values.end());
    return *chosen;
}

LevelTimes measure_levels(const Recipe& recipe, const SeedSet& seeds, const Backend& backend, double seconds,
                          const Pause& pause) {
    Generator generator(recipe, backend);
    generator.generate(seeds.ranges().front().first); // the cold call is measured elsewhere

    LevelTimes times;
    std::vector<double> calls;
    SlowSeedFinder finder;
    for_seeds_within(seeds, (1 - steps_share_of_time) * seconds, pause, [&](std::uint64_t seed) {
        const Stopwatch watch;
        const Outcome& outcome = generator.generate(seed);
        const SlowSeed call{seed, outcome.attempt + 1, watch.seconds()};
        calls.push_back(call.seconds);
        times.attempts += call.attempts;
        times.rejected += outcome.verdict.accepted() ? 0 : 1;
        finder.note(call);
    });
    times.slowest = finder.slowest([&](std::uint64_t seed) {
        pause();
        const Stopwatch watch;
        generator.generate(seed);
        return watch.seconds();
    });
    times.levels = calls.size();
    times.p50 = percentile(calls, 50);
    times.p99 = percentile(calls, 99);
    times.worst = percentile(calls, 100);
    times.steps = step_shares(recipe, generator, seeds, steps_share_of_time * seconds, pause);
    return times;
}

} // namespace karst::device
