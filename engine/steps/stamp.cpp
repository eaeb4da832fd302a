#include "engine/core/shifts.hpp"
#include "engine/core/text.hpp"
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
    int spacing = 0;                ///< the least gap between two copies
    std::optional<Scatter> scatter; ///< instead of both
    std::optional<std::size_t> place;
    bool protects = false;
    int margin = 1; ///< from the map's edge to a random place
    Placement placement;
    Rect map;
    bool needs_sites = false; ///< a window of a world cannot tell by itself where the copies go
};

/// The cells that no fragment's rectangle may cover.
struct TakenCells : Grid {};

/// Off the map's edge as far as the fragment's size allows.
int random_offset(int size, int map_size, int wanted_margin, Random& random) {
    const int margin = std::min(wanted_margin, (map_size - size) / 2);
    return random.between(margin, map_size - size - margin);
}

/// Calls visit(cells) for the words of the grid in which a stroke, moved by `offset`, has some.
template <class Visit> void for_each_word_under(Stencil::Stroke stroke, Point offset, const Grid& grid, Visit visit) {
    const Point first = stroke.first + offset;
    if (first.y < 0 || first.y >= grid.height()) return;
    const auto visit_part = [&](int column, Word cells) {
        if (cells == 0 || column < 0 || column >= grid.stride()) return;
        if (const Word inside = cells & grid.plane().inside[column])
            visit(WordOfCells{static_cast<std::size_t>(first.y) * grid.stride() + column, inside});
    };
    visit_part(first.x >> 6, stroke.cells << (first.x & 63));
    visit_part((first.x >> 6) + 1, stroke.cells >> 1 >> (~first.x & 63));
}

/// A level keeps only the last stair of each kind that is stamped. A window of a world may cut the area, or miss it.
void press(const StampStep& step, std::size_t choice, Rect area, StepContext& context) {
    const Drawing& fragment = step.fragments->choices[choice];
    const Stencil& stencil = step.fragments->stencils[choice];
    Level& level = context.level;
    const Rect bounds = level.floor().bounds();
    if (!step.fragments->any_has_stairs && overlap(area, bounds).area() == 0) return;
    Notes::Place* place = step.place ? &context.notes.edit_place(*step.place, level) : nullptr;
    if (place != nullptr) place->stamps.push_back(area);
    const auto make_way = [&](Point cell, Mark mark) {
        if (mark == Mark::entrance()) level.entrances.clear();
        if (mark == Mark::exit()) level.exits.clear();
        if (step.at && mark.kind == Mark::Kind::item) context.notes.remove_items(level, cell);
    };
    for (const std::pair<Stencil::Stroke, Tile>& part : stencil.tiles)
        for_each_word_under(part.first, area.corner(), level.floor(),
                            [&](WordOfCells cells) { level.set_tile(cells, part.second); });
    for (const auto& [at, thing] : stencil.things) {
        make_way(area.corner() + at, thing);
        if (bounds.contains(area.corner() + at)) level.add(area.corner() + at, thing);
    }
    for (const Stencil::Stroke stroke : stencil.covered)
        for_each_word_under(stroke, area.corner(), level.floor(), [&](WordOfCells cells) {
            if (place != nullptr) place->cells.words()[cells.word] |= cells.bits;
            if (step.protects) context.notes.protect(level, cells);
        });
    for (const auto& [cell, thing] : fragment.on_top) make_way(area.corner() + cell, thing);
    for (const auto& [at, thing] : fragment.on_top) {
        const Point cell = area.corner() + at;
        if (!bounds.contains(cell)) continue;
        level.add(cell, thing);
        if (thing.kind == Mark::Kind::item && !level.floor().at(cell))
            context.notes.items_drawn_in_rock.push_back(cell);
    }
}

Rect in_level(Rect area, const StepContext& context) {
    return {area.x - context.corner.x, area.y - context.corner.y, area.width, area.height};
}

void press_sites(const StampStep& step, const Sites& sites, StepContext& context) {
    for (const auto& [area, choice] : sites.all) press(step, choice, in_level(area, context), context);
}

