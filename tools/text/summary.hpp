#pragma once

#include "engine/sweep/result.hpp"

namespace karst {

/// "open above 0.6" or "no_floor". Without a floor, a bound that changes with depth is not given as a number.
std::string reason_text(Reason reason, const Rules& rules, int floor = 0);

/// "7", or "7 floor 3"
std::string seed_text(LevelId level);

/// The command that shows a level. `recipe_words` is from shell_words().
std::string gen_command(std::string_view recipe_words, const Recipe& recipe, LevelId level, bool is_world = false);

/// "3 seeds missing: 7..9", for a part of a job; otherwise empty.
std::string missing_text(const SweepResult& result, std::size_t most_ranges);

/// Empty unless the result has more rejected seeds than it lists.
std::string unlisted_text(const SweepResult& result);

/// What a sweep prints.
std::string sweep_summary(const SweepResult& result, std::string_view recipe_words);

} // namespace karst
