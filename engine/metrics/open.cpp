#include "engine/metrics/metric_kind.hpp"

namespace karst {

MetricKind open_metric() {
    return {.name = "open",
            .help = "floor cells / all cells",
            .measure = [](Subject& subject) { return subject.floor.area(); },
            .per = Per::cell};
}

} // namespace karst
