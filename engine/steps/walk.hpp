#pragma once

#include "engine/steps/context.hpp"

namespace karst {

/// Random walkers that turn the cells they visit into floor, inside a one-cell border. They move by turns.
struct WalkStep {
    /// For each direction just taken, the running sums of the chances of the first three directions, in Chance units.
    using Turns = std::array<std::array<std::uint64_t, 3>, 4>;

    std::int64_t steps = 0;      ///< of each walker
    std::int64_t open_cells = 0; ///< if not 0, the walk goes on until the map has this much floor instead
    int walkers = 1;
    std::vector<Point> starts;  ///< shared out in turn; empty for a random start each
    std::optional<Turns> turns; ///< without it, every direction is as likely
};

Fault apply(const WalkStep& step, StepContext& context);

} // namespace karst
