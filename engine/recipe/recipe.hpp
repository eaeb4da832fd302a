#pragma once

#include "engine/metrics/rules.hpp"
#include "engine/steps/step.hpp"

namespace karst {

inline constexpr int recipe_version = 1;
inline constexpr int max_attempts = 10'000;
inline constexpr std::size_t max_steps = 256;

/// A recipe that has been read and found sound: steps that make levels, and the rules that judge them.
/// It never changes, so threads may share it.
struct Recipe : Rules {
    int width = 0;
    int height = 0;
    int attempts = 1;
    Rng rng = Rng::threefry;
    std::vector<Step> steps;
    bool has_stairs = false;
    std::optional<ShaftRoom> shafts; ///< if a step places stairs in one
    /// The values with their defaults spelled out, and maps embedded. Reading it gives this recipe again.
    Setting resolved;
    std::shared_ptr<const Rules> inspection; ///< null if these rules serve

    /// The rules for levels made elsewhere. Without a [check] table they add a check of one region, which a recipe that
    /// was read with `checks_only` has already.
    [[nodiscard]] const Rules& for_inspection() const { return inspection ? *inspection : *this; }
    /// What every verdict holds: the metrics that the rules need, and those that are always measured.
    [[nodiscard]] MetricSet reported_metrics() const;
    /// A file that stands for this recipe. It has no [check] if the recipe had none, since an empty one would switch
    /// off the default of for_inspection().
    [[nodiscard]] std::string toml() const;
};

/// Those of a recipe's top level.
Keys recipe_keys();

/// Throws an Error that names file, line and key.
Recipe read_recipe(const Setting& source, const RecipeOptions& options = {});

} // namespace karst
