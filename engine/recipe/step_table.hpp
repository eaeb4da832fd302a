#pragma once

#include "engine/recipe/fields.hpp"
#include "engine/recipe/recipe.hpp"

#include <algorithm>

namespace karst {

/// The recipe as far as it has been read.
struct StepReading {
    Recipe& recipe;
    const RecipeOptions& options;
    bool size_is_open; ///< none was given, so a first `map` step sets it
    bool has_entrance = false;
    bool has_exit = false;

    /// Whether an earlier step is of this kind.
    template <class Options> [[nodiscard]] bool follows() const {
        return std::any_of(recipe.steps.begin(), recipe.steps.end(),
                           [](const Step& step) { return std::holds_alternative<Options>(step.options); });
    }
    /// Refuses a map under `width` by `height`, blaming `key`.
    void require_size(const Fields& fields, std::string_view key, int width, int height) const;
};

/// All that the program knows of a kind of step: it feeds parsing, validation and help.
struct StepEntry {
    struct Key {
        std::string_view name;
        std::string_view help;
    };

    std::string_view name;
    std::string_view help;
    std::vector<Key> keys;
    StepOptions (*read)(Fields&, StepReading&);
};

const std::vector<StepEntry>& step_table();

// The entries, by file.
StepEntry noise_entry();
StepEntry walk_entry();
StepEntry stamp_entry();
std::vector<StepEntry> room_entries();
std::vector<StepEntry> cave_entries();
std::vector<StepEntry> drawing_entries();
std::vector<StepEntry> gameplay_entries();

} // namespace karst
