#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace karst {

inline constexpr std::size_t max_recipe_bytes = std::size_t{64} << 20;
inline constexpr int max_recipe_depth = 32;

/// A recipe, or a part of one, as a tree of plain values that remember where they were written.
struct Setting {
    struct Entry;
    using List = std::vector<Setting>;
    using Table = std::vector<Entry>; ///< keys are lower case and keep their order

    std::variant<Table, List, bool, std::int64_t, double, std::string> value;
    std::string origin{};    ///< "cave.toml:12" or "--set width=5"
    bool is_implied = false; ///< a table that nobody wrote: an override set a key in it

    template <class T> [[nodiscard]] const T* as() const { return std::get_if<T>(&value); }
    template <class T> [[nodiscard]] T* as() { return std::get_if<T>(&value); }

    /// Null if the key is absent or this is no table.
    [[nodiscard]] const Setting* find(std::string_view key) const;
    [[nodiscard]] Setting* find(std::string_view key);
    /// Adds or replaces a key of this table.
    Setting& put(std::string_view key, Setting setting);
};

struct Setting::Entry {
    std::string key;
    Setting setting;
};

/// Whether the value of this key is a list of steps.
bool holds_steps(std::string_view key);
/// Whether a recipe writes this key as tables of its own naming, such as [tile.water].
bool holds_named_tables(std::string_view key);

/// Whether the first part of an override's key, if it is this, means a table of the recipe and not a step.
bool is_table_of_recipe(std::string_view key);
/// What a name in an override's key may mean: the step with that id, or else those of that kind. Those that have an id
/// count only if all do.
std::vector<const Setting*> steps_called(const Setting::List& steps, std::string_view name);

/// `source` names the text in messages. Safe on any text; throws Error.
Setting parse_toml(std::string_view text, std::string_view source);

/// TOML that reads back as the same recipe. Equal resolved recipes give equal text.
std::string to_toml(const Setting& recipe);

/// Applies "KEY=VALUE", where KEY is like "width", "noise.walls", "step.2.times", "paint.shape.noise.walls" or
/// "check.open.max". Throws Error. Messages about the value name it by `option`.
void apply_override(Setting& recipe, std::string_view assignment, std::string_view option = "--set");

} // namespace karst
