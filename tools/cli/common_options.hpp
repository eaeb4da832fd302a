#pragma once
// Options that several commands take, each beside the function that reads it.

#include "engine/sweep/seeds.hpp"
#include "tools/cli/command.hpp"
#include "tools/text/shell.hpp"

namespace karst::cli {

/// RECIPE and --set
Options recipe_options();
Option set_option();
RecipeSource recipe_source(const Arguments& arguments, const std::string& option = "RECIPE");

/// Those of the options that were given, for a shell, each with a space in front.
std::string words_for(const Arguments& arguments, const Options& options);

/// --threads, --isa and --counts
Options speed_options(std::string_view threads_help = "Threads to use");
int thread_count(const Arguments& arguments);
/// Without an executor.
Backend chosen_backend(const Arguments& arguments);

/// --metrics
Option metrics_option();
MetricSet chosen_metrics(const Arguments& arguments, const Rules& rules);

/// --seed and --seed-text
Options seed_options();
std::uint64_t chosen_seed(const Arguments& arguments);

/// --seeds, required unless there is a default
Option seeds_option(std::string_view fallback = "");
SeedSet chosen_seeds(const Arguments& arguments, std::string_view fallback = "");
/// The same, but a file may hold none, as a list of regressions does at first.
SeedSet chosen_seeds_or_none(const Arguments& arguments, std::string_view fallback = "");

} // namespace karst::cli
