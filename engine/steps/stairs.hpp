#pragma once

#include "engine/steps/context.hpp"

namespace karst {

struct StairsStep {
    enum class Place : std::uint8_t { farthest, random, walk, rooms };
    Place place = Place::farthest;
};

Fault apply(const StairsStep& step, StepContext& context);

/// The entrance farthest from the probe and the exit farthest from the entrance, in the largest region.
Fault place_farthest_stairs(Level& level, Surveyor& surveyor);

} // namespace karst
