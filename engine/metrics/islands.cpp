#include "engine/metrics/metric_kind.hpp"

#include "engine/core/shifts.hpp"

namespace karst {
namespace {

struct IslandScratch {
    Grid pairs;
    Grid squares;
    Regions regions;
};

// Take the floor as a plane graph whose edges join cells side by side. Each of its inner faces is a square of 2x2 cells
// or holds one island, and by Euler's formula, inner faces = edges - cells + regions.
Measured measure_islands(Subject& subject) {
    auto& [pairs, squares, regions] = subject.scratch.get<IslandScratch>();
    const Grid& floor = subject.level.floor();
    const Backend& backend = subject.floor.backend();
    std::int64_t edges = 0;
    for (const Point step : {Point{1, 0}, Point{0, 1}}) {
        pairs = floor;
        keep_where(pairs, floor, step);
        edges += backend.count(pairs);
    }
    squares = pairs;
    keep_where(squares, pairs, {1, 0});
    const bool labels_anew = joins_corners(subject.floor.movement());
    if (labels_anew) regions.label(floor, false, backend, Areas::spared);
    const std::int64_t region_count = labels_anew ? regions.count() : subject.floor.region_count();
    return edges - subject.floor.area() + region_count - backend.count(squares);
}

} // namespace

MetricKind islands_metric() {
    return {.name = "islands", .help = "unwalkable patches that can be walked round", .measure = measure_islands};
}

} // namespace karst
