#pragma once
// How play starts, and when it is won: the tables [player] and [win] of a recipe.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace karst {

class Level;

/// A player seen from the side, in cells.
struct Body {
    static constexpr int max_jump = 16;

    int jump = 2;  ///< steps up
    int drift = 1; ///< steps sideways after each step up or down
    int tall = 1;

    friend bool operator==(Body, Body) = default;
};

/// Tiles and items are given by name, since a map file may number them otherwise than the recipe does.
struct Terms {
    enum class Travels : std::uint8_t { no, down, both };

    std::vector<std::pair<std::string, std::uint32_t>> has{}; ///< items in hand at the start
    std::vector<std::string> starts_on{};                     ///< tiles
    Travels travels = Travels::no;
    std::optional<Body> side{}; ///< with movement = "side"

    std::vector<std::string> collect{}; ///< items
    std::vector<std::string> cover{};   ///< tiles
    bool needs_exit = true;
    bool at_once = false;

    /// Whether a win asks for more, or less, than getting to an exit.
    [[nodiscard]] bool has_tasks() const { return !collect.empty() || !cover.empty() || !needs_exit; }
    [[nodiscard]] bool joins_floors() const { return travels != Travels::no; }
    [[nodiscard]] int tall() const { return side ? side->tall : 1; }
    /// Whether a level has the stairs that play needs.
    [[nodiscard]] bool can_play(const Level& level) const;
    /// Whether they are those of a recipe that says nothing.
    [[nodiscard]] bool are_default() const { return *this == Terms(); }

    friend bool operator==(const Terms&, const Terms&) = default;
};

} // namespace karst
