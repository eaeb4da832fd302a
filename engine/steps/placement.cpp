#include "engine/steps/placement.hpp"

#include "engine/core/shifts.hpp"
#include "engine/core/text.hpp"

#include <algorithm>

namespace karst {
namespace {

constexpr std::array<std::string_view, Placement::first_named> common_places{"rooms", "corridors", "dead_ends"};

struct PlacementGrids {
    Grid either;
    Grid one;
    Grid other;
    Grid spare;
};

/// The cells of the squares of floor that are wider than any corridor.
void find_open_space(StepContext& context, Grid& cells) {
    Grid& spare = context.scratch.get<PlacementGrids>().spare;
    const int side = std::max(3, context.notes.corridor_width + 1);
    cells = context.level.floor();
    keep_corners_of_squares(cells, side, spare);
    grow_into_squares(cells, side, spare);
}

void find_corridors(StepContext& context, Grid& cells) {
    Grid& open = context.scratch.get<PlacementGrids>().other;
    find_open_space(context, open);
    cells = context.level.floor();
    cells -= open;
    for (const Rect room : context.level.rooms) cells.fill(room, false);
}

void find_dead_ends(StepContext& context, Grid& cells) {
    auto& grids = context.scratch.get<PlacementGrids>();
    const Grid& floor = context.level.floor();
    Grid& twice = grids.other;
    cells.reset(floor.width(), floor.height());
    twice = cells;
    for (const Point step : directions) {
        grids.spare = cells;
        keep_where(grids.spare, floor, step);
        twice |= grids.spare;
        add_where(cells, floor, step);
    }
    cells -= twice;
    cells &= floor;
}

/// Valid until the next call.
const Grid& cells_in(std::size_t place, StepContext& context) {
    Grid& cells = context.scratch.get<PlacementGrids>().one;
    if (place == Placement::rooms)
        find_rooms(context, cells);
    else if (place == Placement::corridors)
        find_corridors(context, cells);
    else if (place == Placement::dead_ends)
        find_dead_ends(context, cells);
    else if (const Notes::Place* named = context.notes.find_place(place - Placement::first_named))
        return named->cells;
    else
        cells.reset(context.level.width(), context.level.height());
    return cells;
}

bool is_stamped(std::size_t place, const Notes& notes) {
    const Notes::Place* named =
        place >= Placement::first_named ? notes.find_place(place - Placement::first_named) : nullptr;
    return named != nullptr && !named->stamps.empty();
}

/// Positions in `names`.
std::vector<std::size_t> read_names(Fields& fields, std::string_view key, const Choices& names) {
    std::vector<std::size_t> numbers;
    std::vector<std::string> resolved;
    for (const std::string& word : fields.words(key))
        for (const std::string_view part : split(word, ",")) {
            const auto name = std::find(names.begin(), names.end(), lower_case(trim(part)));
            if (name == names.end()) fields.refuse(key, concat("expected ", one_of(names), ", not ", in_quotes(part)));
            numbers.push_back(static_cast<std::size_t>(name - names.begin()));
            resolved.emplace_back(*name);
        }
    if (fields.has(key) && numbers.empty()) fields.refuse(key, "the list is empty");
    if (resolved.size() == 1) fields.resolve(key, {resolved[0]});
    if (resolved.size() > 1) fields.resolve_list(key, resolved);
    return numbers;
}

Choices tile_names(const Legend& legend) {
    Choices names;
    for (const TileKind& tile : legend.tiles) names.emplace_back(tile.name);
    return names;
}

} // namespace

in_worlds::Role Placement::role(int radius) const {
    constexpr int open_space_reach = 2;
    for (const auto* places : {&in, &not_in})
        if (std::any_of(places->begin(), places->end(), [](std::size_t place) { return place >= first_named; }))
            return in_worlds::Refused("a name under in or not_in");
    return in_worlds::Nearby{radius + (in.empty() && not_in.empty() ? 0 : open_space_reach)};
}

void Placement::narrow(StepContext& context, Grid& cells) const {
    auto& grids = context.scratch.get<PlacementGrids>();
    const Level& level = context.level;
    if (!on.empty()) {
        level.cells_of(Mark::of(on[0]), grids.either);
        for (std::size_t i = 1; i < on.size(); ++i) {
            level.cells_of(Mark::of(on[i]), grids.one);
            grids.either |= grids.one;
        }
        cells &= grids.either;
    }
    if (in.empty()) {
        context.notes.remove_protected(cells);
    } else {
        grids.either.reset(level.width(), level.height());
        for (const std::size_t place : in) grids.either |= cells_in(place, context);
        context.notes.remove_protected(grids.either);
        for (const std::size_t place : in)
            if (is_stamped(place, context.notes)) grids.either |= cells_in(place, context);
        cells &= grids.either;
    }
    for (const std::size_t place : not_in) cells -= cells_in(place, context);
}

Keys with_placement_keys(Keys keys, std::string_view on_help) {
    keys.push_back({"on", {}, on_help});
    keys.push_back({"in", {}, "only there: rooms, corridors, dead_ends, the name of a stamp or lock, or a list"});
    keys.push_back({"not_in", {}, "never there; likewise"});
    return keys;
}

Placement read_placement(Fields& fields, const StepReading& reading, std::vector<Tile> on) {
    if (fields.has("on")) on.clear();
    for (const std::size_t tile : read_names(fields, "on", tile_names(*reading.legend)))
        on.push_back(static_cast<Tile>(tile));
    Choices places(common_places.begin(), common_places.end());
    for (const StepReading::Place& place : reading.places) places.emplace_back(place.name);
    return {std::move(on), read_names(fields, "in", places), read_names(fields, "not_in", places)};
}

void require_walkable(const Fields& fields, const Placement& placement, const Legend& legend) {
    for (const Tile tile : placement.on)
        if (!legend[tile].walk) fields.refuse("on", concat(legend[tile].name, " cannot be walked on"));
}

Tile read_tile(Fields& fields, std::string_view key, const Legend& legend) {
    const Choices names = tile_names(legend);
    if (!fields.has(key) && !fields.has_fallback(key))
        fields.refuse(key, concat("this step needs it; use ", one_of(names)));
    const std::string name = lower_case(trim(fields.text(key)));
    const auto tile = std::find(names.begin(), names.end(), name);
    if (tile == names.end())
        fields.refuse(
            key, concat("there is no tile ", in_quotes(name), "; add a [tile.NAME] table, or use ", one_of(names)));
    fields.resolve(key, {name});
    return static_cast<Tile>(tile - names.begin());
}

std::optional<std::size_t> read_place_name(Fields& fields, StepReading& reading) {
    if (!fields.has("name")) return std::nullopt;
    const std::string name = lower_case(fields.text("name"));
    if (!is_plain_name(name)) fields.refuse("name", "a name is a letter and then up to 39 letters, digits, _ or -");
    if (name == "exit" || name == "side" || std::count(common_places.begin(), common_places.end(), name) > 0)
        fields.refuse("name", concat(in_quotes(name), " has a meaning already"));
    fields.resolve("name", {name});
    for (std::size_t number = 0; number < reading.places.size(); ++number)
        if (reading.places[number].name == name) return number;
    reading.places.push_back({name});
    return reading.places.size() - 1;
}

void find_rooms(StepContext& context, Grid& cells) {
    const Level& level = context.level;
    if (level.rooms.empty()) return find_open_space(context, cells);
    cells.reset(level.width(), level.height());
    for (const Rect room : level.rooms) cells.fill(room, true);
    cells &= level.floor();
}

void remove_occupied(const Level& level, Grid& cells) {
    for (const auto* stairs : {&level.entrances, &level.exits})
        for (const Point stair : *stairs) cells.set(stair, false);
    for (const Item& item : level.items) cells.set(item.at, false);
}

} // namespace karst
