#pragma once
// The parts of a summary that do not depend on where the levels came from.

#include "engine/sweep/tally_view.hpp"

namespace karst {

/// The reasons that occurred, commonest first.
std::vector<Reason> reasons_seen(const Tally& tally);

/// "All 1,000 seeds are accepted." `gap` is what was meant to be judged and was not, if anything.
std::string verdict_sentence(const Tally& tally, std::string_view noun, std::string_view gap);

/// "4-way movement"
std::string movement_text(const Rules& rules);

/// "Held to: a way to the exit, regions at most 1\n". `has_stairs` says whether the levels can be played.
std::string held_to_line(const Rules& rules, bool has_stairs);

/// Accepted and rejected, with their intervals. The tally must not be empty.
std::string verdict_lines(const Tally& tally);

/// Over all levels made, which `noun` names. Empty if nothing failed. `heading` stands over the examples.
std::string failure_lines(const TallyView& view, std::string_view noun, std::string_view heading,
                          const LevelNamer& name_of);

/// Empty unless karst had to place stairs.
std::string placed_stairs_line(const Tally& tally);

std::string metric_lines(const TallyView& view, const std::map<Metric, MetricTally>& tallies, std::string_view whose);

/// A row a floor; empty without floors.
std::string floor_lines(const TallyView& view);

} // namespace karst
