#include "engine/metrics/metric_kind.hpp"

namespace karst {
namespace {

Measured measure_items_unreachable(Subject& subject) {
    const Play::Unreachable* items = subject.play.unreachable_items();
    if (items == nullptr) {
        subject.failure = Subject::Failure::undecided;
        return std::nullopt;
    }
    for (const Point cell : items->cells) subject.point_at(cell);
    return static_cast<std::int64_t>(items->count);
}

} // namespace

MetricKind items_unreachable_metric() {
    return {.name = "items_unreachable",
            .help = "items that cannot be reached",
            .measure = measure_items_unreachable,
            .needs_stairs = true,
            .needs_play = true};
}

} // namespace karst
