#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/formats/write/json_line.hpp"
#include "engine/io/console.hpp"
#include "engine/world/atlas/nearest.hpp"
#include "tools/cli/common_options.hpp"
#include "tools/cli/pairs.hpp"
#include "tools/cli/world_source_options.hpp"
#include "tools/text/numbers.hpp"

#include <cmath>

namespace karst::cli {
namespace {

std::string places_text(const FoundThings& found, const std::string& name, Point from) {
    std::string text;
    for (const Point cell : found.cells)
        text +=
            concat(cell.x, ',', cell.y, '\t', name, ", ", counted(std::llround(distance_between(cell, from)), "cell"),
                   " from ", from.x, ',', from.y, '\n');
    return text;
}

std::string places_json(const FoundThings& found, const std::string& name, Point from) {
    JsonLine json;
    json.open('{').field("format", "karst-places").field("version", 1).field("name", name).field("near", from);
    json.field("within", found.within).field("places", found.cells).close('}');
    return json.finish();
}

Status find_things(const Arguments& arguments) {
    const std::string format = lower_case(arguments.text("--format", "text"));
    if (format != "text" && format != "json")
        throw Error(concat("--format: expected text or json, not ", in_quotes(format)));
    const WorldSource world = chosen_world(arguments);
    const std::optional<Point> given = position_option(arguments, "--near", max_world_side);
    ThingSearch search{.kind = thing_named(*world.legend, arguments.text("NAME")),
                       .from = given ? *given : starting_point(world),
                       .count = static_cast<int>(arguments.integer("--count", 1, max_things_to_find, 5)),
                       .threads = thread_count(arguments)};
    if (arguments.has("--within")) search.within = arguments.integer("--within", 0, 2 * max_world_side, 0);

    const FoundThings found = nearest_things(world, search);
    const std::string& name = (*world.legend)[thing_marks(*world.legend)[search.kind]].name;
    print((format == "json" ? places_json : places_text)(found, name, search.from));
    const std::string no_more = concat(found.cells.empty() ? "no " : "no other ", name);
    if (found.within && std::ssize(found.cells) < search.count)
        print_message(concat(no_more, " lies within ", counted(*found.within, "cell"), " of ", search.from.x, ',',
                             search.from.y, "; --within N looks farther"));
    else if (found.cells.empty())
        print_message(concat("the world holds ", no_more));
    return found.cells.empty() ? verdict_failed : done;
}

const Registration find_command{{
    63,
    "find",
    "List the nearest landmarks or items of a world",
    "  karst find big.world chest --near 3000,1200\n"
    "  karst find endless.toml gem --seed 7 --near 1500000,900000 --count 20",
    world_source_options() +
        Options{{"NAME", "", "A kind of item, as which a landmark counts, or entrance or exit", true},
                {"--near", "X,Y", "The cell to measure from, in a straight line (the entrance, or else the middle)"},
                {"--count", "N", "How many to list (5)"},
                {"--within", "N",
                 concat("Look no farther than so many cells (in a recipe ", default_reach_in_recipes, ')')},
                {"--format", "F", "text or json"},
                {"--threads", "N", "Threads to use (all cores)"}},
    find_things,
}};

} // namespace
} // namespace karst::cli
