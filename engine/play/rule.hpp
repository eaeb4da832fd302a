#pragma once

#include "engine/core/geometry.hpp"

#include <bitset>
#include <string_view>

namespace karst::play {

/// Some of the four straight steps, numbered as in `directions`.
using StepSet = std::bitset<4>;
inline constexpr StepSet all_steps{0xf};

/// What the cells of one tile do to a player. Mechanics write rules, and the solver knows nothing else of them.
/// No diagonal step enters or leaves a cell with a rule.
struct Rule {
    std::string_view name; ///< of the tile

    StepSet steps_in = all_steps;
    StepSet steps_out = all_steps;
    /// The sides on which a wall stands. The steps above must heed them; these also part regions.
    StepSet fences{};

    /// The name of an item that the player must hold to enter. Items of that name are picked up.
    std::string_view needs{};
    /// Entering uses the item up. The cell, and those of its tile that are joined to it, then need nothing any more.
    bool spends = false;

    // The verbs of a play that is told; none if empty.
    std::string_view on_taking{};   ///< an item that it needs
    std::string_view on_opening{};  ///< when what it needs is first shown or spent
    std::string_view on_entering{}; ///< else, when the player comes from another tile

    [[nodiscard]] bool limits_steps() const { return !steps_in.all() || !steps_out.all(); }
};

} // namespace karst::play
