#include "engine/recipe/recipe.hpp"
#include "engine/core/text.hpp"
#include "engine/play/legend_tables.hpp"
#include "engine/play/stack_table.hpp"
#include "engine/play/terms.hpp"
#include "engine/recipe/inner_recipe.hpp"
#include "engine/recipe/rule_tables.hpp"

namespace karst {
namespace {

const Setting::List& listed_steps(const Fields& fields, const RecipeOptions& options) {
    static const Setting::List none;
    const Setting::List* steps = fields.has("step") ? fields.find("step")->as<Setting::List>() : &none;
    if (steps == nullptr || (steps->empty() && !options.checks_only))
        fields.refuse("step", "expected at least one [[step]], in double brackets");
    if (steps->size() > max_steps) fields.refuse("step", concat("a recipe may have at most ", max_steps, " steps"));
    return *steps;
}

void read_size(Fields& fields, const RecipeOptions& options, Recipe& recipe) {
    recipe.width = fields.integer("width", 1, options.max_side);
    recipe.height = fields.integer("height", 1, options.max_side);
    if (std::int64_t{recipe.width} * recipe.height > options.max_cells)
        fields.refuse("width", concat(recipe.width, 'x', recipe.height, " is more than the limit of ",
                                      options.max_cells, " cells"));
}

/// Clear of the border, and by one more cell where the map is large enough.
ShaftRoom shaft_room(const StepReading& reading) {
    const int margin = std::min(reading.border + 1, std::max(std::min(reading.width, reading.height) - 1, 0) / 2);
    return {Rect{0, 0, reading.width, reading.height}.grown(-margin), reading.fixed_stamps, reading.shaft_floors};
}

/// With the legend, which `items` steps may add to.
void read_steps(Fields& fields, const RecipeOptions& options, Recipe& recipe) {
    const auto legend =
        std::make_shared<Legend>(read_legend(fields.find("tile"), fields.find("item"), fields.find("symbols")));
    if (const Setting tiles = tile_tables(*legend); !tiles.as<Setting::Table>()->empty()) fields.resolve("tile", tiles);
    if (!legend->items.empty()) fields.resolve("item", item_tables(*legend));
    if (!legend->stacks.empty()) fields.resolve("symbols", stack_table(*legend));

    legend->terms = recipe.terms;
    StepReading reading{options,    recipe.width, recipe.height, !fields.has("width") && !fields.has("height"),
                        recipe.rng, legend};
    reading.floors = recipe.floors;
    reading.movement = recipe.movement;
    reading.read_inner_recipe = [&options](const Setting& source, const std::vector<std::string>& assignments) {
        return read_inner_recipe(source, assignments, options);
    };
    Setting::List steps;
    for (const Setting& step : listed_steps(fields, options)) steps.push_back(read_step(step, reading));
    if (reading.has_tiles_of_maps) fields.resolve("tile", tile_tables(*legend));
    check_legend(*legend, fields.find("tile"));
    check_terms(fields, recipe.terms, *legend);
    recipe.legend = legend;
    recipe.width = reading.width;
    recipe.height = reading.height;
    if (reading.shaft_floors.any()) recipe.shafts = shaft_room(reading);
    recipe.steps = std::move(reading.steps);
    recipe.has_stairs = options.checks_only || (reading.has_entrance && (reading.has_exit || !recipe.terms.needs_exit));
    fields.resolve("width", {std::int64_t{recipe.width}});
    fields.resolve("height", {std::int64_t{recipe.height}});
    fields.resolve("step", {std::move(steps)});
}

} // namespace

MetricSet Recipe::reported_metrics() const {
    MetricSet set = needed_metrics().set(index_of(Metric::open)).set(index_of(Metric::regions));
    if (has_stairs && terms.needs_exit) set.set(index_of(Metric::exit_distance)).set(index_of(Metric::exit_ratio));
    return set;
}

Keys recipe_keys() {
    Choices rngs;
    for (const auto& rng : rng_table) rngs.push_back(rng.name);
    return {
        {"version", recipe_version, "of the recipe's format"},
        {"width", 80, "in cells"},
        {"height", 45, "in cells"},
        {"attempts", 1, "how often a seed may try"},
        {"floors", 1, "how many levels a seed gives, each with its own attempts", Key::added},
        {"rng", rngs, "the source of random numbers"},
        {"movement", Choices{movement_names[0], movement_names[1], movement_names[2], "side"}, "how the player steps"},
        {"require_stairs", false,
         "true rejects a level that lacks a stair; false gives one made elsewhere what it lacks "
         "(give it both, but reject it if it has just one)",
         Key::added},
        {"allow_soft_locks", false, "accept a level that can be won, even if a player can get stuck", Key::added},
        {"search_budget", default_search_budget, "the work after which the search of all plays is undecided",
         Key::added},
        {"align_stairs", true, "in a run from files or a program, require each entrance to lie below an exit",
         Key::added},
        {"player", {}, "how play starts"},
        {"win", {}, "what a win needs"},
        {"tile", {}, "[tile.NAME] tables"},
        {"item", {}, "[item.NAME] tables"},
        {"symbols", {}, R"(one symbol for things on a tile, as in symbols."*" = ["crate", "plate"])"},
        {"route", {}, "[route.NAME] tables"},
        {"sight", {}, "[sight.NAME] tables"},
        {"metric", {}, R"(metrics of your own, as in metric.supplies = "3 * count_potion - count_monster")"},
        {"step", {}, "[[step]] tables"},
        {"check", {}, "bounds on metrics, and expressions that must be true"}};
}

std::string Recipe::toml() const {
    Setting written = resolved;
    if (completes_stairs) written.put("require_stairs", {false}); // it is no part of a generator's identity
    if (inspection && checks.empty())
        std::erase_if(std::get<Setting::Table>(written.value),
                      [](const Setting::Entry& entry) { return entry.key == "check"; });
    return to_toml(written);
}

Recipe read_recipe(const Setting& source, const RecipeOptions& options) {
    constexpr std::int64_t max_search_budget = 2'000'000'000; // a unit may take four bytes
    if (Fields first_look = Fields::only(source, "", recipe_keys()[0]);
        first_look.integer("version", 1, INT32_MAX) > recipe_version)
        first_look.refuse("version", concat("this karst reads recipes up to version ", recipe_version));
    Fields fields(source, "", recipe_keys());
    fields.integer("version", 1, recipe_version);

    Recipe recipe;
    read_size(fields, options, recipe);
    recipe.attempts = fields.integer("attempts", 1, max_attempts);
    recipe.rng = static_cast<Rng>(fields.choice("rng"));
    recipe.floors = fields.integer("floors", 1, max_floors);
    if (recipe.floors > 1 && recipe.rng != Rng::threefry)
        fields.refuse("floors", "another game's rng is one sequence, so it cannot make a floor alone");
    const std::size_t movement = fields.choice("movement");
    const bool is_from_side = movement == movement_names.size(); // whose regions and distances are those of 4-way
    recipe.movement = is_from_side ? Movement::four_way : static_cast<Movement>(movement);
    recipe.require_stairs = fields.flag("require_stairs");
    recipe.completes_stairs = fields.has("require_stairs") && !recipe.require_stairs;
    if (recipe.completes_stairs && options.checks_only) fields.resolve("require_stairs", {false});
    recipe.allow_soft_locks = fields.flag("allow_soft_locks");
    recipe.search_budget = fields.long_integer("search_budget", 1, max_search_budget);
    recipe.aligns_stairs = fields.flag("align_stairs");
    recipe.terms = read_terms(fields, is_from_side);
    read_steps(fields, options, recipe);
    read_own_metrics(fields, recipe);
    read_checks(fields, options, recipe);
    recipe.resolved = fields.take_resolved();
    return recipe;
}

} // namespace karst
