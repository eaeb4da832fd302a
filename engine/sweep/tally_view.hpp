#pragma once

#include "engine/sweep/tally.hpp"

#include <functional>

namespace karst {

/// A tally with what it takes to show it: the checks behind its failures, and the size that its shares refer to.
struct TallyView {
    const Tally& tally;
    const std::vector<Check>& checks;
    int width;
    int height;
};

using LevelNamer = std::function<std::string(LevelId)>;

} // namespace karst
