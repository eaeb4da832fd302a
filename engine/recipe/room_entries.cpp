// Registry entries of the room generators.

#include "engine/recipe/step_table.hpp"

namespace karst {
namespace {

std::vector<double> read_split(Fields& fields) {
    constexpr std::string_view form = "[least, most] between 0 and 1, such as [0.45, 0.55]";
    std::vector<double> range{0.3, 0.7};
    if (const Setting* split = fields.find("split"))
        range = split->as<Setting::List>() != nullptr ? fields.numbers("split", *split, 2, form)
                                                      : std::vector(2, fields.share("split", 0));
    if (range[0] < 0 || range[0] > range[1] || range[1] > 1) fields.refuse("split", "expected " + std::string(form));
    fields.resolve_list("split", range);
    return range;
}

StepOptions read_bsp(Fields& fields, StepReading& reading) {
    const int min_leaf = fields.integer("min_leaf", min_plot_side, max_grid_side, 10);
    reading.require_size(fields, "min_leaf", min_leaf, min_leaf);
    const std::vector<double> split = read_split(fields);
    return BspStep{.min_leaf = min_leaf,
                   .least_split = Chance::of(split[0]),
                   .most_split = Chance::of(split[1]),
                   .corridors = static_cast<BspStep::Corridors>(fields.choice("corridors", {"mixed", "straight", "z"})),
                   .caves = Chance::of(fields.share("caves", 0))};
}

StepOptions read_rogue(Fields& fields, StepReading& reading) {
    const RogueStep step{.columns = fields.integer("columns", 1, max_grid_side, 3),
                         .rows = fields.integer("rows", 1, max_grid_side, 3),
                         .missing = Chance::of(fields.share("missing", 0.2)),
                         .loops = Chance::of(fields.share("loops", 0.25))};
    const int least_width = step.columns * min_plot_side;
    reading.require_size(fields, reading.recipe.width < least_width ? "columns" : "rows", least_width,
                         step.rows * min_plot_side);
    return step;
}

} // namespace

std::vector<StepEntry> room_entries() {
    return {
        {"bsp",
         "Cut the map in two again and again, with a room in each leaf",
         {{"min_leaf", "no leaf is narrower or lower (10)"},
          {"split", "where a part is cut: [0.45, 0.55] for even parts, [0.1, 0.9] for varied ([0.3, 0.7])"},
          {"corridors", R"("mixed", "straight" wherever rooms face each other, or "z")"},
          {"caves", "the chance that a leaf holds a cave instead of a room (0)"}},
         read_bsp},
        {"rogue",
         "A grid of rooms, as in Rogue",
         {{"columns", "(3)"},
          {"rows", "(3)"},
          {"missing", "the chance that a cell of the grid has no room (0.2)"},
          {"loops", "the chance of each corridor beyond those needed (0.25)"}},
         read_rogue},
    };
}

} // namespace karst
