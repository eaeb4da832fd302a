#include "engine/analysis/judge.hpp"

#include <algorithm>

namespace karst {
namespace {

/// Floor cells with exactly one floor cell above, below, left or right.
std::int64_t dead_ends(const Grid& floor) {
    std::int64_t count = 0;
    for (int y = 0; y < floor.height(); ++y) {
        const Word* row = floor.row(y);
        for (int i = 0; i < floor.stride(); ++i) {
            const Word up = y > 0 ? floor.row(y - 1)[i] : 0;
            const Word down = y + 1 < floor.height() ? floor.row(y + 1)[i] : 0;
            const Word left = (row[i] << 1) | (i > 0 ? row[i - 1] >> 63 : 0);
            const Word right = (row[i] >> 1) | (i + 1 < floor.stride() ? row[i + 1] << 63 : 0);
            count += std::popcount(row[i] & (up ^ down ^ left ^ right) & ~(up & down) & ~(left & right));
        }
    }
    return count;
}

std::optional<std::int64_t> least_item_detour(Level& level, Surveyor& surveyor) {
    std::optional<std::int64_t> least;
    for (const Item& item : level.items)
        if (const auto detour = surveyor.detour(level, item.at)) least = std::min(least.value_or(*detour), *detour);
    return least;
}

Rect entrance_room(const Level& level, Point entrance) {
    const auto room =
        std::find_if(level.rooms.begin(), level.rooms.end(), [&](Rect r) { return r.contains(entrance); });
    return room != level.rooms.end() ? *room : Rect{entrance.x, entrance.y, 1, 1}.grown(3);
}

/// Whether a step of `movement` leads from a set cell of `reached` to `cell`.
bool is_next_to(const Grid& reached, Point cell, Movement movement) {
    for (int dy = -1; dy <= 1; ++dy)
        for (int dx = -1; dx <= 1; ++dx)
            if ((dx == 0 || dy == 0 || joins_corners(movement)) && reached.has(cell + Point{dx, dy})) return true;
    return false;
}

} // namespace

// A way on is an unbroken stretch of floor, in the frame of cells round the room, that can be stepped on from the
// part of the room that the entrance reaches without leaving it.
std::int64_t Judge::entrance_exits(const Level& level, Point entrance, Surveyor& surveyor) {
    const Grid& floor = level.floor();
    if (!floor.at(entrance)) return 0;
    const Rect frame = entrance_room(level, entrance).grown(1);
    const Point corner{frame.x, frame.y};
    passable_.reset(frame.width, frame.height);
    for (int y = 1; y + 1 < frame.height; ++y)
        for (int x = 1; x + 1 < frame.width; ++x) passable_.set({x, y}, floor.has(corner + Point{x, y}));
    surveyor.flood(passable_, {entrance.x - frame.x, entrance.y - frame.y}, &reached_);

    passable_.reset(frame.width, frame.height);
    for (int y = 0; y < frame.height; ++y) {
        const int step = y == 0 || y + 1 == frame.height ? 1 : frame.width - 1;
        for (int x = 0; x < frame.width; x += step) passable_.set({x, y}, floor.has(corner + Point{x, y}));
    }
    const Regions& stretches = surveyor.label(passable_);
    is_way_.assign(stretches.count(), false);
    for (int y = 0; y < frame.height; ++y)
        stretches.for_each_run(passable_, y, [&](int begin, int end, std::uint32_t stretch) {
            for (int x = begin; x < end && !is_way_[stretch]; ++x)
                is_way_[stretch] = is_next_to(reached_, {x, y}, surveyor.movement());
        });
    return std::count(is_way_.begin(), is_way_.end(), true);
}

// A blocking item is reached from beside it, and nothing is reached through it.
std::int64_t Judge::unreachable_items(const Level& level, Point entrance, Surveyor& surveyor) {
    if (level.items.empty()) return 0;
    const auto blocks = [&](const Item& item) { return level.item_kinds[item.kind].blocks; };
    passable_ = level.floor();
    for (const Item& item : level.items)
        if (blocks(item)) passable_.set(item.at, false);
    if (!passable_.at(entrance)) return static_cast<std::int64_t>(level.items.size());
    surveyor.flood(passable_, entrance, &reached_);
    return std::count_if(level.items.begin(), level.items.end(), [&](const Item& item) {
        if (!blocks(item)) return !reached_.at(item.at);
        return !level.floor().at(item.at) || !is_next_to(reached_, item.at, surveyor.movement());
    });
}

Verdict Judge::judge(Level& level, const Bounds& bounds, MetricSet wanted, Surveyor& surveyor, Fault fault) {
    Verdict verdict;
    Metrics& metrics = verdict.metrics;
    const auto measure = [&](Metric metric, auto compute) {
        if (!wanted[index_of(metric)]) return;
        if (const std::optional<std::int64_t> value = compute()) metrics.set(metric, *value);
    };

    metrics.set(Metric::open, surveyor.open_cells(level));
    metrics.set(Metric::regions, surveyor.regions(level));
    if (fault == Fault::none && metrics[Metric::open] == 0) fault = Fault::no_floor;
    measure(Metric::rooms, [&] { return static_cast<std::int64_t>(level.rooms.size()); });
    measure(Metric::loops, [&] {
        return std::count_if(level.links.begin(), level.links.end(),
                             [](const Link& link) { return link.loop && !link.blocked; });
    });
    measure(Metric::dead_ends, [&] { return dead_ends(level.floor()); });

    if (const std::optional<Point> entrance = level.entrance(); entrance && level.exit()) {
        if (const std::optional<int> distance = surveyor.exit_distance(level)) {
            metrics.set(Metric::exit_distance, *distance);
            metrics.set(Metric::exit_ratio, *distance);
            measure(Metric::item_detour, [&] { return least_item_detour(level, surveyor); });
        } else if (fault == Fault::none) {
            fault = Fault::exit_unreachable;
        }
        measure(Metric::items_unreachable, [&] { return unreachable_items(level, *entrance, surveyor); });
        measure(Metric::entrance_exits, [&] { return entrance_exits(level, *entrance, surveyor); });
    }

    verdict.reason_bits = bounds.broken_by(metrics);
    if (fault != Fault::none) verdict.reason_bits |= 1U << Reason(fault).number();
    return verdict;
}

} // namespace karst
