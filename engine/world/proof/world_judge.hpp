#pragma once

#include "engine/world/proof/proof.hpp"

namespace karst {

struct WorldVerdict {
    Verdict verdict;
    std::vector<std::pair<Reason, std::string>> whys{}; ///< what more can be said of some reasons
};

/// Throws an Error that names a metric of the rules, or of `extra`, which a world does not have.
void require_world_metrics(const Rules& rules, const MetricSet& extra);

/// It reads the tiles again only if the world has something to prove or to count. `fault` is that of the steps.
WorldVerdict judge_world(const WorldFacts& facts, Fault fault, const Rules& rules, const MetricSet& extra, int threads,
                         const Backend& backend);

} // namespace karst
