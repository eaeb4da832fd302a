#include "engine/steps/fragments.hpp"

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/play/mechanic.hpp"
#include "engine/steps/level_fragments.hpp"
#include "engine/steps/map.hpp"

#include <algorithm>
#include <map>

namespace karst {
namespace {

constexpr std::int64_t max_listed_cells = 1 << 24;

Drawing read_fragment(const Fields& fields, std::string_view key, const std::vector<std::string>& rows,
                      const Legend& legend) {
    if (rows.empty()) fields.refuse(key, "the fragment is empty");
    try {
        return drawing_from_rows(rows, legend, "?");
    } catch (const Error& error) {
        fields.refuse(key, error.what());
    }
}

/// The rows of each fragment. In a file, a tile of its own stands for the cells that stay as they are.
std::vector<std::vector<std::string>> rows_from_files(const Fields& fields, const StepReading& reading) {
    const auto legend = std::make_shared<Legend>(*reading.legend);
    if (!legend->of_symbol("?") && !legend->named("unchanged"))
        legend->tiles.push_back({{"unchanged", "?", legend->unused_item_colour()}, false});
    const std::vector<std::string> files = fields.words("file");
    std::map<std::string, std::pair<std::vector<std::string>, std::int64_t>> loaded; // rows, and their cells
    std::int64_t cells = 0;
    for (const std::string& file : files) {
        if (!loaded.contains(file)) {
            Level map = load_map_file(fields, file, reading.options, legend);
            if (map.entrances == map.exits) map.set_stairs({}, {});
            loaded[file] = {marked_rows(map), map.floor().bounds().area()};
        }
        cells += loaded[file].second;
        if (files.size() > 1 && cells > max_listed_cells)
            fields.refuse("file", concat("the maps of a list may have ", max_listed_cells, " cells together"));
    }
    std::vector<std::vector<std::string>> fragments;
    fragments.reserve(files.size());
    for (const std::string& file : files) fragments.push_back(loaded[file].first);
    return fragments;
}

std::vector<Drawing> load_drawings(Fields& fields, const StepReading& reading, bool draws_rows) {
    const bool has_rows = draws_rows && fields.has("rows");
    if (has_rows) fields.refuse_both("fragments", "rows");
    for (const std::string_view key : {"file", "layer", "level", "wall", "floor"})
        fields.refuse_both(key, has_rows ? "rows" : "fragments");
    const std::string_view key = fields.has("file") ? "file" : has_rows ? "rows" : "fragments";
    std::vector<std::vector<std::string>> texts = rows_from_files(fields, reading);
    if (has_rows) texts.push_back(fields.rows("rows", *fields.find("rows")));
    if (const auto* list = fields.has("fragments") ? fields.find("fragments")->as<Setting::List>() : nullptr)
        for (const Setting& text : *list) texts.push_back(fields.rows("fragments", text));
    if (texts.empty() && !draws_rows) fields.refuse(key, "pieces need a list of fragments, or a file");
    if (texts.empty()) fields.refuse("rows", "a stamp needs rows, a list of fragments, a file or a recipe");

    std::vector<Drawing> fragments;
    Setting::List resolved;
    for (const std::vector<std::string>& rows : texts) {
        fragments.push_back(read_fragment(fields, key, rows, *reading.legend));
        resolved.push_back(Fields::list_of(rows));
    }
    const bool is_one = draws_rows && key != "fragments" && texts.size() == 1;
    fields.resolve(is_one ? "rows" : "fragments", is_one ? resolved[0] : Setting{resolved});
    return fragments;
}

/// On the bare cell nearest the centre that can be walked on.
void add_landmark(Drawing& drawing, Mark landmark, const Fields& fields, const Legend& legend) {
    std::optional<Point> best;
    const auto off_centre = [&](Point cell) {
        return std::abs(2 * cell.x + 1 - drawing.width) + std::abs(2 * cell.y + 1 - drawing.height);
    };
    const auto is_bare = [&](Point cell) {
        const std::optional<Mark>& mark = drawing.at(cell);
        return mark && mark->kind == Mark::Kind::tile && legend[mark->tile()].walk &&
               !legend[mark->tile()].has_rule() &&
               std::none_of(drawing.on_top.begin(), drawing.on_top.end(),
                            [cell](const auto& thing) { return thing.first == cell; });
    };
    for (int y = 0; y < drawing.height; ++y)
        for (int x = 0; x < drawing.width; ++x)
            if ((!best || off_centre({x, y}) < off_centre(*best)) && is_bare({x, y})) best = Point{x, y};
    if (!best) fields.refuse("landmark", "a fragment has no free floor for it");
    drawing.on_top.emplace_back(*best, landmark);
}

/// The numbers of quarter turns to choose from.
std::vector<int> read_orientations(Fields& fields) {
    if (!fields.has("turn") || fields.find("turn")->as<bool>() != nullptr)
        return fields.flag("turn") ? std::vector{0, 1, 2, 3} : std::vector{0};
    const int degrees = fields.integer("turn", 0, 270);
    if (degrees % 90 != 0) fields.refuse("turn", "expected true, false, 90, 180 or 270");
    return {degrees / 90};
}

std::vector<bool> read_mirrorings(Fields& fields) {
    if (!fields.has("mirror") || fields.find("mirror")->as<bool>() != nullptr)
        return fields.flag("mirror") ? std::vector{false, true} : std::vector{false};
    fields.choice("mirror", {"always"});
    return {true};
}

/// Its ledges turn with it.
Drawing oriented_with_tiles(const Drawing& drawing, bool mirrored, int quarter_turns, const Fields& fields,
                            Legend& legend) try {
    Drawing result = drawing.oriented(mirrored, quarter_turns);
    std::map<Tile, Tile> turned;
    for (std::optional<Mark>& mark : result.cells) {
        if (!mark || mark->kind != Mark::Kind::tile || !legend[mark->tile()].has_rule()) continue;
        const auto [entry, is_new] = turned.try_emplace(mark->tile());
        if (is_new) entry->second = turned_tile(legend, mark->tile(), Turn::of(mirrored, quarter_turns));
        mark = Mark::of(entry->second);
    }
    return result;
} catch (const Error& error) {
    fields.refuse(fields.has("turn") ? "turn" : "mirror", error.what());
}

void note_contents(const Drawing& drawing, Fragments& fragments) {
    const bool has_entrance = drawing.holds(Mark::entrance());
    const bool has_exit = drawing.holds(Mark::exit());
    fragments.longest_side = std::max({fragments.longest_side, drawing.width, drawing.height});
    fragments.any_has_stairs = fragments.any_has_stairs || has_entrance || has_exit;
    fragments.all_have_entrance = fragments.all_have_entrance && has_entrance;
    fragments.all_have_exit = fragments.all_have_exit && has_exit;
}

} // namespace

std::shared_ptr<const std::vector<Drawing>> read_drawings(Fields& fields, StepReading& reading) {
    return reading.once("drawings", [&] {
        if (fields.has("recipe")) return drawings_of_levels(fields, reading);
        for (const std::string_view key : {"set", "variants", "goal"})
            if (fields.has(key)) fields.refuse(key, "it needs recipe");
        std::vector<Drawing> drawings = load_drawings(fields, reading, true);
        if (const std::optional<Mark> landmark = read_marker(fields, "landmark", *reading.legend))
            for (Drawing& drawing : drawings) add_landmark(drawing, *landmark, fields, *reading.legend);
        return drawings;
    });
}

std::shared_ptr<const std::vector<Drawing>> read_listed_drawings(Fields& fields, StepReading& reading) {
    return reading.once("drawings", [&] { return load_drawings(fields, reading, false); });
}

Stencil::Stencil(const Drawing& drawing) {
    for (Point first; first.y < drawing.height; ++first.y)
        for (first.x = 0; first.x < drawing.width; first.x += 64) {
            const std::ptrdiff_t earlier = std::ssize(tiles);
            Word all = 0;
            for (int bit = 0; bit < std::min(drawing.width - first.x, 64); ++bit) {
                const std::optional<Mark>& mark = drawing.at(first + Point{bit, 0});
                if (!mark) continue;
                const bool is_tile = mark->kind == Mark::Kind::tile;
                if (!is_tile) things.emplace_back(first + Point{bit, 0}, *mark);
                const Tile tile = is_tile ? mark->tile() : Tile::floor;
                auto own = std::find_if(tiles.begin() + earlier, tiles.end(),
                                        [tile](const auto& stroke) { return stroke.second == tile; });
                if (own == tiles.end()) own = tiles.insert(own, {{first, 0}, tile});
                own->first.cells |= Word{1} << bit;
                all |= Word{1} << bit;
            }
            if (all != 0) covered.push_back({first, all});
        }
}

std::shared_ptr<const Fragments> read_fragments(Fields& fields, StepReading& reading,
                                                const std::vector<Drawing>& drawings, Point room) {
    const std::vector<int> turns = read_orientations(fields);
    const std::vector<bool> mirrorings = read_mirrorings(fields);
    const auto add_choices = [&](const Drawing& drawing, std::vector<Drawing>& choices) {
        const std::size_t before = choices.size();
        for (const bool mirror : mirrorings)
            for (const int quarters : turns)
                if (const Point fit = quarters % 2 == 0 ? room : Point{room.y, room.x};
                    drawing.width <= fit.x && drawing.height <= fit.y)
                    choices.push_back(oriented_with_tiles(drawing, mirror, quarters, fields, *reading.legend));
        return choices.size() > before;
    };
    return reading.once(concat("turned by ", turns.back()), [&] {
        Fragments fragments;
        for (const Drawing& drawing : drawings) {
            if (!add_choices(drawing, fragments.choices))
                fields.refuse(fields.has("at") ? "at" : "rows",
                              concat("a fragment of ", drawing.width, 'x', drawing.height,
                                     " does not fit on the map of ", reading.width, 'x', reading.height));
            note_contents(drawing, fragments);
        }
        for (const Drawing& choice : fragments.choices) fragments.stencils.emplace_back(choice);
        return fragments;
    });
}

} // namespace karst
