#include "engine/metrics/metric_kind.hpp"

#include <bit>

namespace karst {
namespace {

Measured measure_edge_cells(Subject& subject) {
    const Grid& floor = subject.level.floor();
    const int last = floor.stride() - 1;
    const Word last_cell = Word{1} << ((floor.width() - 1) & 63);
    std::int64_t count = 0;
    const auto add = [&](int y, int i, Word edge) {
        Word cells = floor.row(y)[i] & edge;
        if (cells == 0) return;
        count += count_bits(cells);
        for (; subject.cells != nullptr && cells != 0; cells &= cells - 1)
            subject.point_at({64 * i + std::countr_zero(cells), y});
    };
    for (int y = 0; y < floor.height(); ++y) {
        if (y == 0 || y + 1 == floor.height()) {
            for (int i = 0; i <= last; ++i) add(y, i, ~Word{0});
        } else {
            add(y, 0, last == 0 ? 1 | last_cell : 1);
            if (last > 0) add(y, last, last_cell);
        }
    }
    return count;
}

} // namespace

MetricKind edge_cells_metric() {
    return {.name = "edge_cells", .help = "walkable cells on the map's edge", .measure = measure_edge_cells};
}

} // namespace karst