/// Tunnels cannot pass through a protected stamp, so a lane stays free round it.
bool has_room(const StampStep& step, Rect area, const Grid& taken, const Notes& notes) {
    if (has_any(taken, area)) return false;
    return !step.protects || step.at || !notes.has_protected() || !has_any(notes.protected_cells(), area.grown(1));
}

/// Valid until the next call.
Grid& find_taken(const StampStep& step, StepContext& context) {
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
    return cells;
}

/// The first of some random tries for whose area fits() holds.
template <class Fits> std::optional<Sites::Site> find_site(const StampStep& step, Random& random, Fits fits) {
    const int tries = step.placement.is_free() && !step.protects && step.spacing == 0 ? 64 : 1024;
    for (int i = 0; i < tries; ++i) {
        const std::size_t choice = random.below(step.fragments->choices.size());
        Rect area{0, 0, step.fragments->choices[choice].width, step.fragments->choices[choice].height};
        area.x = step.at ? step.at->x : random_offset(area.width, step.map.width, step.margin, random);
        area.y = step.at ? step.at->y : random_offset(area.height, step.map.height, step.margin, random);
        if (fits(area)) return Sites::Site{area, choice};
    }
    return std::nullopt;
}

/// The places that place_stamps() would choose in the whole map.
Sites choose_stamp_sites(const StampStep& step, int sight, Random& random, const in_worlds::Probe& probe) {
    Sites sites;
    const auto fits = [&](Rect area) {
        for (const Sites::Site& other : sites.all)
            if (overlap(other.area.grown(step.spacing), area).area() > 0) return false;
        StepContext& context = probe(area.grown(sight));
        const Grid& taken = find_taken(step, context);
        press_sites(step, sites, context);
        return has_room(step, in_level(area, context), taken, context.notes);
    };
    while (std::ssize(sites.all) < step.count && sites.fault == Fault::none)
        if (const std::optional<Sites::Site> site = find_site(step, random, fits))
            sites.all.push_back(*site);
        else
            sites.fault = Fault::no_room_for_stamp;
    return sites;
}

/// A fragment that a window of a world cuts is left out, since all its cells lie in the halo.
void scatter_stamps(const StampStep& step, StepContext& context, const Grid& taken) {
    std::vector<Point> sizes;
    sizes.reserve(step.fragments->choices.size());
    for (const Drawing& choice : step.fragments->choices)
        sizes.push_back({choice.width + step.spacing, choice.height + step.spacing});
    const Rect inside = overlap(in_level(step.map, context).grown(-step.margin), context.level.floor().bounds());
    step.scatter->for_each(context, sizes, [&](std::size_t number, Rect spaced) {
        const Rect area{spaced.x, spaced.y, spaced.width - step.spacing, spaced.height - step.spacing};
        if (overlap(area, inside) == area && has_room(step, area, taken, context.notes))
            press(step, number, area, context);
    });
    sort_items(context.level);
}

Fault place_stamps(const StampStep& step, StepContext& context) {
    if (context.world && step.needs_sites) {
        press_sites(step, *context.sites, context);
        return Fault::none;
    }
    Grid& taken = find_taken(step, context);
    if (step.scatter) scatter_stamps(step, context, taken);
    const auto fits = [&](Rect area) { return has_room(step, in_level(area, context), taken, context.notes); };
    for (int placed = 0; placed < step.count; ++placed) {
        const std::optional<Sites::Site> site = find_site(step, context.random, fits);
        if (!site) return Fault::no_room_for_stamp;
        const Rect area = in_level(site->area, context);
        taken.fill(area.grown(step.spacing), true);
        press(step, site->choice, area, context);
    }
    return Fault::none;
}

void read_standing(Fields& fields, StepReading& reading, StampStep& step) {
    step.placement = read_placement(fields, reading);
    step.place = read_place_name(fields, reading);
    if (step.place) reading.places[*step.place].is_stamp = true;
    step.spacing = fields.integer("spacing", 0, reading.options.max_side);
    step.needs_sites = !fields.has("density") && (!step.at || !step.placement.is_free() || reading.has_protected);
    step.protects = fields.flag("protect");
    if (!step.protects && step.place) reading.places[*step.place].is_protected = false;
    if (!step.protects) return;
    reading.has_protected = true;
    reading.longest_protected = std::max(reading.longest_protected, step.fragments->longest_side);
    step.margin = reading.border + 1;
    for (const Drawing& choice : step.fragments->choices)
        if (step.at) reading.fixed_stamps.push_back({step.at->x, step.at->y, choice.width, choice.height});
}

