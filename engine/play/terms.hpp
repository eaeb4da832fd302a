#pragma once
// The tables [player] and [win] of a recipe: how play starts, and when it is won.

#include "engine/level/level.hpp"
#include "engine/settings/fields.hpp"

namespace karst {

/// Tiles and items are given by name, since a map file may number them otherwise than the recipe does.
struct Terms {
    enum class Travels : std::uint8_t { no, down, both };

    std::vector<std::pair<std::string, std::uint32_t>> has{}; ///< items in hand at the start
    std::vector<std::string> starts_on{};                     ///< tiles
    Travels travels = Travels::no;

    std::vector<std::string> collect{}; ///< items
    std::vector<std::string> cover{};   ///< tiles
    bool needs_exit = true;
    bool at_once = false;

    /// Whether a win asks for more, or less, than getting to an exit.
    [[nodiscard]] bool has_tasks() const { return !collect.empty() || !cover.empty() || !needs_exit; }
    [[nodiscard]] bool joins_floors() const { return travels != Travels::no; }
    /// Whether a level has the stairs that play needs.
    [[nodiscard]] bool can_play(const Level& level) const {
        return !level.entrances.empty() && (!level.exits.empty() || !needs_exit);
    }
};

Keys player_keys();
Keys win_keys();

/// Reads and resolves the two keys of a recipe's top level.
Terms read_terms(Fields& recipe);
/// Refuses names that the finished legend lacks, or that do not suit their key.
void check_terms(const Fields& recipe, const Terms& terms, const Legend& legend);

} // namespace karst
