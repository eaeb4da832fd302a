#pragma once
// Reading seed packs, which games do too. See docs/reference/formats.md.

#include "engine/recipe/generator.hpp"
#include "engine/recipe/level_id.hpp"
#include "engine/recipe/source_id.hpp"

#include <istream>

namespace karst {

inline constexpr std::string_view pack_format = "karst-pack";
inline constexpr int pack_format_version = 2;

/// level_hash() knows tiles and items by their numbers, which a map gives to those that its recipe lacks as they come.
/// This covers their names, and the floors above a level that ends a game of several. It is 0 if there is neither.
std::uint64_t undeclared_hash(const Level& level, const Legend& declared);

/// Tells apart any two levels that were read under one legend.
inline std::uint64_t made_level_hash(const Level& level, const Legend& declared) {
    return level_hash(level) ^ undeclared_hash(level, declared);
}

struct PackEntry {
    LevelId level;
    std::uint64_t hash = 0;
    std::vector<std::pair<Metric, double>> metrics; ///< shares as fractions, as the level's size may be unknown
    std::vector<PackEntry> floors{};                ///< of a run, which has only a seed and a hash of its own
    std::optional<std::uint64_t> undeclared{};      ///< see undeclared_hash(); unknown in packs of version 1
};

/// What a pack states beside its levels.
struct PackFacts {
    Recipe recipe;
    SourceId source;
    std::uint64_t count = 0; ///< known only once all is read
};

using PackVisitor = std::function<void(const PackFacts& facts, const PackEntry& entry)>;

/// Shows each level of a pack in any JSON layout, in constant memory. The stream may be read twice from its start.
/// Safe on any bytes; throws an Error that starts with `name`.
PackFacts read_pack(std::istream& stream, const std::string& name, const PackVisitor& visit);

/// How the level that was made again differs from its entry: "gives the hash A, not B". Empty if it does not.
/// Metrics that the outcome lacks count only if `needs_metrics`.
std::string pack_entry_fault(const PackEntry& entry, const Outcome& outcome, const Rules& rules, bool needs_metrics);

/// Sixteen hexadecimal digits. Throws Error.
std::uint64_t parse_hash(const std::string& text);

} // namespace karst
