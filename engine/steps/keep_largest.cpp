#include "engine/steps/step.hpp"

namespace karst {
namespace {

Fault keep_largest(StepContext& context) {
    if (context.floor.area() == 0) return Fault::no_floor;
    context.floor.keep_largest(context.level.edit_floor());
    return Fault::none;
}

// The floods that find a largest region pay off as the first search for the stairs. A shape gets none, and is mostly
// many patches.
Fault keep_largest_of_shape(StepContext& context) {
    if (context.floor.area() > 0) context.floor.regions();
    return keep_largest(context);
}

Step read_keep_largest(Fields& /*fields*/, StepReading& reading) {
    return {reading.depth > 0 ? keep_largest_of_shape : keep_largest, in_worlds::Prunes{}};
}

} // namespace

StepKind keep_largest_step() { return {"keep_largest", "Wall up all regions but the largest", {}, read_keep_largest}; }

} // namespace karst
