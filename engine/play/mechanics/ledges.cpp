// A ledge is a tile that is entered and left by one step only.

#include "engine/play/mechanic.hpp"

#include <algorithm>
#include <cstdlib>

namespace karst {
namespace {

std::size_t way_of(const TileKind& tile) {
    return std::find(direction_names.begin(), direction_names.end(), tile.text("way")) - direction_names.begin();
}

void set_way(TileKind& tile, std::size_t way) { tile.set("way", std::string(direction_names[way])); }

void read_ledge(Fields& fields, TileKind& tile) {
    set_way(tile, fields.choice("way", {direction_names.begin(), direction_names.end()}));
}

void compile_ledge(const TileKind& tile, play::Rule& rule) {
    const play::StepSet way = play::StepSet().set(way_of(tile));
    rule.steps_in &= way;
    rule.steps_out &= way;
    rule.on_entering = "cross";
}

/// An arrowhead.
void draw_ledge(const TileKind& tile, const Legend& /*legend*/, const Pen& pen) {
    const Point way = directions[way_of(tile)];
    const int reach = pen.side / 3;
    const int dot = std::max(1, pen.side / 8);
    const int middle = pen.side / 2 - dot / 2;
    for (int aside = -reach; aside <= reach; ++aside) {
        const int ahead = reach - std::abs(aside);
        pen.fill({middle + way.x * ahead + way.y * aside, middle + way.y * ahead + way.x * aside, dot, dot}, pen.ink);
    }
}

void turn_ledge(TileKind& tile, Turn turn) { set_way(tile, number_of_direction(turn(directions[way_of(tile)]))); }

} // namespace

Mechanic ledges_mechanic() {
    return {.keys = {{"way", {}, R"("up", "down", "left" or "right": the only step that enters and leaves it)"}},
            .colours = {0x9aa7b8, 0x8fb0a4, 0xb39fb5, 0xb5ab8a},
            .read = read_ledge,
            .compile = compile_ledge,
            .draw = draw_ledge,
            .turn = turn_ledge};
}

} // namespace karst
