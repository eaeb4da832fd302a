#include "engine/core/text.hpp"
#include "engine/metrics/metric_kind.hpp"

#include <algorithm>

namespace karst {
namespace {

const Play::Unreachable* items_out_of_reach(Subject& subject) {
    const Play::Unreachable* items = subject.play.unreachable_items();
    if (items == nullptr) subject.failure = Subject::Failure::undecided;
    return items;
}

Measured measure_items_unreachable(Subject& subject) {
    const Play::Unreachable* items = items_out_of_reach(subject);
    if (items == nullptr) return std::nullopt;
    for (const Point cell : items->cells) subject.point_at(cell);
    return std::ssize(items->names);
}

Measured count_unreachable(const std::string& name, Subject& subject) {
    const Play::Unreachable* items = items_out_of_reach(subject);
    if (items == nullptr) return std::nullopt;
    if (const std::optional<int> kind = subject.level.legend().item_named(name); kind && subject.cells != nullptr) {
        Grid of_kind;
        subject.level.cells_of(Mark::item(*kind), of_kind);
        for (const Point cell : items->cells)
            if (of_kind.at(cell)) subject.point_at(cell);
    }
    return std::count_if(items->names.begin(), items->names.end(),
                         [&](std::string_view other) { return lower_case(other) == name; });
}

} // namespace

MetricKind unreachable_metric(const std::string& name) {
    return {.name = "unreachable_" + name,
            .help = concat("items of the kind ", name, " that cannot be reached"),
            .measure = [name](Subject& subject) { return count_unreachable(name, subject); },
            .needs_stairs = true,
            .needs_play = true};
}

MetricKind items_unreachable_metric() {
    return {.name = "items_unreachable",
            .help = "items that cannot be reached",
            .measure = measure_items_unreachable,
            .needs_stairs = true,
            .needs_play = true};
}

} // namespace karst
