#pragma once

#include "engine/steps/automaton.hpp"
#include "engine/steps/bsp.hpp"
#include "engine/steps/items.hpp"
#include "engine/steps/link.hpp"
#include "engine/steps/noise.hpp"
#include "engine/steps/prune.hpp"
#include "engine/steps/rogue.hpp"
#include "engine/steps/stairs.hpp"
#include "engine/steps/stamp.hpp"
#include "engine/steps/terrain.hpp"
#include "engine/steps/walk.hpp"

#include <variant>

namespace karst {

using StepOptions =
    std::variant<MapStep, NoiseStep, AutomatonStep, BorderStep, InvertStep, KeepLargestStep, FillSmallStep, StairsStep,
                 WalkStep, BspStep, RogueStep, StampStep, LinkStep, ItemsStep>;

struct Step {
    std::string_view name; ///< as in `use =`
    StepOptions options;
};

} // namespace karst
