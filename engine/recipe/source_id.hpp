#pragma once

#include "engine/recipe/chunks.hpp"

namespace karst {

/// What results and packs record of their source. It tells one job from another, and is never run.
struct SourceId {
    std::string kind{};        ///< empty for a recipe's steps
    std::string detail{};      ///< such as a command
    bool is_one_level = false; ///< a seed gives one, even if the recipe has floors

    /// The recipe's steps, as `karst world` carries them out.
    static SourceId of_worlds() { return {"world"}; }
    [[nodiscard]] bool is_worlds() const { return kind == of_worlds().kind; }
    /// Any other source but worlds takes only legend and checks from the recipe, and its levels may have any size.
    [[nodiscard]] bool is_steps() const { return kind.empty(); }
    [[nodiscard]] int floors_of(const Recipe& recipe) const { return is_one_level ? 1 : recipe.floors; }
    [[nodiscard]] RecipeOptions recipe_options() const {
        return is_worlds() ? world_recipe_options() : RecipeOptions{.checks_only = !is_steps()};
    }

    /// Whether they make levels in the same way, however many.
    friend bool operator==(const SourceId& a, const SourceId& b) { return a.kind == b.kind && a.detail == b.detail; }
};

} // namespace karst
