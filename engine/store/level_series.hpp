#pragma once
// The levels of many seeds or floors in one file.

#include "engine/core/error.hpp"
#include "engine/formats/write/level_writer.hpp"
#include "engine/sweep/seeded_source.hpp"

namespace karst {

inline constexpr std::uint64_t max_sheet_levels = 1000;

/// How `gen` describes a level that it has made. The three must outlive the document.
LevelDocument document_of(const Outcome& outcome, const Explanation& explanation, const Recipe& recipe, bool is_of_run,
                          bool shows_solution);

/// JSON has every metric, but for the diameter, which can take a search for every few cells.
MetricSet metrics_for(LevelFormat format, const Recipe& recipe);

/// A program failed to give a seed's level.
struct NoLevel : Error {
    using Error::Error;
};

struct Series {
    SeedSet seeds;
    bool lists_seeds = true;      ///< or else it is one seed's run
    std::optional<int> floor{};   ///< by default all
    std::optional<int> attempt{}; ///< by default the one that settles each level
    bool shows_solution = false;
    LevelFormat format = LevelFormat::text;
    int scale = 0;
    Backend backend{};
    int threads = 1;
    MetricSet metrics{}; ///< beside those of metrics_for()
};

/// The document is null in a list of seeds.
using SeriesListener = std::function<void(std::uint64_t seed, bool is_accepted, const LevelDocument* document)>;

/// Makes the levels in parallel, writes them in order, and tells `listener` of each. A picture is one sheet.
/// Memory does not grow with the seeds. Throws Error, and for a format or a count that cannot be, before any work.
/// Returns the first export_warning() that it finds.
std::string write_series(const SeededSource& source, const Recipe& recipe, const Series& series,
                         const std::string& path, const SeriesListener& listener);

} // namespace karst
