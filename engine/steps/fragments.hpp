#pragma once
// The drawings of a stamp: reading them, and turning them.

#include "engine/level/rows.hpp"
#include "engine/steps/step.hpp"

namespace karst {

/// The cells of a drawing, for laying a word of them at a time.
struct Stencil {
    /// Of the 64 cells from `first` on.
    struct Stroke {
        Point first;
        Word cells;
    };

    explicit Stencil(const Drawing& drawing);

    std::vector<Stroke> covered;
    std::vector<std::pair<Stroke, Tile>> tiles; ///< floor under each thing
    std::vector<std::pair<Point, Mark>> things; ///< in reading order, without those on top
};

struct Fragments {
    std::vector<Drawing> choices;  ///< each fragment in each allowed orientation that fits
    std::vector<Stencil> stencils; ///< of those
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
