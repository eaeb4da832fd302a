#include "tools/device/step_times.hpp"

#include "engine/core/text.hpp"

#include <algorithm>
#include <numeric>

namespace karst::device {
namespace {

/// Makes each step add its time to its entry of `spent`. Unlike a StageObserver, that serves for chunks too.
Recipe with_timed_steps(Recipe recipe, std::vector<double>& spent) {
    for (std::size_t i = 0; i < recipe.steps.size(); ++i) {
        recipe.steps[i].apply = [apply = recipe.steps[i].apply, &sum = spent[i]](StepContext& context) {
            const Stopwatch watch;
            const Fault fault = apply(context);
            sum += watch.seconds();
            return fault;
        };
    }
    return recipe;
}

} // namespace

std::string StepTime::label() const {
    if (!id.empty()) return concat(id, " (", name, ')');
    return number > 0 ? concat(number, ' ', name) : name;
}

std::vector<StepTime> measure_steps(const Job& job, double seconds, double mean_call) {
    if (job.runs_program()) return {};
    std::vector<StepTime> steps;
    steps.reserve(job.recipe.steps.size() + 1);
    for (const Step& step : job.recipe.steps) steps.push_back({std::string(step.name), step.number, step.id});
    steps.push_back({job.source->id().is_steps() ? "checks" : "the rest"});

    std::vector<double> spent(steps.size());
    const Recipe recipe = with_timed_steps(job.recipe, spent);
    const auto maker = job.source->new_maker(recipe, job.backend, {});
    maker->settle({job.first_seed()}, nullptr);
    const Stopwatch watch;
    for_seeds(job.seeds, [&](std::uint64_t seed) {
        job.for_floors(seed, [&](LevelId level) {
            job.pause();
            std::fill(spent.begin(), spent.end(), 0);
            const Lap lap = OwnClock().time([&] { maker->settle(level, nullptr); });
            spent.back() = std::max(lap.wall - std::accumulate(spent.begin(), spent.end(), 0.0), 0.0);
            // Other programs interrupt a step in proportion to its length, so in the long run this takes them out.
            for (std::size_t i = 0; i < steps.size() && lap.wall > 0; ++i)
                steps[i].share += spent[i] * lap.seconds / lap.wall;
        });
        return watch.seconds() < seconds;
    });
    double total = 0;
    for (const StepTime& step : steps) total += step.share;
    for (StepTime& step : steps) {
        step.share = total > 0 ? step.share / total : 0;
        step.seconds = step.share * mean_call;
    }
    return steps;
}

} // namespace karst::device
