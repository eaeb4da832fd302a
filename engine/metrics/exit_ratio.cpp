#include "engine/metrics/metric_kind.hpp"

namespace karst {

MetricKind exit_ratio_metric() {
    return {.name = "exit_ratio",
            .help = "exit_distance / width",
            .measure = exit_distance_metric().measure,
            .needs_stairs = true,
            .per = Per::width};
}

} // namespace karst
