#include "engine/steps/placement.hpp"

#include "engine/core/busy_words.hpp"
#include "engine/core/shifts.hpp"
#include "engine/core/text.hpp"
#include "engine/level/windows.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace karst {
namespace {

constexpr std::array<std::string_view, Placement::first_named> common_places{"rooms", "corridors", "dead_ends",
                                                                             "ground"};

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
    side == 3 ? keep_surrounded(cells, spare) : keep_corners_of_squares(cells, side, spare);
    side == 3 ? add_neighbours(cells, spare) : grow_into_squares(cells, side, spare);
}

/// Keeps its answer while the floor, the rooms and the width of corridors stay.
class CorridorFinder {
public:
    const Grid& find(StepContext& context) {
        const Level& level = context.level;
        const Cause cause{&level.floor(), level.floor().revision(), level.rooms.size(), context.notes.corridor_width};
        if (std::exchange(cause_, cause) == cause) return cells_;
        Grid& open = context.scratch.get<PlacementGrids>().other;
        find_open_space(context, open);
        cells_ = level.floor();
        cells_ -= open;
        if (!level.rooms.empty()) cells_ -= context.notes.room_cells(level);
        return cells_;
    }

private:
    using Cause = std::tuple<const Grid*, std::uint64_t, std::size_t, int>;

    Cause cause_;
    Grid cells_;
};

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

/// The memory for drawing a shape in the middle of another step.
struct ShapeScratch : Scratch {};

/// Null unless the place is a step's id.
const DrawShape* shape_of(const Placement& rules, std::size_t place) {
    return place >= Placement::first_named ? rules.shapes[place - Placement::first_named].get() : nullptr;
}

bool are_shapes(const Placement& rules, const std::vector<std::size_t>& places) {
    return std::all_of(places.begin(), places.end(), [&](std::size_t place) { return shape_of(rules, place); });
}

/// A shape is drawn when it is first asked for, and then kept in the notes.
void note_shape(std::size_t number, const DrawShape& draw, StepContext& context) {
    if (context.notes.find_place(number) != nullptr) return;
    Grid cells = std::move(context.notes.edit_place(number, context.level).cells); // drawing may add other places
    draw(context, cells);
    context.notes.edit_place(number, context.level).cells = std::move(cells);
}

/// A cell that no plane claims is wall or floor. So only the planes whose tiles differ from those in being wanted
/// count.
void keep_tiles(Grid& cells, const Level& level, const std::vector<Tile>& tiles) {
    const auto is_wanted = [&](Tile tile) { return std::find(tiles.begin(), tiles.end(), tile) != tiles.end(); };
    const auto wants_any = [&](bool walk) {
        return std::any_of(tiles.begin(), tiles.end(), [&](Tile tile) { return level.legend()[tile].walk == walk; });
    };
    if (level.further_tiles().empty() && is_wanted(Tile::floor) && is_wanted(Tile::wall)) return;
    for_each_busy_stretch(cells, [&](const BusyStretch& stretch) {
        Word* const own = stretch.in(cells);
        alignas(64)
            BusyStretch::Words rock; // NOLINT(cppcoreguidelines-pro-type-member-init): written before it is read
        alignas(64) BusyStretch::Words unwanted; // NOLINT(cppcoreguidelines-pro-type-member-init): likewise
        const auto keep_wanted = [&](Word* kept, bool walk) {
            const bool wants_bare = is_wanted(walk ? Tile::floor : Tile::wall);
            Word* const bare = wants_bare ? kept : unwanted.data();
            stretch.combine(walk ? Combine::keep : Combine::drop, kept, own, stretch.in(level.floor()));
            if (!wants_bare) stretch.combine(Combine::keep, bare, kept, kept);
            for (const Tile tile : level.further_tiles())
                if (level.legend()[tile].walk == walk && is_wanted(tile) != wants_bare)
                    stretch.combine(Combine::drop, bare, bare, stretch.in(level.plane_of(tile)));
            if (!wants_bare) stretch.combine(Combine::drop, kept, kept, bare);
        };
        if (const bool walk = wants_any(true); walk != wants_any(false)) return keep_wanted(own, walk);
        keep_wanted(rock.data(), false);
        keep_wanted(own, true);
        stretch.combine(Combine::add, own, own, rock.data());
    });
}

