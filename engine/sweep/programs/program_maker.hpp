#pragma once

#include "engine/sweep/programs/repeat_check.hpp"

namespace karst {

/// Gives each seed exactly one entry in a ledger, whatever the program does. A batch counts only if its run ends well;
/// otherwise it is run again in parts, and a seed is blamed for what it does alone.
class ProgramMaker : public Maker {
public:
    ProgramMaker(const Program& program, const Rules& rules, const Backend& backend, const MetricSet& extra)
        : program_(program), batch_(program, rules, backend, extra), alone_(program, rules, backend, extra),
          repeats_(alone_) {}

    void learn(const TryOut& try_out) override { repeats_.learn(try_out); }

    void make(const SeedSet& seeds, Ledger& ledger, std::uint64_t most_accepted) override;

    const Outcome& settle(LevelId level, const StageObserver* /*observer*/) override {
        return alone_.run_alone(level.seed);
    }
    const Outcome& make_again(LevelId level, const StageObserver* /*observer*/) override {
        return alone_.run_alone(level.seed);
    }
    Explanation explain(bool with_solution) override { return alone_.explain(with_solution); }

private:
    struct Task {
        SeedRange seeds;
        std::optional<Outcome> known{}; ///< of a single seed that has been blamed
        /// For the last seed of a batch that hung although none of its seeds did: when its parts began.
        std::optional<std::chrono::steady_clock::time_point> parts_began{};
    };

    std::optional<Mishap> try_batch(SeedRange seeds, Ledger& ledger, std::uint64_t most_accepted);
    void enter(const Outcome& outcome, SeedRange batch, Ledger& ledger);
    void enter_alone(const Task& task, Ledger& ledger);
    std::optional<Outcome> find_culprit(SeedRange seeds, const Mishap& mishap);
    Outcome blame_history(SeedRange seeds, const Mishap& mishap);
    void split_batch(SeedRange seeds, const Mishap& mishap);

    const Program& program_;
    ProgramRunner batch_;
    ProgramRunner alone_;
    std::vector<Task> tasks_; ///< the next is last
    RepeatCheck repeats_;
};

} // namespace karst
