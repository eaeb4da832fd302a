#pragma once
// What tiles and items do to a player. Mechanics write these rules, and the solver knows nothing else of them.

#include "engine/core/geometry.hpp"

#include <bitset>
#include <string_view>

namespace karst::play {

/// Some of the four straight steps, numbered as in `directions`.
using StepSet = std::bitset<4>;
inline constexpr StepSet all_steps{0xf};

/// Of the cells of one tile. Items, switches and places go by name, and an empty name means none.
struct Rule {
    enum class Spends : std::uint8_t {
        never,
        once,     ///< for a cell and all of its tile that are joined to it
        each_cell ///< for that cell alone
    };

    enum class Footing : std::uint8_t { none, ladder, rope, platform };

    std::string_view name; ///< of the tile
    Footing footing = Footing::none;
    bool kills = false; ///< so it is never entered, and holds nobody

    // What it takes to enter and leave.
    StepSet steps_in = all_steps;
    StepSet steps_out = all_steps;
    /// The sides on which a wall stands. The steps above must heed them; these also part regions.
    StepSet fences{};
    std::string_view needs{};      ///< an item in hand. Items of that name are picked up
    Spends spends = Spends::never; ///< that item, after which nothing is needed there any more
    std::string_view asks{};       ///< a switch, which must be as `asks_for_on` says
    bool asks_for_on = true;
    std::string_view filled_by{}; ///< a pushed item, which makes the unwalkable cell plain and is gone

    // What happens there.
    std::string_view leads_to{}; ///< a tile, a stair or an item, on another cell of which entering puts the player
    std::string_view flips{};    ///< a switch that a player may turn over
    std::string_view holds{};    ///< a switch that is on while a pushed item stands here

    // The verbs of a play that is told; none if empty.
    std::string_view on_taking{};   ///< an item that it needs
    std::string_view on_opening{};  ///< when what it needs is first shown or spent
    std::string_view on_entering{}; ///< else, when the player comes from another tile
    std::string_view on_leading{};
    std::string_view on_flipping{};
    std::string_view on_filling{};

    [[nodiscard]] bool limits_steps() const { return !steps_in.all() || !steps_out.all(); }
    /// Whether it only says where a player can be, and is held.
    [[nodiscard]] bool is_scenery() const {
        return (kills || footing != Footing::none) && is_plain() && flips.empty() && holds.empty();
    }
    /// Whether a player can be led here from elsewhere.
    [[nodiscard]] bool takes_arrivals() const {
        return !limits_steps() && needs.empty() && asks.empty() && filled_by.empty() && !kills;
    }
    /// Diagonal steps and pushed items keep to plain cells.
    [[nodiscard]] bool is_plain() const { return !limits_steps() && needs.empty() && asks.empty() && leads_to.empty(); }
};

/// Of a kind of item.
struct ItemRule {
    bool is_pushed = false; ///< a straight step into it moves it a cell on
    std::string_view on_pushing{};
};

} // namespace karst::play
