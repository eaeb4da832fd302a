#pragma once

#include "engine/recipe/builtin.hpp"
#include "engine/recipe/generator.hpp"

namespace karst::test {

/// From TOML or the name of a built-in recipe, with KEY=VALUE overrides.
Recipe recipe_of(std::string_view text, const std::vector<std::string>& overrides = {});

/// The message with which the recipe is refused.
std::string refusal_of(std::string_view text, const std::vector<std::string>& overrides = {});

/// A `map` step from rows separated by '/', for the start of a list of steps.
std::string map_step(std::string_view rows);

/// The level of a seed, with every metric.
Outcome outcome_of(const Recipe& recipe, std::uint64_t seed = 1);

/// Marked rows, separated by '/'.
std::string rows_of(const Level& level);

} // namespace karst::test
