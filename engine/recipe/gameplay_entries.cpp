// Registry entries of the steps that put things on a finished map.

#include "engine/recipe/step_table.hpp"

namespace karst {
namespace {

StepOptions read_stairs(Fields& fields, StepReading& reading) {
    reading.recipe.has_stairs = true;
    return StairsStep{static_cast<StairsStep::Place>(fields.choice("place", {"farthest", "random"}))};
}

} // namespace

std::vector<StepEntry> gameplay_entries() {
    return {{"stairs", "Place the entrance and the exit", {{"place", R"("farthest" or "random")"}}, read_stairs}};
}

} // namespace karst
