#pragma once
// Where a command's levels come from: a recipe's steps, its worlds, or the user's program.
// And where the rejected ones go.

#include "engine/store/recipe_source.hpp"
#include "engine/store/reject_folder.hpp"
#include "engine/sweep/seeded_source.hpp"
#include "tools/cli/command.hpp"

namespace karst::cli {

/// --exec, and then the options that go with it
Options exec_options();
/// Null without --exec.
SourcePointer chosen_program(const Arguments& arguments);
/// Those options for a shell, each with a space in front. The command's variables have no values there.
std::string exec_words(const Arguments& arguments);

/// RECIPE, --set and exec_options()
Options source_options();

/// --size
Option world_size_option();
/// RECIPE with --set and that.
RecipeSource sized_recipe_source(const Arguments& arguments);

struct ChosenSource {
    explicit ChosenSource(const Arguments& arguments);

    SourcePointer source;
    Recipe recipe;
    std::string words; ///< that choose the same in a shell
};

/// --save-rejects and --save-limit
Options reject_folder_options();
/// Null without --save-rejects.
std::unique_ptr<RejectFolder> chosen_reject_folder(const Arguments& arguments, const Rules& rules);
/// What was saved of so many; empty without a folder.
std::string saved_text(const RejectFolder* folder, std::uint64_t rejected);

} // namespace karst::cli
