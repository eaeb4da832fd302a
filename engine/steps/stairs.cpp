#include "engine/steps/stairs.hpp"

#include "engine/steps/placement.hpp"
#include "engine/steps/shaft.hpp"

#include "engine/play/actor.hpp"
#include <cstdlib>

namespace karst {

Fault place_farthest_stairs(Level& level, Walkable& floor) {
    if (floor.area() == 0) return Fault::no_floor;
    const Point entrance = floor.from_probe().cell;
    level.set_stairs(entrance, floor.flood(entrance).cell);
    return Fault::none;
}

namespace {

struct StairsStep {
    enum class Place : std::uint8_t { farthest, random, walk, rooms, shaft };

    Place place = Place::farthest;
    bool keeps = false;
    Placement placement;
    int border = 1; ///< which the tunnel to a shaft spares
};

/// Places an entrance if the level has none, and then an exit.
class StairsPlacer {
public:
    Fault place(const StairsStep& step, StepContext& context) {
        Level& level = context.level;
        knows_region_ = false;
        if (step.place != StairsStep::Place::shaft) list_allowed(step, context);
        const bool had_entrance = !level.entrances.empty();
        const bool had_exit = !level.exits.empty();
        const bool has_choice = step.place != StairsStep::Place::walk && step.place != StairsStep::Place::shaft &&
                                !(had_entrance && had_exit);
        if (has_choice && level.legend().terms.side) return add_from_side(step, context);
        const Fault fault = add_missing(step, context);
        if (fault == Fault::none && has_choice && context.attempt.is_last)
            move_into_reach(step, had_entrance, had_exit, context);
        return fault;
    }

private:
    /// Both stand on the ground. Unless ladders are still to come, jumps must lead from the one to the other.
    Fault add_from_side(const StairsStep& step, StepContext& context) {
        Level& level = context.level;
        auto& actor = context.scratch.get<Actor>(context.floor);
        actor.look_at(level, context.floor);
        allowed_ &= actor.side().held();
        if (level.entrances.empty() && level.exits.empty()) return add_pair_from_side(step, actor, context);
        keep_in_reach(level.exits.empty() ? level.entrances[0] : level.exits[0], !level.exits.empty(), actor, context);
        return add_missing(step, context);
    }

    void keep_in_reach(Point stair, bool backwards, Actor& actor, StepContext& context) {
        if (context.notes.ladders_follow)
            actor.find_cave(stair, region_);
        else
            actor.find_reached({&stair, 1}, backwards, region_);
        allowed_ &= region_;
    }

    /// An entrance may turn out to lie in a pit. So both far ends of the cave are tried, or several random cells.
    Fault add_pair_from_side(const StairsStep& step, Actor& actor, StepContext& context) {
        constexpr int most_tries = 8;
        const bool is_farthest = step.place == StairsStep::Place::farthest;
        const Grid ground = allowed_;
        std::optional<Point> entrance;
        int longest = 0;
        for (int i = 0; i < (is_farthest ? 2 : longest == 0 ? most_tries : 0); ++i) {
            allowed_ = ground;
            entrance = is_farthest && entrance ? farthest_from(*entrance, context) : choose(step, true, {}, context);
            if (!entrance) break;
            keep_in_reach(*entrance, false, actor, context);
            const std::optional<Point> exit = choose(step, false, entrance, context);
            const int distance = exit ? context.floor.distance(*entrance, *exit).value_or(0) : 0;
            if (distance > longest) context.level.set_stairs(entrance, exit);
            longest = std::max(longest, distance);
        }
        return longest > 0 ? Fault::none : Fault::no_room_for_stairs;
    }

