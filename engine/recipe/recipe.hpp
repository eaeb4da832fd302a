#pragma once

#include "engine/recipe/setting.hpp"
#include "engine/recipe/step.hpp"

#include <functional>

namespace karst {

inline constexpr int recipe_version = 1;
inline constexpr int max_attempts = 10'000;
inline constexpr std::size_t max_steps = 256;

/// A recipe that has been read and found sound. It never changes, so threads may share it.
struct Recipe {
    int width = 80;
    int height = 45;
    int attempts = 1;
    Rng rng = Rng::threefry;
    Movement movement = Movement::four_way;
    std::vector<Step> steps;
    std::vector<Check> checks;
    std::vector<ItemKind> item_kinds;
    bool has_stairs = false;
    /// Every value and default spelled out, and maps embedded. Reading it gives this recipe again.
    Setting resolved;

    [[nodiscard]] MetricSet checked_metrics() const;
    /// What every verdict holds: the checked metrics, and those that are always measured.
    [[nodiscard]] MetricSet reported_metrics() const;
};

/// What a `map` step asks for with `file`. `layer` and `wall` are empty unless given.
struct MapRequest {
    std::string file;
    std::string layer;
    std::string wall; ///< a list arrives joined by commas
};

struct RecipeOptions {
    /// Reads a map file; throws Error. Without it, recipes that name files are refused.
    std::function<Level(const MapRequest&)> load_map{};
    int max_side = max_grid_side;
    std::int64_t max_cells = max_grid_cells;
    /// The recipe is to judge levels made elsewhere: it needs no steps, and may check stairs that it does not place.
    bool checks_only = false;
};

/// Throws an Error that names file, line and key.
Recipe read_recipe(const Setting& source, const RecipeOptions& options = {});

} // namespace karst
