#pragma once
// The drawings of a stamp: reading them, and turning them.

#include "engine/level/rows.hpp"
#include "engine/steps/step.hpp"

namespace karst {

struct Fragments {
    std::vector<Drawing> choices; ///< each fragment in each allowed orientation that fits
    int longest_side = 1;
    bool any_has_stairs = false;
    bool all_have_entrance = true;
    bool all_have_exit = true;
};

/// From `rows`, `fragments`, `file` or `recipe`, with their `landmark`.
std::shared_ptr<const std::vector<Drawing>> read_drawings(Fields& fields, StepReading& reading);
/// From `fragments` or `file` alone, for a step whose `rows` is a number.
std::shared_ptr<const std::vector<Drawing>> read_listed_drawings(Fields& fields, StepReading& reading);
/// By `turn` and `mirror`. Refuses a drawing that in no orientation fits into `room`.
std::shared_ptr<const Fragments> read_fragments(Fields& fields, StepReading& reading,
                                                const std::vector<Drawing>& drawings, Point room);

} // namespace karst