void keep_rows(Grid& cells, Rect rows) {
    cells.fill({0, 0, cells.width(), rows.y}, false);
    cells.fill({0, rows.bottom(), cells.width(), cells.height()}, false);
}

/// In the level's coordinates.
Rect rows_in_depth(const Placement& rules, const StepContext& context) {
    const Rect level = context.level.floor().bounds();
    if (!rules.depth) return level;
    return overlap(level, {0, rules.depth->y - context.corner.y, level.width, rules.depth->height});
}

/// Valid until the next call.
const Grid& cells_in(const Placement& rules, std::size_t place, StepContext& context) {
    if (const DrawShape* shape = shape_of(rules, place)) note_shape(place - Placement::first_named, *shape, context);
    Grid& cells = context.scratch.get<PlacementGrids>().one;
    if (place == Placement::rooms)
        find_rooms(context, cells);
    else if (place == Placement::corridors)
        return context.scratch.get<CorridorFinder>().find(context);
    else if (place == Placement::dead_ends)
        find_dead_ends(context, cells);
    else if (place == Placement::ground)
        cells = play::ground_of(context.level);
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

std::optional<Rect> read_depth(Fields& fields, const StepReading& reading) {
    if (!fields.has("depth")) return std::nullopt;
    const auto [top, bottom] = read_share_range(fields, "depth", "from 0 at the top of the map to 1 at the bottom");
    const auto row = [&](double depth) { return static_cast<int>(std::lround(depth * reading.height)); };
    return Rect{0, row(top), reading.width, row(bottom) - row(top)};
}

void require_unused(const Fields& fields, std::string_view key, std::string_view name) {
    if (std::count(common_places.begin(), common_places.begin() + Placement::ground, name) > 0)
        fields.refuse(key, concat(in_quotes(name), " has a meaning already"));
}

} // namespace

in_worlds::Role Placement::role(int radius) const {
    constexpr int open_space_reach = 2;
    for (const auto* places : {&in, &not_in})
        for (const std::size_t place : *places)
            if (place >= first_named && shape_of(*this, place) == nullptr && !is_protected[place - first_named])
                return in_worlds::Refused("a name under in or not_in, unless its stamp is protected");
    return in_worlds::Nearby{
        radius + (are_shapes(*this, in) && are_shapes(*this, not_in) ? 0 : std::max(open_space_reach, tall - 1))};
}

void Placement::narrow(StepContext& context, Grid& cells) const {
    auto& grids = context.scratch.get<PlacementGrids>();
    const Level& level = context.level;
    if (!on.empty()) keep_tiles(cells, level, on);
    if (in.empty()) {
        context.notes.remove_protected(cells);
    } else if (in.size() == 1 && !is_stamped(in[0], context.notes)) {
        cells &= cells_in(*this, in[0], context);
        context.notes.remove_protected(cells);
    } else {
        grids.either.reset(level.width(), level.height());
        for (const std::size_t place : in) grids.either |= cells_in(*this, place, context);
        context.notes.remove_protected(grids.either);
        for (const std::size_t place : in)
            if (is_stamped(place, context.notes)) grids.either |= cells_in(*this, place, context);
        cells &= grids.either;
    }
    for (const std::size_t place : not_in) cells -= cells_in(*this, place, context);
    if (depth) keep_rows(cells, rows_in_depth(*this, context));
}

void Placement::narrow_by_position(StepContext& context, Grid& cells) const {
    if (!in.empty() && are_shapes(*this, in)) {
        Grid& either = context.scratch.get<PlacementGrids>().either;
        either.reset(cells.width(), cells.height());
        for (const std::size_t place : in) either |= cells_in(*this, place, context);
        cells &= either;
    }
    for (const std::size_t place : not_in)
        if (shape_of(*this, place) != nullptr) cells -= cells_in(*this, place, context);
    if (depth) keep_rows(cells, rows_in_depth(*this, context));
}

Rect Placement::rows_allowed(StepContext& context) const {
    const Rect rows = rows_in_depth(*this, context);
    if (rows.height == 0 || in.empty() || !are_shapes(*this, in)) return rows;
    const auto has_cells = [&](std::size_t place) { return has_any(cells_in(*this, place, context)); };
    return std::any_of(in.begin(), in.end(), has_cells) ? rows : Rect{};
}

