#include "engine/analysis/metrics.hpp"

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"

namespace karst {

Metric metric_named(std::string_view name) {
    std::vector<std::string_view> names;
    for (const MetricInfo& info : metric_table) {
        if (info.name == lower_case(name)) return info.metric;
        names.push_back(info.name);
    }
    throw Error(concat("unknown metric ", in_quotes(name), "; use ", one_of(names)));
}

std::int64_t denominator(Metric metric, int width, int height) {
    switch (info_of(metric).per) {
    case MetricInfo::Per::cell: return std::int64_t{width} * height;
    case MetricInfo::Per::width: return width;
    case MetricInfo::Per::one: break;
    }
    return 1;
}

} // namespace karst
