#pragma once

#include "engine/steps/step.hpp"

namespace karst {

/// The step `link` with `within`.
Step read_link_within(Fields& fields, const StepReading& reading);

} // namespace karst
