#pragma once

#include "engine/metrics/formula.hpp"

namespace karst {

/// Why a level failed, or how it is won.
struct Explanation {
    struct Evidence {
        Reason reason;
        std::vector<Point> cells{};        ///< at fault; some reasons have none
        std::optional<Walkthrough> play{}; ///< into a soft-lock
        std::string why{};                 ///< what is missing for a win, or the values in an expression
    };

    std::vector<Evidence> evidence; ///< for each of the verdict's reasons
    std::optional<Walkthrough> solution;
    Play::Ledges ledges{}; ///< from the side
};

/// Measures finished levels of any size and holds them against rules, which must outlive it. It belongs to one thread.
class Judge {
public:
    /// `floor` is the view through which levels will be seen. Beside `extra` and what the rules need, open, regions
    /// and the exit's two metrics are always measured.
    Judge(const Rules& rules, Walkable& floor, const MetricSet& extra);

    /// The view must look at the level's floor. `steps` is how the last step ended. For `floor_number`, see
    /// Rules::checks_on().
    void judge(const Level& level, const StepResult& steps, Verdict& verdict, int floor_number = 0);

    /// For the level just judged, which must not have changed. It costs far more than the verdict.
    Explanation explain(const Level& level, const Verdict& verdict, bool with_solution);

    /// It has looked at the last level that could be played.
    Play& play() { return play_; }

private:
    Fault judge_play(const Level& level);
    void measure(const Level& level, Verdict& verdict);
    Explanation::Evidence evidence_for(Reason reason, const Level& level);

    const Rules& rules_;
    Walkable& floor_;
    MetricSet checked_;
    std::vector<std::pair<Metric, const MetricKind*>> wanted_;
    Play play_;
    Play::Result played_ = Play::Result::safe;
    StepResult steps_;
    Scratch scratch_;
    Rect size_;                                  ///< of the levels that bounds_ is for
    const std::vector<Check>* checks_ = nullptr; ///< likewise
    Bounds bounds_;
    Calculator calculator_;
};

/// Judge::explain() for a level whose judge has moved on.
Explanation explain_again(const Level& level, const Verdict& verdict, const Rules& rules, bool with_solution);

} // namespace karst
