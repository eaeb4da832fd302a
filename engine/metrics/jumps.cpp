#include "engine/metrics/metric_kind.hpp"

namespace karst {
namespace {

Measured measure_jumps(Subject& subject) {
    if (!subject.play.is_winnable()) return std::nullopt;
    const Measured jumps = subject.play.jumps_of_solution();
    if (!jumps) subject.failure = Subject::Failure::undecided;
    return jumps;
}

Measured measure_lowest_jump(Subject& subject) {
    if (subject.level.has_floor_below) return std::nullopt;
    const std::optional<int> jump = subject.play.lowest_jump();
    if (!jump) subject.failure = Subject::Failure::undecided;
    return jump <= Body::max_jump ? Measured(jump) : Measured();
}

} // namespace

std::vector<MetricKind> side_metrics() {
    return {{.name = "jumps",
             .help = "the jumps in the shortest win",
             .measure = measure_jumps,
             .needs_stairs = true,
             .needs_play = true},
            {.name = "lowest_jump",
             .help = "the lowest jump that still wins",
             .measure = measure_lowest_jump,
             .needs_stairs = true,
             .needs_play = true}};
}

} // namespace karst
