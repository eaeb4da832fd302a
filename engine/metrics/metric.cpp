#include "engine/metrics/metric_kind.hpp"

#include <algorithm>

namespace karst {

const std::vector<MetricKind>& built_in_metrics() {
#define KARST_ENTRY(name) name##_metric(),
    static const std::vector<MetricKind> kinds{KARST_METRICS(KARST_ENTRY)};
#undef KARST_ENTRY
    return kinds;
}

std::vector<Metric> metrics_in(const MetricSet& set) {
    std::vector<Metric> metrics;
    for (std::size_t index = 0; index < set.size(); ++index)
        if (set[index]) metrics.push_back(static_cast<Metric>(index));
    return metrics;
}

void Metrics::insert(Metric metric, std::int64_t value) {
    const auto place =
        std::find_if(values_.begin(), values_.end(), [metric](const Entry& entry) { return entry.first >= metric; });
    if (place->first == metric)
        place->second = value;
    else
        values_.emplace(place, metric, value);
}

} // namespace karst
