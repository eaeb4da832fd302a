#pragma once

#include "engine/steps/context.hpp"

namespace karst {

/// Rows of equal length: '#', '.', '%', '<' and '>' as in a map, and '?' to leave a cell as it is.
using Fragment = std::vector<std::string>;

/// A quarter turn clockwise.
Fragment turned(const Fragment& fragment);
/// Left and right exchanged.
Fragment mirrored(Fragment fragment);

struct StampStep {
    std::vector<Fragment> choices; ///< each fragment in each allowed orientation; all fit
    std::optional<Point> at;       ///< the top left corner; without it, random places that do not overlap
    int count = 1;
};

Fault apply(const StampStep& step, StepContext& context);

} // namespace karst
