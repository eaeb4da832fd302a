#include "engine/core/cell_list.hpp"
#include "engine/core/shifts.hpp"
#include "engine/core/text.hpp"
#include "engine/search/gateways.hpp"
#include "engine/steps/placement.hpp"
#include <algorithm>

namespace karst {
namespace {

struct DoorsStep {
    Tile tile = Tile::floor;
    Chance chance;
    Placement placement;
    std::vector<Tile> spared{}; ///< the doors of earlier steps
};

class DoorHanger {
public:
    void hang(const DoorsStep& step, StepContext& context) {
        Level& level = context.level;
        find_rooms(context, rooms_);
        play::find_passable(level, open_);
        play::find_ruled(level, doors_, free_);
        level.cells_of(Mark::of(step.tile), free_);
        if (step.tile != Tile::floor) doors_ |= free_;
        open_ -= doors_;
        free_ = open_;
        free_ -= rooms_;
        remove_occupied(level, free_);
        step.placement.narrow(context, free_);
        earlier_.reset(level.width(), level.height());
        for (const Tile tile : step.spared) {
            level.cells_of(Mark::of(tile), unwalled_);
            earlier_ |= unwalled_;
        }
        level.cells_of(Mark::of(Tile::wall), unwalled_);
        unwalled_.invert();
        for (LikeGateways& kind : finder_.find(unwalled_, open_, free_, context.notes.corridor_width, 0)) {
            keep_those_at_rooms(kind);
            for (const Point first : list_.of(kind.firsts)) {
                const Rect door = kind.at(first).cells;
                // An earlier step's door takes a draw too, so that it has no bearing on the other doorways.
                if (!has_any(doors_, door.grown(1)) && context.random.happens(step.chance) &&
                    (step.spared.empty() || !has_any(earlier_, door.grown(1))))
                    put(door, step.tile, level);
            }
        }
    }

private:
    void keep_those_at_rooms(LikeGateways& kind) {
        combine_beside(Combine::add, near_rooms_, rooms_, rooms_, kind.through);
        for (int grown = 1; grown < kind.width; ++grown)
            add_where(near_rooms_, spare_ = near_rooms_, {kind.through.y, kind.through.x});
        kind.firsts &= near_rooms_;
    }

    void put(Rect door, Tile tile, Level& level) {
        doors_.fill(door, true);
        doors_.for_each_word_of(door, [&](std::ptrdiff_t word, Word cells) {
            level.set_tile(WordOfCells{static_cast<std::size_t>(word), cells}, tile);
        });
    }

    Grid rooms_;
    Grid near_rooms_; ///< where a gateway that meets a room can begin
    Grid spare_;
    Grid unwalled_; ///< water holds no hinge
    Grid open_;
    Grid free_;
    Grid doors_; ///< with locks and ledges; no door touches one
    Grid earlier_;
    GatewayFinder finder_;
    CellList list_;
};

Step read_doors(Fields& fields, StepReading& reading) {
    const Legend& legend = *reading.legend;
    DoorsStep step{read_tile(fields, "tile", legend), Chance::of(fields.share("chance")),
                   read_placement(fields, reading)};
    if (!legend[step.tile].walk) fields.refuse("tile", concat(legend[step.tile].name, " cannot be walked through"));
    require_walkable(fields, step.placement, legend);
    for (const Tile tile : reading.doors)
        if (tile != step.tile && std::count(step.placement.on.begin(), step.placement.on.end(), tile) == 0)
            step.spared.push_back(tile);
    if (step.tile != Tile::floor) reading.doors.insert(step.tile);
    const auto hang = [step](StepContext& context) {
        context.scratch.get<DoorHanger>().hang(step, context);
        return Fault::none;
    };
    return {.apply = hang, .role = in_worlds::never(), .spares_protected = true};
}

} // namespace

StepKind doors_step() {
    return {"doors", "Put doors where corridors meet rooms",
            with_placement_keys({{"tile", "door", ""}, {"chance", 1.0, "that a doorway gets one"}},
                                "the tile or tiles that a door may replace (any but locks, ledges and earlier doors)"),
            read_doors};
}

} // namespace karst
