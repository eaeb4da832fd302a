#pragma once

#include "engine/recipe/recipe.hpp"

namespace karst {

/// A recipe as the user named it.
struct RecipeSource {
    std::string name;                   ///< a file or a built-in recipe; empty for the default checks
    std::vector<std::string> overrides; ///< KEY=VALUE, from --set
    std::vector<std::string> varied{};  ///< the same from --vary, which come last
    std::optional<std::string> text{};  ///< TOML or a result, in place of what the name stands for

    /// A file of that name comes before a built-in recipe. It may be a result or a pack, which hold their recipes.
    /// Maps are read relative to the file.
    [[nodiscard]] Recipe load(RecipeOptions options = {}) const;
    /// Whether the name is that of a file or a pipe.
    [[nodiscard]] bool is_file() const;
};

} // namespace karst
