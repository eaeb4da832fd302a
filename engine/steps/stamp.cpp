#include "engine/core/shifts.hpp"
#include "engine/level/windows.hpp"
#include "engine/steps/fragments.hpp"
#include "engine/steps/placement.hpp"
#include "engine/steps/scatter.hpp"

#include <algorithm>

namespace karst {
namespace {

struct StampStep {
    std::shared_ptr<const Fragments> fragments;
    std::optional<Point> at; ///< the top left corner; without it, random places that do not overlap
    int count = 1;
    std::optional<Scatter> scatter; ///< instead of both
    std::optional<std::size_t> place;
    bool protects = false;
    int margin = 1; ///< from the map's edge to a random place
    Placement placement;
};

/// The cells that no fragment's rectangle may cover.
struct TakenCells : Grid {};

/// Off the map's edge as far as the fragment's size allows.
int random_offset(int size, int map_size, int wanted_margin, Random& random) {
    const int margin = std::min(wanted_margin, (map_size - size) / 2);
    return random.between(margin, map_size - size - margin);
}

/// A level keeps only the last stair of each kind that is stamped.
void press(const StampStep& step, const Drawing& fragment, Rect area, StepContext& context) {
    Level& level = context.level;
    Notes::Place* place = step.place ? &context.notes.edit_place(*step.place, level) : nullptr;
    if (place != nullptr) place->stamps.push_back(area);
    const auto make_way = [&](Point cell, Mark mark) {
        if (mark == Mark::entrance()) level.entrances.clear();
        if (mark == Mark::exit()) level.exits.clear();
        if (step.at && mark.kind == Mark::Kind::item) context.notes.remove_items(level, cell);
    };
    for (int y = 0; y < fragment.height; ++y) {
        for (int x = 0; x < fragment.width; ++x) {
            const std::optional<Mark>& mark = fragment.at({x, y});
            if (!mark) continue;
            const Point cell{area.x + x, area.y + y};
            make_way(cell, *mark);
            level.draw(cell, *mark);
            if (place != nullptr) place->cells.set(cell);
            if (step.protects) context.notes.protect(level, cell);
        }
    }
    for (const auto& [cell, thing] : fragment.on_top) make_way(area.corner() + cell, thing);
    for (const auto& [at, thing] : fragment.on_top) {
        const Point cell = area.corner() + at;
        level.add(cell, thing);
        if (thing.kind == Mark::Kind::item && !level.floor().at(cell))
            context.notes.items_drawn_in_rock.push_back(cell);
    }
}

/// Tunnels cannot pass through a protected stamp, so a lane stays free round it.
bool has_room(const StampStep& step, Rect area, const Grid& taken, const Notes& notes) {
    if (has_any(taken, area)) return false;
    return !step.protects || step.at || !notes.has_protected() || !has_any(notes.protected_cells(), area.grown(1));
}

/// A fragment that a window of a world cuts is left out, since all its cells lie in the halo.
bool is_whole(Rect area, const Level& level) { return overlap(area, level.floor().bounds()) == area; }

bool place_one(const StampStep& step, StepContext& context, Grid& taken) {
    const int tries = step.placement.is_free() && !step.protects ? 64 : 1024;
    Level& level = context.level;
    for (int i = 0; i < tries; ++i) {
        const Drawing& fragment = step.fragments->choices[context.random.below(step.fragments->choices.size())];
        Rect area{0, 0, fragment.width, fragment.height};
        area.x = step.at ? step.at->x - context.corner.x
                         : random_offset(area.width, level.width(), step.margin, context.random);
        area.y = step.at ? step.at->y - context.corner.y
                         : random_offset(area.height, level.height(), step.margin, context.random);
        if (!is_whole(area, level)) return true;
        if (!has_room(step, area, taken, context.notes)) continue;
        taken.fill(area, true);
        press(step, fragment, area, context);
        return true;
    }
    return false;
}

void scatter_stamps(const StampStep& step, StepContext& context, const Grid& taken) {
    std::vector<Point> sizes;
    sizes.reserve(step.fragments->choices.size());
    for (const Drawing& choice : step.fragments->choices) sizes.push_back({choice.width, choice.height});
    const Rect inside =
        Rect{-context.corner.x, -context.corner.y, context.whole().width, context.whole().height}.grown(-step.margin);
    step.scatter->for_each(context, sizes, [&](std::size_t number, Rect area) {
        if (overlap(area, inside) == area && is_whole(area, context.level) &&
            has_room(step, area, taken, context.notes))
            press(step, step.fragments->choices[number], area, context);
    });
    sort_items(context.level);
}

Fault place_stamps(const StampStep& step, StepContext& context) {
    Grid& cells = context.scratch.get<TakenCells>();
    cells.reset(context.level.width(), context.level.height());
    cells.invert();
    step.placement.narrow(context, cells);
    context.notes.remove_protected(cells);
    if ((step.protects && !step.at) || step.scatter) {
        remove_occupied(context.level, cells);
        if (const std::optional<Shaft>& shaft = context.attempt.shaft)
            for (const Point stair : {shaft->entrance, shaft->exit}) cells.set(stair, false);
    }
    cells.invert();
    if (step.scatter) scatter_stamps(step, context, cells);
    for (int placed = 0; placed < step.count; ++placed)
        if (!place_one(step, context, cells)) return Fault::no_room_for_stamp;
    return Fault::none;
}

void read_standing(Fields& fields, StepReading& reading, StampStep& step) {
    step.placement = read_placement(fields, reading);
    step.place = read_place_name(fields, reading);
    if (step.place) reading.places[*step.place].is_stamp = true;
    step.protects = fields.flag("protect");
    if (!step.protects) return;
    reading.has_protected = true;
    step.margin = reading.border + 1;
    for (const Drawing& choice : step.fragments->choices)
        if (step.at) reading.fixed_stamps.push_back({step.at->x, step.at->y, choice.width, choice.height});
}

void read_density(Fields& fields, const StepReading& reading, StampStep& step) {
    fields.refuse_both("at", "density");
    if (step.fragments->any_has_stairs) fields.refuse("density", "a scattered fragment cannot hold stairs");
    step.scatter = read_scatter(fields, reading, step.fragments->longest_side);
    step.margin = std::max(step.margin, reading.border);
}

in_worlds::Role role_of(const StampStep& step) {
    if (step.protects) return in_worlds::Refused("protect");
    if (step.fragments->any_has_stairs) return in_worlds::Refused("a stamp with stairs");
    if (!step.scatter && !step.at) return in_worlds::Refused("a count of stamps, unlike a density");
    if (step.at && !step.placement.is_free()) return in_worlds::Refused("at together with on, in or not_in");
    return step.placement.role(step.fragments->longest_side - 1);
}

Step read_stamp(Fields& fields, StepReading& reading) {
    const auto drawings = read_drawings(fields, reading);
    StampStep step;
    if (fields.has("at")) {
        step.at = fields.point("at", *fields.find("at"), {0, 0, reading.width, reading.height});
        fields.resolve("at", Fields::pair_of(*step.at));
    }
    step.count = fields.has("density") ? 0 : fields.integer("count", 1, step.at ? 1 : 1'000'000);
    const Point room = Point{reading.width, reading.height} - step.at.value_or(Point{});
    step.fragments = read_fragments(fields, reading, *drawings, room);
    read_standing(fields, reading, step);
    if (fields.has("density")) read_density(fields, reading, step);
    reading.has_entrance = reading.has_entrance || step.fragments->all_have_entrance;
    reading.has_exit = reading.has_exit || step.fragments->all_have_exit;
    return {.apply = [step](StepContext& context) { return place_stamps(step, context); },
            .role = role_of(step),
            .spares_protected = true};
}

} // namespace

StepKind stamp_step() {
    return {"stamp", "Place hand-drawn fragments",
            with_placement_keys({{"rows", {}, "as in a map, with ? for a cell that stays as it is"},
                                 {"fragments", {}, "instead of rows: a list of them, to pick from at random"},
                                 {"file", {}, "instead of rows: a map file or a list of them, relative to the recipe"},
                                 {"layer", {}, "which layers of a Tiled or LDtk map"},
                                 {"level", {}, "which level of an LDtk project"},
                                 {"wall", {}, "which characters, values or tiles of the file are wall"},
                                 {"floor", {}, "which are floor"},
                                 {"at", {}, "[x, y] of the top left corner (a random place)"},
                                 {"count", 1, "how many, none overlapping"},
                                 density_key(),
                                 {"turn", false, "true for random quarter turns, or 90, 180 or 270 clockwise"},
                                 {"mirror", false, R"(true to mirror at random, or "always")"},
                                 {"name", {}, "for its cells, in a later in, not_in or guards"},
                                 {"protect", false, "whether later steps must leave it as it is", Key::added}},
                                "the tile or tiles that it may cover (any)"),
            read_stamp};
}

} // namespace karst