void read_density(Fields& fields, const StepReading& reading, StampStep& step) {
    fields.refuse_both("at", "density");
    if (step.fragments->any_has_stairs) fields.refuse("density", "a scattered fragment cannot hold stairs");
    step.scatter = read_scatter(fields, reading, step.fragments->longest_side + step.spacing);
    step.margin = std::max(step.margin, reading.border);
}

std::vector<Mark> things_in(const Fragments& fragments) {
    std::vector<Mark> things;
    const auto add = [&](Mark mark) {
        if (mark.kind != Mark::Kind::tile && std::count(things.begin(), things.end(), mark) == 0)
            things.push_back(mark);
    };
    for (const Drawing& choice : fragments.choices) {
        for (const std::optional<Mark>& mark : choice.cells) add(mark.value_or(Mark{}));
        for (const auto& [cell, thing] : choice.on_top) add(thing);
    }
    return things;
}

in_worlds::Role role_of(const StampStep& step) {
    constexpr int most_sites = 1000; // each program that makes chunks has to find them all first
    const int lane = step.protects ? 1 : 0;
    if (step.count > most_sites) return in_worlds::Refused(concat("a count above ", most_sites, ", unlike a density"));
    if (step.scatter && step.protects && step.spacing == 0)
        return in_worlds::Refused("protect with a density, unless spacing is 1 or more");
    in_worlds::Role role = step.placement.role(lane + (step.scatter ? step.fragments->longest_side - 1 : 0));
    auto* nearby = std::get_if<in_worlds::Nearby>(&role);
    if (nearby == nullptr) return role;
    nearby->protects = step.protects;
    nearby->things = things_in(*step.fragments);
    if (const int side = step.fragments->longest_side; step.at)
        nearby->fixed_area = {step.at->x, step.at->y, side, side};
    if (step.needs_sites)
        nearby->choose_sites = [step, sight = nearby->radius](Random& random, const in_worlds::Probe& probe) {
            return choose_stamp_sites(step, sight, random, probe);
        };
    if (!step.scatter) nearby->radius = 0;
    return role;
}

Step read_stamp(Fields& fields, StepReading& reading) {
    const auto drawings = read_drawings(fields, reading);
    if (fields.has("recipe")) {
        fields.set_fallback("protect", true);
        fields.set_fallback("spacing", 1);
    }
    StampStep step;
    step.map = {0, 0, reading.width, reading.height};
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
    return {
        "stamp", "Place drawn fragments, or levels of another recipe",
        with_placement_keys(
            {{"rows", {}, "as in a map, with ? for a cell that stays as it is"},
             {"fragments", {}, "instead of rows: a list of them, to pick from at random"},
             {"file", {}, "instead of rows: a map file or a list of them, relative to the recipe"},
             {"layer", {}, "which layers of a Tiled or LDtk map"},
             {"level", {}, "which level of an LDtk project"},
             {"wall", {}, "which characters, values or tiles of the file are wall"},
             {"floor", {}, "which are floor"},
             {"recipe", {}, "instead of rows: levels of a built-in recipe, a file or a table"},
             {"set", {}, R"(changes to that recipe, such as ["width=40"])"},
             {"variants", 8, "how many of its levels to pick from: those of its first fit seeds", Key::added},
             {"goal", {}, "an item to lie where such a level has its exit"},
             {"landmark", {}, "an item to lie in each copy, by which it can be found"},
             {"at", {}, "[x, y] of the top left corner (a random place)"},
             {"count", 1, "how many, none overlapping"},
             density_key(),
             {"spacing", 0, "the least gap between two copies (0, or 1 with recipe)", Key::added},
             {"turn", false, "true for random quarter turns, or 90, 180 or 270 clockwise"},
             {"mirror", false, R"(true to mirror at random, or "always")"},
             {"name", {}, "for its cells, in a later in, not_in or guards"},
             {"protect", false, "whether later steps must leave it as it is (false, or true with recipe)", Key::added}},
            "the tile or tiles that it may cover (any)"),
        read_stamp};
}

} // namespace karst