    /// A ledge or a blocking item may lie between the two. Locks count as open, since their keys come later.
    void move_into_reach(const StairsStep& step, bool had_entrance, bool had_exit, StepContext& context) {
        Level& level = context.level;
        if (level.further_tiles().empty() && !level.has_blockers()) return;
        auto& actor = context.scratch.get<Actor>(context.floor);
        actor.look_at(level, context.floor);
        const Point entrance = level.entrances[0];
        const Point exit = level.exits[0];
        const auto leads = [&](Point from, Point to) {
            return actor.distances_to_nearest({&from, 1}, {&to, 1})[0] >= 0;
        };
        if (leads(entrance, exit) || !context.floor.distance(entrance, exit)) return;
        if (had_entrance || had_exit) {
            actor.find_reached({had_exit ? &exit : &entrance, 1}, had_exit, region_);
        } else if (leads(exit, entrance)) {
            return level.set_stairs(exit, entrance);
        } else {
            OwnWalkable plain(context.floor);
            play::find_plain(level, plain.cells, region_);
            region_ = plain.view.largest_region().cells;
        }
        allowed_ &= region_;
        if (!had_entrance) level.entrances.clear();
        if (!had_exit) level.exits.clear();
        if (add_missing(step, context) == Fault::none) return;
        if (!had_entrance) level.entrances = {entrance};
        if (!had_exit) level.exits = {exit};
    }

    Fault add_missing(const StairsStep& step, StepContext& context) {
        Level& level = context.level;
        for (const Mark stair : {Mark::entrance(), Mark::exit()}) {
            const bool is_entrance = stair == Mark::entrance();
            if (is_entrance ? level.entrance() : level.exit()) continue;
            const std::optional<Point> other = is_entrance ? level.exit() : level.entrance();
            if (other && !level.floor().at(*other) && step.place != StairsStep::Place::walk)
                return Fault::exit_unreachable;
            const std::optional<Point> cell = choose(step, is_entrance, other, context);
            if (!cell) return Fault::no_room_for_stairs;
            level.add(*cell, stair);
        }
        return Fault::none;
    }

    void list_allowed(const StairsStep& step, StepContext& context) {
        play::find_ruled(context.level, region_, allowed_);
        allowed_ = context.level.floor();
        allowed_ -= region_;
        remove_occupied(context.level, allowed_);
        step.placement.narrow(context, allowed_);
    }

    std::optional<Point> choose(const StairsStep& step, bool is_entrance, std::optional<Point> other,
                                StepContext& context) {
        switch (step.place) {
        case StairsStep::Place::random: return at_random(other, context);
        case StairsStep::Place::rooms: return in_a_room(other, context);
        case StairsStep::Place::walk: return is_entrance ? context.level.walk_start : context.level.walk_end;
        case StairsStep::Place::shaft:
            return in_shaft(is_entrance ? context.attempt.shaft->entrance : context.attempt.shaft->exit, other,
                            step.border, context);
        case StairsStep::Place::farthest: break;
        }
        if (other) return farthest_from(*other, context, context.floor.largest_region().area == 1);
        const Point far_end = context.floor.from_probe().cell;
        return allowed_.at(far_end) ? far_end : farthest_from(context.floor.flood(far_end).cell, context, true);
    }

    /// Into region_: that of the other stair, or else the largest.
    void find_region(std::optional<Point> other, StepContext& context) {
        if (context.notes.joined_at == context.level.floor().revision())
            region_ = context.level.floor();
        else if (other)
            context.floor.flood(*other, &region_);
        else
            region_ = context.floor.largest_region().cells;
    }

    std::optional<Point> farthest_from(Point origin, StepContext& context, bool may_be_origin = false) {
        const std::optional<Farthest> end = context.floor.farthest_among(origin, allowed_);
        if (!end || (end->distance == 0 && !may_be_origin)) return std::nullopt;
        return end->cell;
    }

    std::optional<Point> at_random(std::optional<Point> other, StepContext& context) {
        find_region(other, context);
        region_ &= allowed_;
        if (other) region_.set(*other, false);
        const std::int64_t count = context.floor.backend().count(region_);
        if (count < (other ? 1 : 2)) return std::nullopt;
        return region_.nth(context.random.below(count));
    }

    static int crow_steps(Point a, Point b) { return std::abs(a.x - b.x) + std::abs(a.y - b.y); }

    /// The allowed cell of a room nearest its centre, which in a cave may be rock.
    [[nodiscard]] std::optional<Point> middle_of(Rect room) const {
        const Point centre = room.centre();
        if (allowed_.at(centre)) return centre;
        std::optional<Point> nearest;
        for (int y = room.y; y < room.bottom(); ++y)
            for (int x = room.x; x < room.right(); ++x)
                if (allowed_.at({x, y}) && (!nearest || crow_steps({x, y}, centre) < crow_steps(*nearest, centre)))
                    nearest = Point{x, y};
        return nearest;
    }

