#pragma once
// Steps that set cells outright.

#include "engine/steps/context.hpp"

namespace karst {

/// Replaces the level by a given one of the same size.
struct MapStep {
    Level map;
};

struct BorderStep {
    int width = 1;
};

struct InvertStep {};

Fault apply(const MapStep& step, StepContext& context);
Fault apply(const BorderStep& step, StepContext& context);
Fault apply(const InvertStep& step, StepContext& context);

/// Clears the outermost `width` cells of `area`, as far as they lie in the grid.
void wall_off_edge(Grid& floor, Rect area, int width);

} // namespace karst
