#include "tools/device/levels.hpp"

#include "engine/core/text.hpp"
#include "engine/sweep/result.hpp"

#include <algorithm>

namespace karst::device {
namespace {

constexpr double steps_share_of_time = 0.1;

/// Calls visit(level) for each seed and floor in order, for one seed at least, until the time or the seeds are used up.
template <class Visit>
void for_seeds_within(const SeedSet& seeds, int floors, double seconds, const Pause& pause, Visit visit) {
    const Stopwatch watch;
    const SeedSet first_seeds = SeedCursor(seeds).take(max_timed_levels / floors);
    for (const SeedRange range : first_seeds.ranges()) {
        for (std::uint64_t offset = 0; offset <= range.last - range.first; ++offset) {
            for (int floor = 1; floor <= floors; ++floor) {
                visit(LevelId{range.first + offset, 0, floors > 1 ? floor : 0});
                pause();
            }
            if (watch.seconds() >= seconds) return;
        }
    }
}

// A pass of its own, because reading the clock at every step would add to the levels' times.
std::vector<StepShare> step_shares(const Recipe& recipe, Maker& maker, const SeedSet& seeds, double seconds,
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
    for_seeds_within(seeds, recipe.floors, seconds, pause, [&](LevelId level) { maker.settle(level, &time_stage); });
    for (StepShare& step : steps) step.share = total > 0 ? step.share / total : 0;
    return steps;
}

void count_level(const Outcome& outcome, const Rules& rules, LevelTimes& times) {
    times.attempts += outcome.attempt + 1;
    times.rejected += outcome.verdict.accepted() ? 0 : 1;
    times.size = {std::max(times.size.x, outcome.level.width()), std::max(times.size.y, outcome.level.height())};
    if (!outcome.has_level() && times.incident.empty())
        times.incident =
            concat("seed ", outcome.seed, ", ", rules.name_of(outcome.verdict.reasons.front()), ": ", outcome.incident);
}

} // namespace

double percentile(std::vector<double>& values, std::size_t percent) {
    const std::size_t rank = std::max<std::size_t>(1, (values.size() * percent + 99) / 100);
    const auto chosen = values.begin() + static_cast<std::ptrdiff_t>(rank - 1);
    std::nth_element(values.begin(), chosen, values.end());
    return *chosen;
}

LevelTimes measure_levels(const Recipe& recipe, const SeedSet& seeds, const Backend& backend, double seconds,
                          const Pause& pause, const SeededSource& source) {
    const auto maker = source.new_maker(recipe, backend, {});
    maker->settle({seeds.ranges().front().first}, nullptr); // the cold call is measured elsewhere

    LevelTimes times;
    std::vector<double> calls;
    SlowSeedFinder finder;
    const int floors = source.id().floors_of(recipe);
    bool is_whole = true;
    for_seeds_within(seeds, floors, (1 - steps_share_of_time) * seconds, pause, [&](LevelId level) {
        const Stopwatch watch;
        const Outcome& outcome = maker->settle(level, nullptr);
        const SlowSeed call{level.seed, outcome.attempt + 1, watch.seconds(), level.floor};
        calls.push_back(call.seconds);
        finder.note(call);
        count_level(outcome, recipe, times);
        is_whole = outcome.verdict.accepted() && (is_whole || level.floor <= 1);
        if (level.floor > 0 && level.floor < floors) return;
        ++times.seeds;
        times.whole_seeds += is_whole ? 1 : 0;
    });
    times.slowest = finder.slowest([&](const SlowSeed& call) {
        pause();
        const Stopwatch watch;
        maker->settle({call.seed, 0, call.floor}, nullptr);
        return watch.seconds();
    });
    times.levels = calls.size();
    times.p50 = percentile(calls, 50);
    times.p99 = percentile(calls, 99);
    times.worst = percentile(calls, 100);
    if (source.id().is_steps()) times.steps = step_shares(recipe, *maker, seeds, steps_share_of_time * seconds, pause);
    return times;
}

} // namespace karst::device
