#pragma once

#include "engine/recipe/fields.hpp"
#include "engine/recipe/recipe.hpp"

namespace karst {

/// The recipe as far as it has been read.
struct StepReading {
    Recipe& recipe;
    const RecipeOptions& options;
    bool size_is_open; ///< none was given, so a first `map` step sets it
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
std::vector<StepEntry> cave_entries();
std::vector<StepEntry> drawing_entries();
std::vector<StepEntry> gameplay_entries();

} // namespace karst
