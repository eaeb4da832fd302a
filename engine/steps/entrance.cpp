// An entrance by a rule that a world can follow without seeing all of itself.

#include "engine/level/windows.hpp"
#include "engine/steps/placement.hpp"

#include <cstdlib>

namespace karst {
namespace {

struct EntranceStep {
    Rect map;
    Point near_to;
    bool is_on_surface = false;
    Placement placement;
    int sight = 0; ///< of the placement
};

/// Works in the coordinates of the map.
class EntranceFinder {
public:
    EntranceFinder(const EntranceStep& step, const in_worlds::Probe& probe) : step_(step), probe_(probe) {}

    Sites find() {
        for (const int range : {64, 256, 1024})
            if (const std::optional<Point> cell = step_.is_on_surface ? on_surface(range) : nearest(range))
                return {{{{cell->x, cell->y, 1, 1}}}};
        return {.fault = Fault::no_room_for_stairs};
    }

private:
    void look_at(Rect area) {
        if (context_ != nullptr && !context_->world) return; // it holds the whole map
        context_ = &probe_(area.grown(step_.sight));
        play::find_plain(context_->level, allowed_, spare_);
        remove_occupied(context_->level, allowed_);
        step_.placement.narrow(*context_, allowed_);
    }
    [[nodiscard]] bool is_allowed(Point cell) const { return allowed_.at(cell - context_->corner); }
    [[nodiscard]] bool is_floor(Point cell) const { return context_->level.floor().at(cell - context_->corner); }

    std::optional<Point> nearest(int range) {
        const Rect area = overlap(Rect{step_.near_to.x, step_.near_to.y, 1, 1}.grown(range), step_.map);
        look_at(area);
        std::optional<Point> best;
        int least = range * range + 1;
        for (int y = area.y; y < area.bottom(); ++y)
            for (int x = area.x; x < area.right(); ++x) {
                const Point off = Point{x, y} - step_.near_to;
                if (const int square = off.x * off.x + off.y * off.y; square < least && is_allowed({x, y})) {
                    least = square;
                    best = Point{x, y};
                }
            }
        return best;
    }

    /// Drops down all columns within range at once, a band of rows at a time. Each stops at its first ground.
    std::optional<Point> on_surface(int range) {
        constexpr int band_rows = 256;
        const Rect columns = overlap({step_.near_to.x - range, 0, 2 * range + 1, step_.map.height}, step_.map);
        const auto rank = [&](int x) { return 2 * std::abs(x - step_.near_to.x) + (x > step_.near_to.x ? 1 : 0); };
        std::vector<int> falling;
        for (int x = columns.x; x < columns.right(); ++x) falling.push_back(x);
        std::optional<Point> best;
        for (int top = step_.near_to.y; top + 1 < columns.height && !falling.empty(); top += band_rows) {
            const Rect band = overlap({columns.x, top, columns.width, band_rows + 1}, columns);
            look_at(band);
            std::erase_if(falling, [&](int x) {
                for (int y = band.y; y + 1 < band.bottom(); ++y) {
                    if (!is_floor({x, y}) || is_floor({x, y + 1})) continue;
                    if (is_allowed({x, y}) && (!best || rank(x) < rank(best->x))) best = Point{x, y};
                    return true;
                }
                return false;
            });
            std::erase_if(falling, [&](int x) { return best && rank(x) > rank(best->x); });
        }
        return best;
    }

    const EntranceStep& step_;
    const in_worlds::Probe& probe_;
    StepContext* context_ = nullptr;
    Grid allowed_;
    Grid spare_;
};

Fault place_entrance(const EntranceStep& step, StepContext& context) {
    const in_worlds::Probe whole_map = [&](Rect /*area*/) -> StepContext& { return context; };
    const Sites sites = context.world ? *context.sites : EntranceFinder(step, whole_map).find();
    Level& level = context.level;
    for (const Sites::Site& site : sites.all) {
        level.entrances.clear();
        if (const Point cell = site.area.corner() - context.corner; level.floor().bounds().contains(cell))
            level.add(cell, Mark::entrance());
    }
    return sites.fault;
}

Step read_entrance(Fields& fields, StepReading& reading) {
    EntranceStep step;
    step.map = {0, 0, reading.width, reading.height};
    step.is_on_surface = fields.flag("surface");
    step.near_to = {step.map.centre().x, step.is_on_surface ? 0 : step.map.centre().y};
    if (fields.has("near")) {
        step.near_to = fields.point("near", *fields.find("near"), step.map);
        fields.resolve("near", Fields::pair_of(step.near_to));
    }
    step.placement = read_placement(fields, reading);
    require_walkable(fields, step.placement, *reading.legend);
    if (reading.follows("lock")) fields.refuse("use", "the entrance must come before lock");
    reading.has_entrance = true;
    in_worlds::Role role = step.placement.role();
    if (auto* nearby = std::get_if<in_worlds::Nearby>(&role)) {
        step.sight = std::exchange(nearby->radius, 0);
        nearby->things = {Mark::entrance()};
        nearby->only_adds_things = true;
        nearby->choose_sites = [step](Random& /*random*/, const in_worlds::Probe& probe) {
            return EntranceFinder(step, probe).find();
        };
    }
    return {.apply = [step](StepContext& context) { return place_entrance(step, context); },
            .role = role,
            .spares_protected = true};
}

} // namespace

StepKind entrance_step() {
    return {"entrance", "Place the entrance near a point or on the surface, in a world too",
            with_placement_keys({{"near", {}, "[x, y] (the centre, or with surface the middle of the top)"},
                                 {"surface", false, "drop from there to the first ground"}},
                                "the tile or tiles that it may stand on (any but locks and ledges)"),
            read_entrance};
}

} // namespace karst
