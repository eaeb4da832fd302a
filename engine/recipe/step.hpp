#pragma once

#include "engine/steps/automaton.hpp"
#include "engine/steps/noise.hpp"
#include "engine/steps/prune.hpp"
#include "engine/steps/stairs.hpp"
#include "engine/steps/terrain.hpp"

#include <variant>

namespace karst {

using StepOptions =
    std::variant<MapStep, NoiseStep, AutomatonStep, BorderStep, InvertStep, KeepLargestStep, FillSmallStep, StairsStep>;

struct Step {
    std::string_view name; ///< as in `use =`
    StepOptions options;
};

} // namespace karst
