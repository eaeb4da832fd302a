#pragma once

#include "engine/steps/context.hpp"

namespace karst {

/// A grid of rooms, joined by a random spanning tree. Each plot must be at least min_plot_side each way.
struct RogueStep {
    int columns = 3;
    int rows = 3;
    Chance missing; ///< that a plot holds only a junction; two rooms always stay
    Chance loops;   ///< that neighbours which the tree leaves apart are joined too
};

Fault apply(const RogueStep& step, StepContext& context);

} // namespace karst
