#pragma once

#include <span>
#include <string_view>

namespace karst {

/// A file of tools/recipes/, compiled in.
struct BuiltinRecipe {
    std::string_view name;
    std::string_view toml;

    /// The comment on its first line.
    [[nodiscard]] std::string_view summary() const { return toml.substr(2, toml.find('\n') - 2); }
};

/// In order of name.
std::span<const BuiltinRecipe> builtin_recipes();

/// Null if there is none such.
const BuiltinRecipe* find_builtin_recipe(std::string_view name);

/// Throws Error, listing the names, if there is none such.
const BuiltinRecipe& builtin_recipe(std::string_view name);

} // namespace karst
