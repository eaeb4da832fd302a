
#include "engine/sweep/seeded_source.hpp"

#include <chrono>

namespace karst {
namespace {

class StepMaker : public Maker {
public:
    StepMaker(const Recipe& recipe, const Backend& backend, const MetricSet& extra)
        : recipe_(recipe), backend_(backend), generator_(recipe, backend, extra), stages_(recipe.steps.size() + 1),
          floors_(recipe.floors) {}

    void make(const SeedSet& seeds, Ledger& ledger, std::uint64_t most_accepted) override {
        ledger.stage_seconds.assign(stages_, 0);
        const StageObserver timer = stage_timer(ledger.stage_seconds);
        for (const SeedRange range : seeds.ranges())
            for (std::uint64_t offset = 0; offset <= range.last - range.first; ++offset) {
                if (ledger.tally.accepted >= most_accepted) return;
                for (int floor = 1; floor <= floors_; ++floor) make_floor(range.first + offset, floor, ledger, timer);
            }
    }

    const Outcome& settle(LevelId level, const StageObserver* observer) override {
        return *(last_ = &generator_.on_floor(std::max(level.floor, 1)).generate(level.seed, observer));
    }

    const Outcome& make_again(LevelId level, const StageObserver* observer) override {
        return *(
            last_ =
                &generator_.on_floor(std::max(level.floor, 1)).generate_attempt(level.seed, level.attempt, observer));
    }

    Explanation explain(bool with_solution) override { return generator_.explain(with_solution); }

    void show_stages(const StageVisitor& visit) override {
        const StageObserver observer = [&](std::size_t stage, const Level& level) {
            if (stage <= recipe_.steps.size())
                visit(stage == 0 ? "the start" : recipe_.steps[stage - 1].title(), level);
        };
        Generator(recipe_, backend_).on_floor(last_->floor).generate_attempt(last_->seed, last_->attempt, &observer);
    }

private:
    /// Reading the clock costs as much as a small step, so only some levels are timed.
    static constexpr std::uint64_t levels_per_timed_level = 127;

    static StageObserver stage_timer(std::vector<double>& seconds) {
        using Clock = std::chrono::steady_clock;
        return [&seconds, start = Clock::time_point()](std::size_t stage, const Level& /*level*/) mutable {
            const Clock::time_point now = Clock::now();
            if (stage > 0) seconds[stage - 1] += std::chrono::duration<double>(now - start).count();
            start = now;
        };
    }

    void make_floor(std::uint64_t seed, int floor, Ledger& ledger, const StageObserver& timer) {
        for (generator_.on_floor(floor).start(seed); !generator_.is_settled(); ++levels_) {
            const Outcome& outcome = generator_.next_attempt(levels_ % levels_per_timed_level == 0 ? &timer : nullptr);
            ledger.add(outcome, generator_.is_settled());
        }
    }

    const Recipe& recipe_;
    Backend backend_;
    Generator generator_;
    const Outcome* last_ = nullptr;
    std::size_t stages_;
    int floors_;
    std::uint64_t levels_ = 0;
};

class StepSource : public SeededSource {
public:
    StepSource() : SeededSource({}) {}

    [[nodiscard]] std::unique_ptr<Maker> new_maker(const Recipe& recipe, const Backend& backend,
                                                   const MetricSet& extra) const override {
        return std::make_unique<StepMaker>(recipe, backend, extra);
    }
};

} // namespace

SourcePointer step_source() {
    static const SourcePointer source = std::make_shared<StepSource>();
    return source;
}

} // namespace karst
