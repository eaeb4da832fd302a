#include "engine/core/shifts.hpp"
#include "engine/metrics/metric_kind.hpp"

#include <algorithm>

namespace karst {
namespace {

struct WaysOnScratch {
    explicit WaysOnScratch(const Walkable& like) : near(like) {}

    OwnWalkable near;
    Grid round; ///< the floor of the frame
    Grid reached;
    std::vector<bool> is_way;
};

Rect entrance_room(const Level& level, Point entrance) {
    const auto room =
        std::find_if(level.rooms.begin(), level.rooms.end(), [&](Rect r) { return r.contains(entrance); });
    return room != level.rooms.end() ? *room : Rect{entrance.x, entrance.y, 1, 1}.grown(3);
}

// A way on is an unbroken stretch of floor, in the frame of cells round the room, that can be stepped on from the
// part of the room that the entrance reaches without leaving it.
std::int64_t ways_on(const Level& level, Point entrance, WaysOnScratch& scratch) {
    OwnWalkable& near = scratch.near;
    Grid& reached = scratch.reached;
    std::vector<bool>& is_way = scratch.is_way;
    const Grid& floor = level.floor();
    if (!floor.at(entrance)) return 0;
    const Rect frame = entrance_room(level, entrance).grown(1);
    copy_window(scratch.round, floor, frame);
    near.cells = scratch.round;
    scratch.round.fill(scratch.round.bounds().grown(-1), false);
    near.cells -= scratch.round;
    near.view.flood({entrance.x - frame.x, entrance.y - frame.y}, &reached);

    near.cells.swap(scratch.round);
    const Regions& stretches = near.view.regions(Areas::spared);
    is_way.assign(stretches.count(), false);
    for (int y = 0; y < frame.height; ++y)
        stretches.for_each_run(near.cells, y, [&](int begin, int end, std::uint32_t stretch) {
            for (int x = begin; x < end && !is_way[stretch]; ++x)
                is_way[stretch] = is_next_to(reached, {x, y}, near.view.movement());
        });
    return std::count(is_way.begin(), is_way.end(), true);
}

Measured measure_entrance_exits(Subject& subject) {
    std::int64_t fewest = INT64_MAX;
    for (const Point entrance : subject.level.entrances)
        fewest = std::min(fewest, ways_on(subject.level, entrance, subject.scratch.get<WaysOnScratch>(subject.floor)));
    return fewest;
}

} // namespace

MetricKind entrance_exits_metric() {
    return {.name = "entrance_exits",
            .help = "separate ways on from the entrance's room",
            .measure = measure_entrance_exits,
            .needs_stairs = true};
}

} // namespace karst
