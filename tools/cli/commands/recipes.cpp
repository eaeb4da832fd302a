#include "engine/play/legend_tables.hpp"
#include "engine/play/terms.hpp"
#include "engine/recipe/builtin.hpp"
#include "engine/recipe/rule_tables.hpp"
#include "tools/cli/command.hpp"
#include "tools/cli/common_options.hpp"

#include "engine/io/output.hpp"
#include <fmt/core.h>

namespace karst::cli {
namespace {

std::string recipe_list() {
    std::string text;
    for (const BuiltinRecipe& recipe : builtin_recipes())
        text += fmt::format("{:<14}{}\n", recipe.name, recipe.summary());
    return text;
}

std::string key_lines(const Keys& keys) {
    std::string text;
    for (const Key& key : keys) text += fmt::format("  {:<17}{}\n", key.name, key.full_help());
    return text;
}

std::string reference() {
    std::string text = "A recipe's own keys. Defaults are in brackets.\n" + key_lines(recipe_keys());
    text += "\n[tile.NAME]: A kind of terrain\n" + key_lines(tile_keys());
    text += "\n[item.NAME]: A kind of item\n" + key_lines(item_keys());
    text += "\n[player]: How play starts\n" + key_lines(player_keys());
    text += "\n[win]: What a win needs\n" + key_lines(win_keys());
    text += "\n[route.NAME]: A way that must exist, and a metric for its length\n" + key_lines(route_keys());
    text += "\n[sight.NAME]: A metric for the cells of one kind that see another\n" + key_lines(sight_keys());
    text += "\nSteps, as [[step]] with use = \"NAME\". Each also takes\n" + key_lines(common_step_keys());
    for (const StepKind& step : step_kinds())
        text += fmt::format("\n{}: {}\n{}", step.name, step.help, key_lines(step.keys));
    text += "\nMetrics, under [check] as NAME = { min = A, max = B }\n\n";
    for (const MetricKind& metric : built_in_metrics()) text += fmt::format("  {:<19}{}\n", metric.name, metric.help);
    for (const MetricKind& metric : side_metrics())
        text += fmt::format("  {:<19}from the side: {}\n", metric.name, metric.help);
    return text + fmt::format("  {:<19}{}\n", "count_NAME", "cells of a tile, or items of a kind") +
           fmt::format("  {:<19}{}\n", "unreachable_NAME", "items of a kind that cannot be reached") +
           "\nAny other name under [check] takes an expression of metrics, with + - * /, comparisons, and, or and "
           "not\n";
}

/// A built-in recipe keeps its comments. Any other is resolved, so that it needs no other file.
std::string recipe_text(const std::string& name) {
    if (const BuiltinRecipe* builtin = find_builtin_recipe(name)) return std::string(builtin->toml);
    return RecipeSource{name, {}}.load().toml();
}

Status recipes(const Arguments& arguments) {
    if (arguments.has("NAME"))
        write_file("-", recipe_text(arguments.text("NAME")));
    else
        write_file("-", arguments.has("--steps") ? reference() : recipe_list());
    return done;
}

const Registration recipes_command{{
    30,
    "recipes",
    "List the built-in recipes, or print one to start from",
    "  karst recipes\n"
    "  karst recipes cave > my.toml\n"
    "  karst recipes pack.json > shipped.toml",
    {{"NAME", "", "A built-in recipe to print; or a recipe file, result or pack, to print as one TOML file"},
     {"--steps", "", "Explain every step, key and metric"}},
    recipes,
}};

} // namespace
} // namespace karst::cli
