#include "engine/formats/files.hpp"
#include "engine/recipe/builtin.hpp"
#include "engine/recipe/step_table.hpp"
#include "tools/cli/command.hpp"

#include <fmt/core.h>

namespace karst::cli {
namespace {

std::string recipe_list() {
    std::string text;
    for (const BuiltinRecipe& recipe : builtin_recipes())
        text += fmt::format("{:<14}{}\n", recipe.name, recipe.summary());
    return text;
}

std::string reference() {
    std::string text = "Steps, as [[step]] with use = \"NAME\". Defaults are in brackets, or the first choice.\n";
    for (const StepEntry& step : step_table()) {
        text += fmt::format("\n{}: {}\n", step.name, step.help);
        for (const StepEntry::Key& key : step.keys) text += fmt::format("  {:<17}{}\n", key.name, key.help);
    }
    text += "\nMetrics, under [check] as NAME = { min = A, max = B }\n\n";
    for (const MetricInfo& metric : metric_table) text += fmt::format("  {:<19}{}\n", metric.name, metric.help);
    return text;
}

Status recipes(const Arguments& arguments) {
    if (arguments.has("NAME"))
        write_file("-", builtin_recipe(arguments.text("NAME")).toml);
    else
        write_file("-", arguments.has("--steps") ? reference() : recipe_list());
    return done;
}

const Registration recipes_command{{
    30,
    "recipes",
    "List the built-in recipes, or print one to start from",
    "  karst recipes\n"
    "  karst recipes cave > my.toml",
    {{"NAME", "", "The recipe to print"}, {"--steps", "", "Explain every step, key and metric"}},
    recipes,
}};

} // namespace
} // namespace karst::cli
