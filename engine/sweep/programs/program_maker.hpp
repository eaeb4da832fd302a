#pragma once

#include "engine/settings/floors.hpp"
#include "engine/sweep/programs/repeat_check.hpp"

namespace karst {

/// Gives each seed its entries in a ledger exactly once, whatever the program does. A batch counts only if its run ends
/// well; otherwise it is run again in parts, and a seed is blamed for what it does alone.
class ProgramMaker : public Maker {
public:
    ProgramMaker(const Program& program, const Rules& rules, const Backend& backend, const MetricSet& extra)
        : program_(program), batch_(program, rules, backend, extra), alone_(program, rules, backend, extra),
          repeats_(alone_) {}

    void learn(const TryOut& try_out) override { repeats_.learn(try_out); }

    void make(const SeedSet& seeds, Ledger& ledger, std::uint64_t most_accepted) override;

    const Outcome& settle(LevelId level, const StageObserver* /*observer*/) override;
    const Outcome& make_again(LevelId level, const StageObserver* observer) override { return settle(level, observer); }
    Explanation explain(bool with_solution) override { return alone_.explain(*shown_, with_solution); }
    void show_stages(const StageVisitor& visit) override { alone_.show_stages(*shown_, visit); }

private:
    struct Task {
        SeedRange seeds;
        std::vector<Outcome> known{}; ///< of a single seed that has been blamed
        /// For the last seed of a batch that hung although none of its seeds did: when its parts began.
        std::optional<std::chrono::steady_clock::time_point> parts_began{};
    };

    std::optional<Mishap> try_batch(SeedRange seeds, Ledger& ledger, std::uint64_t most_accepted);
    void record(SeedOutcomes outcomes, Ledger& ledger) const;
    void enter(SeedOutcomes outcomes, SeedRange batch, Ledger& ledger);
    void enter_alone(const Task& task, Ledger& ledger);
    std::vector<Outcome> find_culprit(SeedRange seeds, const Mishap& mishap);
    std::vector<Outcome> blame_history(SeedRange seeds, const Mishap& mishap);
    void split_batch(SeedRange seeds, const Mishap& mishap);

    const Program& program_;
    ProgramRunner batch_;
    ProgramRunner alone_;
    std::vector<Task> tasks_; ///< the next is last
    RepeatCheck repeats_;

    // One run of the program serves settle() once for each floor.
    SeedOutcomes settled_;
    FloorSet floors_shown_;
    const Outcome* shown_ = nullptr;
};

} // namespace karst
