// A fence is a wall without thickness, on some sides of a walkable tile.

#include "engine/play/mechanics/fences.hpp"

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/play/mechanic.hpp"

#include <algorithm>

namespace karst {
namespace {

play::StepSet fenced_sides(const TileKind& tile) {
    play::StepSet sides;
    for (std::size_t side = 0; side < sides.size(); ++side)
        sides[side] = tile.text("fence").find(direction_names[side]) != std::string_view::npos;
    return sides;
}

/// As one word, such as "right-down".
void set_fenced_sides(TileKind& tile, play::StepSet sides) {
    std::string word;
    for (std::size_t side = 0; side < sides.size(); ++side)
        if (sides[side]) word += concat(word.empty() ? "" : "-", direction_names[side]);
    tile.set("fence", word);
}

void read_fence(Fields& fields, TileKind& tile) {
    const std::string text = lower_case(fields.text("fence"));
    play::StepSet sides;
    for (const std::string_view word : split(text, "-")) {
        const auto side = std::find(direction_names.begin(), direction_names.end(), word) - direction_names.begin();
        if (side == std::ssize(direction_names))
            fields.refuse("fence", R"(expected "up", "down", "left" or "right", or several as in "up-left")");
        sides.set(static_cast<std::size_t>(side));
    }
    set_fenced_sides(tile, sides);
}

void compile_fence(const TileKind& tile, play::Rule& rule) {
    rule.fences = fenced_sides(tile);
    for (std::size_t side = 0; side < rule.fences.size(); ++side) {
        if (!rule.fences[side]) continue;
        rule.steps_out.reset(side);
        rule.steps_in.reset(number_of_direction(Point{} - directions[side]));
    }
}

void draw_fence(const TileKind& tile, const Legend& /*legend*/, const Pen& pen) {
    const int thickness = std::max(1, pen.side / 8);
    const int far = pen.side - thickness;
    for (std::size_t side = 0; side < directions.size(); ++side)
        if (const Point way = directions[side]; fenced_sides(tile)[side])
            pen.fill({way.x > 0 ? far : 0, way.y > 0 ? far : 0, way.x != 0 ? thickness : pen.side,
                      way.y != 0 ? thickness : pen.side},
                     pen.ink);
}

void turn_fence(TileKind& tile, Turn turn) {
    play::StepSet turned;
    for (std::size_t side = 0; side < turned.size(); ++side)
        turned[number_of_direction(turn(directions[side]))] = fenced_sides(tile)[side];
    set_fenced_sides(tile, turned);
}

} // namespace

Mechanic fences_mechanic() {
    return {.keys = {{"fence", {}, R"(the sides on which a thin wall stands, such as "up" or "up-left")"}},
            .colours = {0xd9cda9, 0xd9cdb1, 0xd9cdb9, 0xd9cdc1},
            .read = read_fence,
            .compile = compile_fence,
            .draw = draw_fence,
            .turn = turn_fence};
}

// Its colour is a shade off that of the tile, so that a picture shows the fence and not a patch.
Tile fenced_tile(Legend& legend, Tile tile, play::StepSet sides) {
    constexpr std::size_t longest_stem = 14;
    TileKind fenced = legend[tile];
    set_fenced_sides(fenced, sides | fenced_sides(fenced));
    const std::string stem = tile == Tile::floor ? "" : fenced.name.substr(0, longest_stem) + '_';
    fenced.name = concat(stem, "fence_", fenced.text("fence"));
    for (std::size_t number = built_in_tiles; number < legend.tiles.size(); ++number)
        if (const TileKind& known = legend.tiles[number];
            known.properties == fenced.properties && (tile == Tile::floor || known.name == fenced.name))
            return static_cast<Tile>(number);
    while (legend.named(fenced.name)) fenced.name += '_';
    fenced.symbols = legend.unused_symbol("|_=:!/(){}[]^");
    fenced.colour = legend.unused_colour({fenced.colour ^ static_cast<Colour>(sides.to_ulong())});
    fenced.values.clear();
    if (legend.tiles.size() >= built_in_tiles + max_own_tiles || fenced.symbols.empty())
        throw Error("the map has thin walls, and there is no room for the tiles that stand for them");
    legend.tiles.push_back(std::move(fenced));
    return static_cast<Tile>(legend.tiles.size() - 1);
}

} // namespace karst
