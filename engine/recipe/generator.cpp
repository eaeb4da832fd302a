#include "engine/recipe/generator.hpp"

namespace karst {

Generator::Generator(const Recipe& recipe, Backend backend, MetricSet extra)
    : recipe_(recipe), wanted_(recipe.checked_metrics() | extra), bounds_(recipe.checks, recipe.width, recipe.height),
      surveyor_(std::move(backend), recipe.movement) {
    outcome_.level.item_kinds = recipe.item_kinds;
}

void Generator::start(std::uint64_t seed) {
    require_seed(recipe_.rng, seed);
    random_.start(recipe_.rng, seed);
    outcome_.seed = seed;
    outcome_.attempt = -1;
}

const Outcome& Generator::next_attempt(const StageObserver* observer) {
    Level& level = outcome_.level;
    const auto passed = [&](std::size_t stage) {
        if (observer != nullptr) (*observer)(stage, level);
    };
    ++outcome_.attempt;
    level.reset(recipe_.width, recipe_.height);
    passed(0);

    StepContext context{level, random_, surveyor_, scratch_};
    Fault fault = Fault::none;
    for (std::uint32_t number = 0; number < recipe_.steps.size() && fault == Fault::none; ++number) {
        random_.begin_step(outcome_.attempt, number);
        fault = std::visit([&](const auto& options) { return karst::apply(options, context); },
                           recipe_.steps[number].options);
        passed(number + 1);
    }
    outcome_.verdict = judge_.judge(level, bounds_, wanted_, surveyor_, fault);
    passed(recipe_.steps.size() + 1);
    return outcome_;
}

const Outcome& Generator::generate(std::uint64_t seed, const StageObserver* observer) {
    for (start(seed); !is_settled();) next_attempt(observer);
    return outcome_;
}

const Outcome& Generator::generate_attempt(std::uint64_t seed, int attempt, const StageObserver* observer) {
    start(seed);
    if (recipe_.rng == Rng::threefry) outcome_.attempt = attempt - 1;
    while (outcome_.attempt + 1 < attempt) next_attempt();
    return next_attempt(observer);
}

} // namespace karst
