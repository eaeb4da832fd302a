#pragma once

#include "engine/level/rows.hpp"
#include "engine/recipe/builtin.hpp"
#include "engine/recipe/generator.hpp"

namespace karst::test {

/// From TOML or the name of a built-in recipe, with KEY=VALUE overrides.
Recipe recipe_of(std::string_view text, const std::vector<std::string>& overrides = {});

/// Rules with the test legend, and no checks but those among the keys.
Recipe rules_of(std::string_view keys);

/// The message with which the recipe is refused.
std::string refusal_of(std::string_view text, const std::vector<std::string>& overrides = {});

/// A `map` step from rows separated by '/', for the start of a list of steps.
std::string map_step(std::string_view rows);

/// Tables for most kinds of tile and item. Gates D spend k, and E spend e; doors G keep g, and K keep k. Ledges are
/// v, ^, [ and ], and W is one that also spends a k. O blocks, $ is treasure, ~ water and + a plain door.
extern const std::string_view test_legend;

/// More tables, to follow those. The lever l flips the switch that the plate _ holds; bars R open if it is on, and N if
/// it is off; Z is such bars with a lever. Pads P lead to each other, T to any floor, Q to a coin, and Y spends a k and
/// leads to an entrance. C and B are pushed, and C fills the pit U. Each cell of X spends a bomb b. t is a target, and
/// F has a fence.
extern const std::string_view mechanics_legend;

/// More tables likewise: the ladder H, the rope -, the platform =, spikes ! and unwalkable lava L.
extern const std::string_view side_legend;

/// The level of a seed, with every metric.
Outcome outcome_of(const Recipe& recipe, std::uint64_t seed = 1);

/// The names of the reasons, with spaces between.
std::string reasons_of(const Verdict& verdict, const Rules& rules = {});

/// Marked rows, separated by '/'.
std::string rows_of(const Level& level);

} // namespace karst::test
