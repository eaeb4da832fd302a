#pragma once

#include "engine/metrics/judge.hpp"

namespace karst {

struct TerrainArt;

/// The JSON of the last legend written, which takes longer to make than that of a small level.
struct WrittenLegend {
    std::shared_ptr<const Legend> legend;
    std::string members;
};

/// A level and what files say about it.
struct LevelDocument {
    const Level& level;
    std::uint64_t seed = 0;
    int attempt = 0;
    const Verdict* verdict = nullptr; ///< null for cells that were not judged, such as a part of a world
    const Rules* rules = nullptr;     ///< behind the verdict
    const Explanation* explanation = nullptr;
    bool shows_solution = false;     ///< in pictures and words; JSON always has the explanation's
    std::size_t item_tables = 0;     ///< in its recipe. They give the first kinds of item; only steps name the others
    const TerrainArt* art = nullptr; ///< for a Tiled map
    int floor = 0;                   ///< from 1 if it is one of a run
    std::optional<Point> origin{};   ///< where its top left cell lies, if it is a part of a world
    WrittenLegend* last_legend = nullptr; ///< of a series, on one thread
};

/// Whether judging the cells again finds the fault. The others, such as a step that failed, travel in the level's JSON.
inline bool shows_in_cells(Fault fault) {
    using enum Fault;
    return fault == none || fault == no_floor || fault == exit_unreachable || fault == unwinnable ||
           fault == soft_lock || fault == undecided || fault == missing_entrance || fault == missing_exit;
}

} // namespace karst