    /// A random room, or the one farthest from the other stair as the crow flies.
    std::optional<Point> in_a_room(std::optional<Point> other, StepContext& context) {
        middles_.clear();
        for (const Rect room : context.level.rooms)
            if (const std::optional<Point> middle = middle_of(room)) middles_.push_back(*middle);
        if (middles_.empty()) return std::nullopt;
        if (!other) return middles_[context.random.below(middles_.size())];
        Point farthest = *other;
        for (const Point middle : middles_)
            if (crow_steps(middle, *other) > crow_steps(farthest, *other)) farthest = middle;
        return farthest != *other ? farthest : farthest_from(*other, context); // there is only one room
    }

    std::optional<Point> in_shaft(Point cell, std::optional<Point> other, int border, StepContext& context) {
        const bool has_floor = context.floor.area() > 0;
        if (has_floor && !knows_region_) find_region(other, context);
        knows_region_ = has_floor; // the new stair is joined to it
        const Level::Revision before = context.level.revision();
        if (cell == other || !dig_shaft(cell, has_floor ? &region_ : nullptr, border, context)) return std::nullopt;
        if (context.level.revision() != before) context.notes.restore(context.level);
        return cell;
    }

    Grid allowed_;
    Grid region_;
    std::vector<Point> middles_;
    bool knows_region_ = false;
};

Fault place_stairs(const StairsStep& step, StepContext& context) {
    Level& level = context.level;
    if (context.floor.area() == 0 && step.place != StairsStep::Place::shaft) return Fault::no_floor;
    const bool is_unbound = step.placement.is_free() && !step.keeps && !context.notes.has_protected() &&
                            level.items.empty() && level.further_tiles().empty() && !level.legend().terms.side;
    if (is_unbound && step.place == StairsStep::Place::farthest) return place_farthest_stairs(level, context.floor);

    const std::vector<Point> entrances = level.entrances;
    const std::vector<Point> exits = level.exits;
    if (!step.keeps) level.set_stairs({}, {});
    const Fault fault = context.scratch.get<StairsPlacer>().place(step, context);
    if (fault != Fault::none) {
        level.entrances = entrances;
        level.exits = exits;
    }
    return fault;
}

Step read_stairs(Fields& fields, StepReading& reading) {
    using Place = StairsStep::Place;
    const StairsStep step{static_cast<Place>(fields.choice("place")), fields.flag("keep"),
                          read_placement(fields, reading), reading.border};
    require_walkable(fields, step.placement, *reading.legend);
    if (step.place == Place::walk && !reading.follows("walk") && !reading.follows("pieces"))
        fields.refuse("place", "needs an earlier walk or pieces step");
    if (step.place == Place::rooms && !reading.follows("bsp") && !reading.follows("rogue") &&
        !reading.follows("pieces"))
        fields.refuse("place", "needs an earlier bsp, rogue or pieces step");
    if ((step.place == Place::walk || step.place == Place::shaft) && !step.placement.is_free())
        fields.refuse("place", "this one fixes the cells, so on, in and not_in cannot be given");
    for (const std::string_view later : {"items", "lock"})
        if (reading.follows(later) && !fields.has("floors"))
            fields.refuse("use", "stairs must come before " + std::string(later));
    reading.has_entrance = reading.has_exit = true;
    if (step.place == Place::shaft) reading.shaft_floors |= reading.step_floors;
    return {.apply = [step](StepContext& context) { return place_stairs(step, context); },
            .role = in_worlds::never(),
            .spares_protected = true};
}

} // namespace

StepKind stairs_step() {
    return {"stairs", "Place the entrance and the exit",
            with_placement_keys(
                {{"place", Choices{"farthest", "random", "walk", "rooms", "shaft"}, ""},
                 {"keep", false, "leave the stairs that are there, and place only a missing one", Key::added}},
                "the tile or tiles that they may stand on (any but locks and ledges)"),
            read_stairs};
}

} // namespace karst
