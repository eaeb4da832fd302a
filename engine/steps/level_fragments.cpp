#include "engine/steps/level_fragments.hpp"

#include "engine/core/error.hpp"
#include "engine/core/shifts.hpp"
#include "engine/core/text.hpp"
#include "engine/play/play.hpp"

#include <algorithm>

namespace karst {
namespace {

/// Adds a tile or an item to its list in the legend, with a symbol and a colour of its own.
template <class Kind> void add_kind(Kind kind, std::vector<Kind>& kinds, std::size_t most, const Legend& legend) {
    kind.symbols = legend.unused_symbol(kind.symbols);
    kind.colour = legend.unused_colour({kind.colour});
    kind.values.clear();
    if (kind.symbols.empty() || kinds.size() >= most)
        throw Error(concat("the legend has no room for ", in_quotes(kind.name)));
    kinds.push_back(std::move(kind));
}

template <class Kind>
void adopt_kinds(const std::vector<Kind>& from, std::vector<Kind>& kinds, std::size_t most, const Legend& legend) {
    for (const Kind& kind : from) {
        if (!legend.named(kind.name)) add_kind(kind, kinds, most, legend);
        if (std::none_of(kinds.begin(), kinds.end(), [&](const Kind& own) {
                return lower_case(own.name) == lower_case(kind.name) && properties_of(own) == properties_of(kind);
            }))
            throw Error(concat("the two recipes give ", in_quotes(kind.name), " different rules; rename one"));
    }
}

/// Digs from the plain floor round the entrance to the level's edge, and keeps clear of all other floor, so that no
/// lock is bypassed. Returns the passage's outer end.
std::optional<Point> dig_passage(Level& level, Movement movement) {
    OwnWalkable plain(movement, {});
    Grid spare;
    Grid barred;
    play::find_plain(level, plain.cells, spare);
    if (!plain.cells.at(level.entrances[0])) return std::nullopt;
    const Grid hall = plain.view.region_of(level.entrances[0]);
    play::find_ruled(level, barred, spare);
    barred |= level.floor();
    barred -= hall;
    add_neighbours(barred, spare);
    barred |= hall;

    std::vector<std::pair<Point, std::size_t>> queue; // each with the entry that it came from
    hall.for_each_cell([&](Point cell) { queue.emplace_back(cell, queue.size()); });
    for (std::size_t next = 0; next < queue.size(); ++next) {
        const Point cell = queue[next].first;
        if (!hall.bounds().grown(-1).contains(cell)) {
            for (std::size_t i = next; queue[i].second != i; i = queue[i].second)
                level.set_tile(queue[i].first, Tile::floor);
            return cell;
        }
        for (const Point step : directions)
            if (!barred.at(cell + step)) {
                barred.set(cell + step);
                queue.emplace_back(cell + step, next);
            }
    }
    return std::nullopt;
}

/// Gives a level a way in, and walls up what no play reaches. False if a player might not get out again.
bool open_up(Level& level, const InnerRecipe& recipe) {
    const std::optional<Point> mouth = dig_passage(level, recipe.movement);
    if (!mouth) return false;
    Level visited = level;
    visited.set_stairs(level.entrances[0], mouth);
    visited.has_floor_below = false;
    visited.edit_legend().terms = {.has = recipe.terms.has, .side = recipe.terms.side};
    Walkable floor(visited.floor(), recipe.movement, {});
    Play play(floor, default_search_budget);
    play.look_at(visited, floor);
    const Grid* reached = play.judge(false) == Play::Result::safe ? play.reached() : nullptr;
    if (reached == nullptr) return false;
    Grid lost;
    play::find_passable(level, lost);
    lost -= *reached;
    level.set_tile(lost, Tile::wall);
    level.drop_buried_items();
    return true;
}

/// Without its stairs, in the terms of a legend that has all its names.
Drawing drawing_of(const Level& level, const Legend& legend) {
    Drawing drawing{level.width(), level.height()};
    std::vector<std::optional<Mark>> tiles;
    for (const TileKind& tile : level.legend().tiles) tiles.push_back(legend.named(tile.name));
    for (int y = 0; y < level.height(); ++y)
        for (int x = 0; x < level.width(); ++x)
            drawing.cells.push_back(tiles[static_cast<std::size_t>(level.tile_at({x, y}))]);
    for (const Item& item : level.items)
        drawing.on_top.emplace_back(item.at, *legend.named(level.legend().items[item.kind].name));
    return drawing;
}

/// The first that are accepted and can be opened up.
std::vector<Level> fit_levels(const InnerRecipe& recipe, int count) {
    constexpr std::uint64_t last_seed = 1000;
    std::vector<Level> levels;
    for (std::uint64_t seed = 1; seed <= last_seed && std::ssize(levels) < count; ++seed) {
        const Level* accepted = recipe.accepted_level(seed);
        if (accepted == nullptr) continue;
        if (accepted->entrances.empty()) throw Error("its levels need an entrance; add a stairs step");
        if (Level level = *accepted; open_up(level, recipe)) levels.push_back(std::move(level));
    }
    if (levels.empty())
        throw Error(concat("none of its seeds 1 to ", last_seed,
                           " gives an accepted level that a player can walk into from outside, and always leave"));
    return levels;
}

} // namespace

std::optional<Mark> read_marker(Fields& fields, std::string_view key, Legend& legend) {
    if (!fields.has(key)) return std::nullopt;
    const std::string name = lower_case(fields.text(key));
    if (!is_plain_name(name)) fields.refuse(key, "a name is a letter and then up to 39 letters, digits, _ or -");
    try {
        if (!legend.named(name))
            add_kind(ItemKind{{name, name, legend.unused_item_colour()}}, legend.items, max_item_kinds, legend);
    } catch (const Error& error) {
        fields.refuse(key, error.what());
    }
    const Mark mark = *legend.named(name);
    if (mark.kind != Mark::Kind::item || legend.items[mark.number].blocks)
        fields.refuse(key, concat(in_quotes(name), " must be a new name, or that of an item which does not block"));
    return mark;
}

std::vector<Drawing> drawings_of_levels(Fields& fields, StepReading& reading) {
    for (const std::string_view key : {"rows", "fragments", "file", "layer", "level", "wall", "floor"})
        fields.refuse_both(key, "recipe");
    if (!reading.read_inner_recipe) fields.refuse("recipe", "a shape cannot hold one");
    const int count = fields.integer("variants", 1, 64);
    const std::vector<std::string> assignments = fields.words("set");
    Legend& legend = *reading.legend;
    std::vector<Level> levels;
    try {
        const InnerRecipe recipe = reading.read_inner_recipe(*fields.find("recipe"), assignments);
        if (recipe.movement != reading.movement || recipe.terms.side.has_value() != legend.terms.side.has_value())
            throw Error("its movement must be that of this recipe");
        fields.resolve("recipe", recipe.resolved);
        levels = fit_levels(recipe, count);
        adopt_kinds(levels[0].legend().tiles, legend.tiles, built_in_tiles + max_own_tiles, legend);
        adopt_kinds(levels[0].legend().items, legend.items, max_item_kinds, legend);
    } catch (const Error& error) {
        fields.refuse("recipe", error.what());
    }
    reading.has_tiles_of_maps = reading.has_tiles_of_maps || has_own_tiles(legend);
    const std::optional<Mark> landmark = read_marker(fields, "landmark", legend);
    const std::optional<Mark> goal = read_marker(fields, "goal", legend);
    std::vector<Drawing> drawings;
    for (const Level& level : levels) {
        Drawing& drawing = drawings.emplace_back(drawing_of(level, legend));
        if (landmark) drawing.on_top.emplace_back(level.entrances[0], *landmark);
        if (goal && level.exits.empty()) fields.refuse("goal", "the recipe's levels have no exit");
        if (goal) drawing.on_top.emplace_back(level.exits[0], *goal);
    }
    return drawings;
}

} // namespace karst
