#include "engine/steps/shaft.hpp"

#include <algorithm>
#include <cstdlib>

namespace karst {
namespace {

Point draw_shaft_cell(const ShaftRoom& room, std::optional<Point> above, CounterStream& stream) {
    constexpr int tries = 32;
    const Rect area = room.area;
    const auto below = [&](int count) { return static_cast<int>(std::uint64_t{stream.bits()} * count >> 32); };
    const int far_enough = (area.width + area.height) * 2 / 5 + 1;
    Point best;
    int best_apart = -2;
    for (int i = 0; i < tries && best_apart < far_enough; ++i) {
        const Point cell{area.x + below(area.width), area.y + below(area.height)};
        int apart = above ? std::abs(cell.x - above->x) + std::abs(cell.y - above->y) : far_enough;
        if (std::any_of(room.taken.begin(), room.taken.end(), [&](Rect taken) { return taken.contains(cell); }))
            apart = -1;
        if (apart <= best_apart) continue;
        best = cell;
        best_apart = apart;
    }
    return best;
}

class ShaftDigger {
public:
    bool dig(Point start, const Grid& region, Rect area, StepContext& context) {
        Level& level = context.level;
        unseen_.reset(level.width(), level.height());
        unseen_.fill(area, true);
        context.notes.remove_protected(unseen_);
        unseen_ |= level.floor();
        unseen_.set(start, false);
        queue_.assign(1, {start, 0});
        for (std::size_t head = 0; head < queue_.size(); ++head) {
            const Point cell = queue_[head].cell;
            if (region.at(cell)) {
                dig_back_from(head, area, context);
                return true;
            }
            for (const Point step : directions) {
                if (!unseen_.has(cell + step)) continue;
                unseen_.set(cell + step, false);
                queue_.push_back({cell + step, static_cast<std::uint32_t>(head)});
            }
        }
        return false;
    }

private:
    struct Visit {
        Point cell;
        std::uint32_t from;
    };

    /// The tunnel is as wide as the level's corridors.
    void dig_back_from(std::size_t visit, Rect area, StepContext& context) {
        const int width = std::min({context.notes.corridor_width, area.width, area.height});
        for (;; visit = queue_[visit].from) {
            const Point cell = queue_[visit].cell;
            if (area.contains(cell))
                context.level.edit_floor().fill(
                    {std::min(cell.x, area.right() - width), std::min(cell.y, area.bottom() - width), width, width},
                    true);
            if (visit == 0) return;
        }
    }

    Grid unseen_;
    std::vector<Visit> queue_;
};

} // namespace

// No attempt has this number, so no step draws from this stream.
Shaft draw_shaft(const ShaftRoom& room, std::uint64_t seed, int floor) {
    CounterStream stream(seed, UINT32_MAX);
    Shaft shaft{{}, draw_shaft_cell(room, std::nullopt, stream)};
    for (int i = 0; i < floor; ++i) shaft = {shaft.exit, draw_shaft_cell(room, shaft.exit, stream)};
    return shaft;
}

std::optional<Point> stair_off_shaft(const Level& level, const ShaftRoom& room, const Attempt& attempt, int floors) {
    const auto is_joined = [&](int other) {
        return other >= 1 && other <= floors && room.floors[other] && room.floors[attempt.floor];
    };
    for (const Point entrance : level.entrances)
        if (is_joined(attempt.floor - 1) && entrance != attempt.shaft->entrance) return entrance;
    for (const Point exit : level.exits)
        if (is_joined(attempt.floor + 1) && exit != attempt.shaft->exit) return exit;
    return std::nullopt;
}

bool dig_shaft(Point cell, const Grid* region, int border, StepContext& context) {
    Level& level = context.level;
    if (context.notes.has_protected() && context.notes.protected_cells().at(cell)) return false;
    context.notes.remove_items(level, cell);
    if (level.tile_at(cell) != Tile::floor) level.set_tile(cell, Tile::floor);
    if (region == nullptr || region->at(cell)) return true;
    return context.scratch.get<ShaftDigger>().dig(cell, *region, level.floor().bounds().grown(-border), context);
}

} // namespace karst
