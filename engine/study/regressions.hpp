#pragma once
// The seeds or levels whose verdict differs between two results, A and B.

#include "engine/sweep/files/check_result.hpp"

namespace karst {

struct VerdictChange {
    std::string name;    ///< a seed, or a level of a file
    std::string reasons; ///< those in B; for one that is mended, those in A
};

struct Regressions {
    std::vector<VerdictChange> broken{};  ///< rejected in B alone
    std::vector<VerdictChange> mended{};  ///< in A alone
    std::vector<VerdictChange> changed{}; ///< in both, but for other reasons
    /// Why there may be more that are broken: a result has too many rejects to list. Empty if there are no more.
    std::string gap{};
};

/// On the seeds that both cover.
Regressions regressions_between(const SweepResult& a, const SweepResult& b);
/// A rejected level that A did not have counts as broken, unless it has a seed that A did not cover.
Regressions regressions_between(const RejectedLevels& a, const RejectedLevels& b);

} // namespace karst
