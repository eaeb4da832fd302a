#pragma once

#include "engine/world/atlas/source.hpp"
#include "engine/world/builder/linking.hpp"
#include "engine/world/builder/passes.hpp"
#include "engine/world/builder/pruning.hpp"
#include "engine/world/builder/tile_linker.hpp"
#include "engine/world/tile_codec.hpp"

namespace karst {

/// What a pass leaves on the disk: for each tile a record of its cells and one of its outline.
struct PassOutput {
    const Pass& pass;
    RecordLog cells;
    RecordLog outlines;

    [[nodiscard]] Outline outline(int tile) const;
    /// `level` must have the recipe's legend. Returns the payload, which lives in `buffer`.
    std::string_view load(int tile, TileDecoder& decoder, std::string& buffer, Level& level,
                          TileDecoder::Planes planes = TileDecoder::Planes::all) const;
};

/// The cells of a finished pass, which must outlive it.
WorldSource logged_world(const PassOutput& output, const std::shared_ptr<const Legend>& legend);

/// What all tiles of a pass share.
struct PassJob {
    const Recipe& recipe;
    const Pass& pass;
    const Backend& backend;
    std::uint64_t seed;
    int attempt;
    bool join_corners;
    const PassOutput* input = nullptr; ///< null in the first pass
    std::optional<Pruning> pruning{};  ///< decided from the input's survey
    std::optional<Linking> linking{};
    bool halted = false;
    std::vector<NearbyStep> steps = pass.steps; ///< with their sites
    Fault fault = Fault::none;                  ///< of those, or of an earlier pass
};

struct TileRecords {
    std::string cells;
    std::string outline;
};

/// Tiles side by side.
struct TileLot {
    int first = 0;
    std::vector<TileRecords> tiles;
};

/// Makes tiles of one pass on one thread.
class TileWorker {
public:
    explicit TileWorker(const PassJob& job) : job_(job), shaper_(job.recipe, job.backend, job.seed, job.attempt) {
        for (Level* level : {&cells_, &window_, &neighbour_}) level->set_legend(job.recipe.legend);
    }

    void make(TileLot& lot);
    /// Before any tile is made. Returns the first fault.
    Fault choose_sites(std::vector<NearbyStep>& steps);

private:
    void make(int tile, TileRecords& records);
    [[nodiscard]] bool only_digs() const;
    void carry_out_decision(int tile, const Outline& outline);
    [[nodiscard]] bool is_finished(int tile, const Outline& outline) const;
    [[nodiscard]] int sight() const;
    Outline& prune(Rect area);
    void add_input(Level& window, Point corner);
    void shape_with_halo(Rect area);
    Outline& survey(Rect area);

    const PassJob& job_;
    Shaper shaper_;
    Outliner outliner_;
    Outline unsurveyed_;
    TileLinker linker_;
    TileEncoder encoder_;
    TileDecoder decoder_;
    Level cells_;
    Level window_;
    Point window_corner_;
    Level neighbour_;
    Level as_loaded_;
    int neighbour_tile_ = -1; ///< of the input; many small tiles in a row come from one large one
    std::string buffer_;
};

} // namespace karst
