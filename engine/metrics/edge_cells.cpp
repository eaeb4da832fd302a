#include "engine/core/shifts.hpp"
#include "engine/metrics/metric_kind.hpp"

#include <algorithm>

namespace karst {
namespace {

Measured measure_edge_cells(Subject& subject) {
    const Grid& floor = subject.level.floor();
    std::int64_t count = 0;
    for (int y = 0; y < floor.height(); ++y) {
        if ((y == 0 || y + 1 == floor.height()) && !has_any(floor, {0, y, floor.width(), 1})) continue;
        const int stride = y == 0 || y + 1 == floor.height() ? 1 : std::max(floor.width() - 1, 1);
        for (int x = 0; x < floor.width(); x += stride) {
            if (!floor.at({x, y})) continue;
            ++count;
            subject.point_at({x, y});
        }
    }
    return count;
}

} // namespace

MetricKind edge_cells_metric() {
    return {.name = "edge_cells", .help = "walkable cells on the map's edge", .measure = measure_edge_cells};
}

} // namespace karst
