#pragma once

#include "engine/analysis/judge.hpp"
#include "engine/recipe/recipe.hpp"

namespace karst {

/// Judges levels of any size by the checks of a recipe, which must outlive it. It belongs to one thread.
class Inspector {
public:
    Inspector(const Recipe& recipe, Backend backend, MetricSet extra)
        : recipe_(recipe), wanted_(recipe.checked_metrics() | extra), surveyor_(std::move(backend), recipe.movement) {}

    /// A level without stairs gets the farthest; one with a single stair gets the other as far from it as can be.
    Verdict judge(Level& level);

private:
    Fault complete_stairs(Level& level);

    const Recipe& recipe_;
    MetricSet wanted_;
    Surveyor surveyor_;
    Judge judge_;
    Rect size_; ///< of the levels that bounds_ is for
    Bounds bounds_;
};

} // namespace karst
