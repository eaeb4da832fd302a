#pragma once

#include "engine/steps/context.hpp"

namespace karst {

/// Joins all caves by the shortest tunnels.
struct LinkStep {
    enum class Method : std::uint8_t { kruskal, prim };

    Method method = Method::kruskal;
    int links_per_round = 1;
    Chance rubble; ///< that a tunnel which closes a loop is blocked
    int width = 1;
    int border = 1; ///< how much of an existing border wide tunnels spare
};

Fault apply(const LinkStep& step, StepContext& context);

} // namespace karst