Keys with_placement_keys(Keys keys, std::string_view on_help) {
    keys.push_back({"on", {}, on_help});
    keys.push_back({"in",
                    {},
                    "only there: rooms, corridors, dead_ends, ground, the name of a stamp or lock, the id of a paint, "
                    "field or surface, or a list"});
    keys.push_back({"not_in", {}, "never there; likewise"});
    keys.push_back({"depth", {}, "only in these rows: [from, to], from 0 at the top to 1 at the bottom"});
    return keys;
}

Placement read_placement(Fields& fields, const StepReading& reading, std::vector<Tile> on) {
    if (fields.has("on")) on.clear();
    for (const std::size_t tile : read_names(fields, "on", tile_names(*reading.legend)))
        on.push_back(static_cast<Tile>(tile));
    Choices places(common_places.begin(), common_places.end());
    std::vector<std::shared_ptr<const DrawShape>> shapes;
    std::vector<bool> is_protected;
    for (const StepReading::Place& place : reading.places) {
        is_protected.push_back(place.is_stamp && place.is_protected);
        if (place.name == places[Placement::ground]) places[Placement::ground] = {}; // the recipe's own goes first
        places.emplace_back(place.name);
        shapes.push_back(place.shape);
    }
    return {std::move(on),
            read_names(fields, "in", places),
            read_names(fields, "not_in", places),
            read_depth(fields, reading),
            std::move(shapes),
            reading.legend->terms.tall(),
            std::move(is_protected)};
}

std::array<double, 2> read_share_range(Fields& fields, std::string_view key, std::string_view meaning) {
    const std::string form = concat("[from, to] in rising order, ", meaning);
    const std::vector<double> ends = fields.numbers(key, *fields.find(key), 2, form);
    if (ends[0] < 0 || ends[0] > ends[1] || ends[1] > 1) fields.refuse(key, "expected " + form);
    fields.resolve_list(key, ends);
    return {ends[0], ends[1]};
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

std::string read_plain_name(Fields& fields, std::string_view key) {
    std::string name = lower_case(fields.text(key));
    if (!is_plain_name(name)) fields.refuse(key, "a name is a letter and then up to 39 letters, digits, _ or -");
    fields.resolve(key, {name});
    return name;
}

void add_shape_place(const Fields& fields, const Step& step, StepReading& reading) {
    require_unused(fields, "id", step.id);
    for (const StepReading::Place& place : reading.places)
        if (place.name == step.id) fields.refuse("id", concat(in_quotes(step.id), " is the name of a stamp or lock"));
    const auto draw = [shape = step.shape, floors = step.floors, stream = step.stream](StepContext& user, Grid& cells) {
        if (!floors[user.attempt.floor]) return;
        Random random = user.random;
        random.begin_step(user.attempt.key(), stream);
        StepContext own{user.level, random,       user.floor,  user.scratch.get<ShapeScratch>(),
                        user.notes, user.attempt, user.corner, user.world};
        shape(own, cells);
    };
    reading.places.push_back({.name = step.id, .shape = std::make_shared<const DrawShape>(draw)});
}

std::optional<std::size_t> read_place_name(Fields& fields, StepReading& reading) {
    if (!fields.has("name")) return std::nullopt;
    const std::string name = read_plain_name(fields, "name");
    if (name == "exit" || name == "side") fields.refuse("name", concat(in_quotes(name), " has a meaning already"));
    require_unused(fields, "name", name);
    for (std::size_t number = 0; number < reading.places.size(); ++number) {
        if (reading.places[number].name != name) continue;
        if (reading.places[number].shape) fields.refuse("name", concat(in_quotes(name), " is the id of a step"));
        return number;
    }
    reading.places.push_back({name});
    return reading.places.size() - 1;
}

void find_rooms(StepContext& context, Grid& cells) {
    const Level& level = context.level;
    if (level.rooms.empty()) return find_open_space(context, cells);
    cells = context.notes.room_cells(level);
    cells &= level.floor();
}

void remove_occupied(const Level& level, Grid& cells) {
    for (const auto* stairs : {&level.entrances, &level.exits})
        for (const Point stair : *stairs) cells.set(stair, false);
    for (const Item& item : level.items) cells.set(item.at, false);
}

} // namespace karst
