#pragma once

#include "engine/metrics/judge.hpp"

namespace karst {

/// Judges levels that were made elsewhere by rules, which must outlive it: see Recipe::for_inspection().
/// It belongs to one thread.
class Inspector {
public:
    Inspector(const Rules& rules, const Backend& backend, const MetricSet& extra)
        : rules_(rules), floor_(no_cells_, rules.movement, backend), judge_(rules, floor_, extra) {}

    /// Unless the rules require stairs, a level without any gets the farthest. One with a single kind is rejected,
    /// or with Rules::completes_stairs gets the other as far from it as can be. The verdict is valid until the next
    /// call. For `floor`, see Rules::checks_on().
    const Verdict& judge(Level& level, int floor = 0);
    /// Rejects the level just judged unless its entrances are on the cells of these exits.
    const Verdict& require_below(const Level& level, const std::vector<Point>& exits_above);
    /// For the level just judged.
    Explanation explain(const Level& level, bool with_solution) {
        return judge_.explain(level, verdict_, with_solution);
    }

private:
    const Rules& rules_;
    Grid no_cells_;
    Walkable floor_;
    Judge judge_;
    Verdict verdict_;
};

} // namespace karst
