#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace karst {

inline constexpr int max_rule_terms = 256;

/// An automaton rule in the one form that all notations share: thresholds joined by `and` and `or`.
struct Rule {
    /// True where the walls in the square of this radius, the cell included, reach a bound; or, negated, do not.
    struct Term {
        int radius = 1;
        int if_floor = 0; ///< the bound for a floor cell: 0 to (cells in the square) + 1
        int if_wall = 0;
        bool negate = false;
    };
    enum class Op : std::uint8_t { next_term, both, either };

    std::vector<Term> terms;
    std::vector<Op> postfix; ///< true means wall

    /// How far a cell's fate depends on others.
    [[nodiscard]] int radius() const;
};

constexpr int cells_in_square(int radius) { return (2 * radius + 1) * (2 * radius + 1); }

/// Reads "R1 >= 5 or R2 <= 2", "B5678/S45678", "45678/5678", "R2,C0,M1,S12..25,B13..25,NM" or
/// "R2,C2,S11-24,B13-24". Safe on any text; throws Error.
Rule parse_rule(std::string_view text);

/// A wall with fewer than `dies_below` of its 8 neighbours wall becomes floor; a floor with more than `born_above`,
/// wall.
Rule rule_from_limits(int dies_below, int born_above);

} // namespace karst
