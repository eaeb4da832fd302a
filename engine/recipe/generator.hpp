#pragma once

#include "engine/metrics/judge.hpp"
#include "engine/recipe/recipe.hpp"

namespace karst {

/// A level with its seed, attempt and verdict. It stays valid until its generator makes the next one.
struct Outcome {
    std::uint64_t seed = 0;
    int attempt = 0;
    Level level;
    Verdict verdict;
    int floor = 1;
    std::string incident{}; ///< what went wrong with the program that was to make the level, in lines
    /// How that program's output was read where the recipe does not say: "1 as wall and 0 as floor".
    std::vector<std::string> assumptions{};
    Fault step_fault = Fault::none; ///< with which the last step that ran ended

    /// False if such a program gave none.
    [[nodiscard]] bool has_level() const { return level.width() > 0; }
    /// Then: "seed 7, REASON: INCIDENT".
    [[nodiscard]] std::string why_no_level(const Rules& rules) const;
};

/// Sees the stages of each attempt: stage 0 is the blank map, stage n follows step n, and the last follows the checks.
/// After a step that faults, the next stage is that last one.
using StageObserver = std::function<void(std::size_t stage, const Level&)>;

/// Makes and judges the levels of one recipe, which must outlive it. It owns all working memory, so it belongs to one
/// thread, and stops allocating after the first few levels.
///
/// If the floors of a run are one game, each is judged by its steps and checks alone. The last one then gets the
/// verdict on the whole game too, for which the others are made unless they just have been.
class Generator {
public:
    /// `extra` are metrics to measure beyond those that the recipe reports.
    explicit Generator(const Recipe& recipe, Backend backend = {}, const MetricSet& extra = {});

    /// Chooses the floor that the seeds started from now on give; at first it is 1. Throws Error if there is none such.
    Generator& on_floor(int floor);

    /// Throws Error if the recipe's rng has no such seed.
    void start(std::uint64_t seed);
    /// The next attempt for the seed last started.
    const Outcome& next_attempt(const StageObserver* observer = nullptr);
    /// Whether the seed last started has passed or used up its attempts.
    [[nodiscard]] bool is_settled() const { return is_settled_; }

    /// The first attempt that passes, or else the last.
    const Outcome& generate(std::uint64_t seed, const StageObserver* observer = nullptr);
    /// Exactly this attempt, counted from 0. Another game's stream replays the attempts before it.
    const Outcome& generate_attempt(std::uint64_t seed, int attempt, const StageObserver* observer = nullptr);

    /// For the level last made.
    Explanation explain(bool with_solution) { return judge_.explain(outcome_.level, outcome_.verdict, with_solution); }

private:
    Fault run_steps(StepContext& context, const StageObserver* observer);
    [[nodiscard]] bool has_ladders_after(std::uint32_t number) const;
    Fault judge_stairs_of_run();
    [[nodiscard]] bool ends_seed() const { return outcome_.verdict.accepted() || attempt_.is_last; }
    Fault mend_items(StepContext& context, Fault fault);
    void keep_floor(const Level& level, int floor);
    void prove_run(Fault fault);

    const Recipe& recipe_;
    Outcome outcome_;
    Walkable floor_;
    Judge judge_;
    Random random_;
    Scratch scratch_;
    Notes notes_;
    int next_floor_ = 1;
    Attempt attempt_;
    bool is_settled_ = false;

    // For a run that is one game.
    bool began_at_first_attempt_ = false;
    std::shared_ptr<std::vector<Level>> floors_above_;
    std::vector<std::optional<std::uint64_t>> seeds_above_; ///< whose floors those are
    std::unique_ptr<Generator> for_floors_above_;           ///< if they were not made just before
};

} // namespace karst
