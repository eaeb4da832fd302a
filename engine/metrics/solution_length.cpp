#include "engine/metrics/metric_kind.hpp"

namespace karst {
namespace {

Measured measure_solution_length(Subject& subject) {
    if (!subject.play.is_winnable()) return std::nullopt;
    const Measured steps = subject.play.solution_length();
    if (!steps) subject.failure = Subject::Failure::undecided;
    return steps;
}

} // namespace

MetricKind solution_length_metric() {
    return {.name = "solution_length",
            .help = "the fewest steps of a winning play",
            .measure = measure_solution_length,
            .needs_stairs = true,
            .needs_play = true};
}

} // namespace karst
