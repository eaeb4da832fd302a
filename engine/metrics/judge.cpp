#include "engine/metrics/judge.hpp"

#include <algorithm>

namespace karst {
namespace {

MetricSet always_measured() {
    MetricSet set;
    for (const Metric metric : {Metric::open, Metric::regions, Metric::exit_distance, Metric::exit_ratio})
        set.set(index_of(metric));
    return set;
}

/// A walkable cell that is both entrance and exit.
const Point* shared_stair(const Level& level) {
    if (level.entrances.size() == 1 && level.exits.size() == 1 && level.entrances[0] != level.exits[0]) return nullptr;
    for (const Point& entrance : level.entrances)
        if (std::binary_search(level.exits.begin(), level.exits.end(), entrance, reads_before) &&
            level.floor().at(entrance))
            return &entrance;
    return nullptr;
}

} // namespace

Judge::Judge(const Rules& rules, Walkable& floor, const MetricSet& extra)
    : rules_(rules), floor_(floor), checked_(rules.checked_metrics()), play_(floor, rules.search_budget, rules.terms),
      calculator_(rules) {
    for (const Metric metric : metrics_in((always_measured() | rules.needed_metrics() | extra) & rules.all_metrics()))
        if (const MetricKind& kind = rules.kind_of(metric); !kind.formula) wanted_.emplace_back(metric, &kind);
}

Fault Judge::judge_play(const Level& level) {
    play_.look_at(level, floor_);
    if (!level.has_floor_below) played_ = play_.judge(rules_.allow_soft_locks);
    if (play_.terms_of(level).needs_exit && shared_stair(level) != nullptr) return Fault::no_room_for_stairs;
    if (played_ == Play::Result::cannot_win && play_.terms_of(level).has_tasks()) return Fault::unwinnable;
    constexpr std::array by_result{Fault::none, Fault::undecided, Fault::soft_lock, Fault::exit_unreachable};
    return by_result[static_cast<std::size_t>(played_)];
}

void Judge::measure(const Level& level, Verdict& verdict) {
    const bool has_stairs = level.has_stairs();
    const bool can_play = play_.can_play(level);
    Subject subject{level, floor_, play_, scratch_};
    for (const auto& [metric, kind] : wanted_) {
        if (kind->needs_play ? !can_play : kind->needs_stairs && !has_stairs) continue;
        floor_.backend().heed_stop();
        if (const Measured value = kind->measure(subject)) verdict.metrics.set(metric, *value);
        const Subject::Failure failure = std::exchange(subject.failure, Subject::Failure::none);
        if (failure == Subject::Failure::unreachable) verdict.add({metric, Reason::Side::unreachable});
        if (failure == Subject::Failure::undecided && checked_[index_of(metric)]) verdict.add(Reason(Fault::undecided));
    }
}

void Judge::judge(const Level& level, const StepResult& steps, Verdict& verdict, int floor_number) {
    steps_.fault = steps.fault;
    steps.cell ? void(steps_.cell = *steps.cell) : steps_.cell.reset();
    Fault fault = steps.fault;
    verdict.metrics.clear();
    verdict.reasons.clear();
    verdict.placed_stairs = false;
    if (fault == Fault::none && floor_.area() == 0) fault = Fault::no_floor;
    played_ = Play::Result::safe;
    const Terms& terms = play_.terms_of(level);
    if (play_.can_play(level)) {
        const Fault in_play = judge_play(level);
        if (fault == Fault::none) fault = in_play;
    } else if (fault == Fault::none && (rules_.require_stairs || terms.has_tasks() || terms.joins_floors())) {
        if (level.entrances.empty()) verdict.add(Reason(Fault::missing_entrance));
        if (level.exits.empty() && terms.needs_exit) verdict.add(Reason(Fault::missing_exit));
    }
    if (fault != Fault::none) verdict.add(Reason(fault));
    measure(level, verdict);
    if (level.floor().bounds() != size_ || &rules_.checks_on(floor_number) != checks_) {
        checks_ = &rules_.checks_on(floor_number);
        size_ = level.floor().bounds();
        bounds_ = Bounds(rules_, *checks_, size_.width, size_.height);
    }
    bounds_.apply_to(verdict);
    if (!rules_.formulas.empty()) calculator_.judge(*checks_, {size_.width, size_.height}, verdict);
}

Explanation::Evidence Judge::evidence_for(Reason reason, const Level& level) {
    Explanation::Evidence evidence{reason};
    std::vector<Point>& cells = evidence.cells;
    if (!reason.is_fault() && rules_.kind_of(reason.metric()).formula) {
        evidence.why = calculator_.values_in(reason.metric());
    } else if (!reason.is_fault()) {
        Subject subject{.level = level, .floor = floor_, .play = play_, .scratch = scratch_, .cells = &cells};
        rules_.kind_of(reason.metric()).measure(subject);
    } else if (reason.fault() == steps_.fault && steps_.cell) {
        cells = {*steps_.cell};
    } else if (reason.fault() == Fault::soft_lock) {
        evidence.play = play_.fatal_play();
        if (evidence.play->ends_on(level.floors_above ? static_cast<int>(level.floors_above->size()) + 1 : 0))
            cells = {evidence.play->cells.back()};
    } else if ((reason.fault() == Fault::exit_unreachable || reason.fault() == Fault::unwinnable) &&
               played_ == Play::Result::cannot_win) {
        Obstacles obstacles = play_.obstacles();
        cells = std::move(obstacles.cells);
        evidence.why = std::move(obstacles.why);
    } else if (reason.fault() == Fault::stairs_misaligned) {
        cells = level.entrances;
    } else if (const Point* cell = shared_stair(level);
               cell != nullptr && reason.fault() == Fault::no_room_for_stairs) {
        cells = {*cell};
    }
    return evidence;
}

Explanation Judge::explain(const Level& level, const Verdict& verdict, bool with_solution) {
    Explanation explanation;
    for (const Reason reason : verdict.reasons) explanation.evidence.push_back(evidence_for(reason, level));
    if (with_solution && play_.can_play(level) && play_.is_winnable()) explanation.solution = play_.solution();
    if (play_.terms_of(level).side && play_.can_play(level) && (with_solution || !verdict.accepted()))
        explanation.ledges = play_.ledges();
    return explanation;
}

Explanation explain_again(const Level& level, const Verdict& verdict, const Rules& rules, bool with_solution) {
    Walkable floor(level.floor(), rules.movement, {});
    Judge judge(rules, floor, {});
    Verdict again;
    judge.judge(level, Fault::none, again);
    return judge.explain(level, verdict, with_solution);
}

} // namespace karst
