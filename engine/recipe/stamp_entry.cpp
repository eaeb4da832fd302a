#include "engine/core/text.hpp"
#include "engine/recipe/step_table.hpp"

namespace karst {
namespace {

Fragment read_fragment(const Fields& fields, std::string_view key, const Setting& text) {
    Fragment rows = fields.rows(key, text);
    if (rows.empty()) fields.refuse(key, "the fragment is empty");
    for (std::size_t y = 0; y < rows.size(); ++y) {
        if (rows[y].size() != rows[0].size())
            fields.refuse(key, concat("row ", y + 1, " has ", rows[y].size(), " cells, but row 1 has ", rows[0].size(),
                                      "; pad it with ?"));
        if (const std::size_t x = rows[y].find_first_not_of("#.%<>?"); x != std::string::npos)
            fields.refuse(key, concat("row ", y + 1, ", column ", x + 1, ": ", in_quotes(rows[y].substr(x, 1)),
                                      " is not one of # . % < > ?"));
    }
    return rows;
}

std::vector<Fragment> read_fragments(Fields& fields) {
    fields.refuse_both("fragments", "rows");
    if (fields.has("rows")) {
        const Fragment fragment = read_fragment(fields, "rows", *fields.find("rows"));
        fields.resolve_list("rows", fragment);
        return {fragment};
    }
    const auto* list = fields.has("fragments") ? fields.find("fragments")->as<Setting::List>() : nullptr;
    if (list == nullptr || list->empty()) fields.refuse("rows", "a stamp needs rows, or a list of fragments");
    std::vector<Fragment> fragments;
    Setting::List resolved;
    for (const Setting& text : *list) {
        fragments.push_back(read_fragment(fields, "fragments", text));
        resolved.push_back(Fields::list_of(fragments.back()));
    }
    fields.resolve("fragments", {std::move(resolved)});
    return fragments;
}

/// The numbers of quarter turns to choose from.
std::vector<int> read_orientations(Fields& fields) {
    if (!fields.has("turn") || fields.find("turn")->as<bool>() != nullptr)
        return fields.flag("turn", false) ? std::vector{0, 1, 2, 3} : std::vector{0};
    const int degrees = fields.integer("turn", 0, 270, 0);
    if (degrees % 90 != 0) fields.refuse("turn", "expected true, false, 90, 180 or 270");
    return {degrees / 90};
}

std::vector<bool> read_mirrorings(Fields& fields) {
    if (!fields.has("mirror") || fields.find("mirror")->as<bool>() != nullptr)
        return fields.flag("mirror", false) ? std::vector{false, true} : std::vector{false};
    fields.choice("mirror", {"always"});
    return {true};
}

bool all_hold(const std::vector<Fragment>& fragments, char mark) {
    return std::all_of(fragments.begin(), fragments.end(), [mark](const Fragment& rows) {
        return std::any_of(rows.begin(), rows.end(),
                           [mark](const std::string& row) { return row.find(mark) != std::string::npos; });
    });
}

StepOptions read_stamp(Fields& fields, StepReading& reading) {
    Recipe& recipe = reading.recipe;
    const std::vector<Fragment> fragments = read_fragments(fields);
    StampStep step;
    if (fields.has("at")) {
        step.at = fields.point("at", *fields.find("at"), {0, 0, recipe.width, recipe.height});
        fields.resolve("at", Fields::pair_of(*step.at));
    }
    step.count = fields.integer("count", 1, step.at ? 1 : 1'000'000, 1);
    const std::vector<int> turns = read_orientations(fields);
    const std::vector<bool> mirrorings = read_mirrorings(fields);

    const Point corner = step.at.value_or(Point{});
    for (const Fragment& fragment : fragments) {
        const std::size_t before = step.choices.size();
        for (const bool mirror : mirrorings) {
            for (const int quarters : turns) {
                Fragment choice = mirror ? mirrored(fragment) : fragment;
                for (int i = 0; i < quarters; ++i) choice = turned(choice);
                if (std::ssize(choice[0]) <= recipe.width - corner.x && std::ssize(choice) <= recipe.height - corner.y)
                    step.choices.push_back(std::move(choice));
            }
        }
        if (step.choices.size() == before)
            fields.refuse(step.at ? "at" : "rows",
                          concat("a fragment of ", fragment[0].size(), 'x', fragment.size(),
                                 " does not fit on the map of ", recipe.width, 'x', recipe.height));
    }
    reading.has_entrance = reading.has_entrance || all_hold(fragments, '<');
    reading.has_exit = reading.has_exit || all_hold(fragments, '>');
    return step;
}

} // namespace

StepEntry stamp_entry() {
    return {"stamp",
            "Place hand-drawn fragments",
            {{"rows", "as in a map, with ? for a cell that stays as it is"},
             {"fragments", "instead of rows: a list of them, to pick from at random"},
             {"at", "[x, y] of the top left corner (a random place)"},
             {"count", "how many, none overlapping (1)"},
             {"turn", "true for random quarter turns, or 90, 180 or 270 clockwise (false)"},
             {"mirror", R"(true to mirror at random, or "always" (false))"}},
            read_stamp};
}

} // namespace karst
