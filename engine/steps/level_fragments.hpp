#pragma once
// A stamp's key `recipe`: proved levels as fragments, which are entered from outside.

#include "engine/level/rows.hpp"
#include "engine/steps/step.hpp"

namespace karst {

/// The legend takes on the tiles and items of the other recipe.
std::vector<Drawing> drawings_of_levels(Fields& fields, StepReading& reading);

/// The item that a key names, which is made if it is new; nothing without the key.
std::optional<Mark> read_marker(Fields& fields, std::string_view key, Legend& legend);

} // namespace karst
