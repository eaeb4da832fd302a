#include "engine/recipe/recipe.hpp"

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/recipe/step_table.hpp"

#include <algorithm>

namespace karst {
namespace {

template <class Table> std::vector<std::string_view> names_of(const Table& table) {
    std::vector<std::string_view> names;
    names.reserve(table.size());
    for (const auto& entry : table) names.push_back(entry.name);
    return names;
}

Setting read_step(const Setting& source, StepReading& reading) {
    Fields use(source, "step.");
    const std::vector<std::string_view> names = names_of(step_table());
    if (!use.has("use")) use.refuse("use", "every step needs it; use " + one_of(names));
    const StepEntry& entry = step_table()[use.choice("use", names)];

    Fields fields(source, concat(entry.name, '.'));
    std::vector<std::string_view> keys = names_of(entry.keys);
    keys.insert(keys.begin(), "use");
    fields.refuse_keys_but(keys);
    fields.resolve("use", {std::string(entry.name)});
    reading.recipe.steps.push_back({entry.name, entry.read(fields, reading)});
    return fields.take_resolved();
}

Setting read_check(const Setting& source, const MetricInfo& info, Recipe& recipe) {
    Fields fields(source, concat("check.", info.name, '.'));
    fields.refuse_keys_but({"min", "max"});
    const double most = info.per == MetricInfo::Per::cell ? 1 : 1e12;
    Check check{info.metric, {}, {}};
    if (fields.has("min")) check.min = fields.number("min", 0, most, 0);
    if (fields.has("max")) check.max = fields.number("max", 0, most, 0);
    if (!check.min && !check.max) fields.refuse("min", "a check needs min, max or both");
    if (check.min && check.max && *check.min > *check.max)
        fields.refuse("min", "is greater than max, so no level could pass");
    recipe.checks.push_back(check);
    return fields.take_resolved();
}

Setting read_checks(const Setting& source, Recipe& recipe) {
    Fields fields(source, "check.");
    fields.refuse_keys_but(names_of(metric_table));
    for (const MetricInfo& info : metric_table) {
        if (!fields.has(info.name)) continue;
        if (info.needs_stairs && !recipe.has_stairs) fields.refuse(info.name, "needs stairs, but no step places any");
        fields.resolve(info.name, read_check(*fields.find(info.name), info, recipe));
    }
    return fields.take_resolved();
}

const Setting::List& listed_steps(const Fields& fields, const RecipeOptions& options) {
    static const Setting::List none;
    const Setting::List* steps = fields.has("step") ? fields.find("step")->as<Setting::List>() : &none;
    if (steps == nullptr || (steps->empty() && !options.checks_only))
        fields.refuse("step", "expected at least one [[step]], in double brackets");
    if (steps->size() > max_steps) fields.refuse("step", concat("a recipe may have at most ", max_steps, " steps"));
    return *steps;
}

} // namespace

MetricSet Recipe::checked_metrics() const {
    MetricSet metrics;
    for (const Check& check : checks) metrics.set(index_of(check.metric));
    return metrics;
}

MetricSet Recipe::reported_metrics() const {
    MetricSet metrics = checked_metrics().set(index_of(Metric::open)).set(index_of(Metric::regions));
    if (has_stairs) metrics.set(index_of(Metric::exit_distance)).set(index_of(Metric::exit_ratio));
    return metrics;
}

Recipe read_recipe(const Setting& source, const RecipeOptions& options) {
    Fields fields(source, "");
    if (fields.integer("version", 1, INT32_MAX, recipe_version) > recipe_version)
        fields.refuse("version", concat("this karst reads recipes up to version ", recipe_version));
    fields.refuse_keys_but({"version", "width", "height", "attempts", "rng", "movement", "step", "check"});

    Recipe recipe;
    recipe.width = fields.integer("width", 1, options.max_side, recipe.width);
    recipe.height = fields.integer("height", 1, options.max_side, recipe.height);
    if (std::int64_t{recipe.width} * recipe.height > options.max_cells)
        fields.refuse("width", concat(recipe.width, 'x', recipe.height, " is more than the limit of ",
                                      options.max_cells, " cells"));
    recipe.attempts = fields.integer("attempts", 1, max_attempts, 1);
    recipe.rng = static_cast<Rng>(fields.choice("rng", names_of(rng_table)));
    recipe.movement = static_cast<Movement>(fields.choice("movement", {"4-way", "8-way", "8-way-no-cutting"}));

    StepReading reading{recipe, options, !fields.has("width") && !fields.has("height")};
    Setting::List steps;
    for (const Setting& step : listed_steps(fields, options)) steps.push_back(read_step(step, reading));
    recipe.has_stairs = options.checks_only || (reading.has_entrance && reading.has_exit);
    fields.resolve("width", {std::int64_t{recipe.width}});
    fields.resolve("height", {std::int64_t{recipe.height}});
    fields.resolve("step", {std::move(steps)});
    fields.resolve("check", fields.has("check") ? read_checks(*fields.find("check"), recipe) : Setting{});
    recipe.resolved = fields.take_resolved();
    return recipe;
}

} // namespace karst
