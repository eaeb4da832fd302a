// Registry entries of the steps that set cells outright.

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/recipe/step_table.hpp"

namespace karst {
namespace {

/// Text, a whole number or a list of those, as one text.
std::string joined_values(const Fields& fields, std::string_view key, const Setting* setting) {
    if (setting == nullptr) return "";
    if (const auto* text = setting->as<std::string>()) return *text;
    if (const auto* integer = setting->as<std::int64_t>()) return std::to_string(*integer);
    if (setting->as<Setting::List>() == nullptr) fields.refuse(key, "expected text, a whole number or a list of them");
    std::string joined;
    for (const Setting& item : *setting->as<Setting::List>())
        joined += (joined.empty() ? "" : ",") + joined_values(fields, key, &item);
    return joined;
}

Level load_map(const Fields& fields, const RecipeOptions& options) {
    for (const std::string_view key : {"file", "layer", "wall"}) fields.refuse_both(key, "rows");
    const auto text = [&](std::string_view key) { return joined_values(fields, key, fields.find(key)); };
    const bool from_file = fields.has("file");
    if (!from_file && !fields.has("rows")) fields.refuse("rows", "a map needs rows or file");
    if (from_file && !options.load_map) fields.refuse("file", "files cannot be read here; give the map as rows");
    const MapRequest request{text("file"), text("layer"), text("wall")};
    const std::vector<std::string> rows =
        from_file ? std::vector<std::string>{} : fields.rows("rows", *fields.find("rows"));
    try {
        return from_file ? options.load_map(request) : level_from_rows(rows);
    } catch (const Error& error) {
        fields.refuse(from_file ? "file" : "rows", error.what());
    }
}

StepOptions read_map(Fields& fields, StepReading& reading) {
    Recipe& recipe = reading.recipe;
    Level map = load_map(fields, reading.options);
    map.items.clear();
    if (map.entrance() == map.exit()) map.set_stairs({}, {}); // rows cannot show both stairs on one cell
    if (reading.size_is_open && recipe.steps.empty()) {
        recipe.width = map.width();
        recipe.height = map.height();
    }
    if (map.width() != recipe.width || map.height() != recipe.height)
        fields.refuse(fields.has("file") ? "file" : "rows",
                      concat("the map is ", map.width(), 'x', map.height(), ", but width and height are ", recipe.width,
                             'x', recipe.height));
    reading.has_entrance = map.entrance().has_value();
    reading.has_exit = map.exit().has_value();
    fields.resolve_list("rows", marked_rows(map));
    return MapStep{std::move(map)};
}

StepOptions read_border(Fields& fields, StepReading& reading) {
    return BorderStep{fields.integer("width", 0, reading.options.max_side, 1)};
}

} // namespace

std::vector<StepEntry> drawing_entries() {
    return {
        {"map",
         "Start from a given map",
         {{"rows", "rows of # wall, . floor, % rubble, < entrance and > exit"},
          {"file", "instead of rows: a map file, relative to the recipe"},
          {"layer", "which layer of a Tiled map"},
          {"wall", "which characters, values or tiles of the file are wall"}},
         read_map},
        {"border", "Wall off the edge", {{"width", "in cells (1)"}}, read_border},
        {"invert", "Swap wall and floor", {}, [](Fields&, StepReading&) -> StepOptions { return InvertStep{}; }},
    };
}

} // namespace karst
