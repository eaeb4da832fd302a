#include "engine/sweep/blame.hpp"

#include "engine/recipe/inspector.hpp"

#include <utility>

namespace karst {
namespace {

/// A stage is judged as the finished level was, but as a part of its run, and without its step's own fault. It gets
/// stairs if that level did.
Verdict verdict_on_stage(Level& level, const Outcome& outcome, const Rules& rules, const Backend& backend) {
    level.has_floor_below = rules.terms.joins_floors() && rules.floors > 1;
    level.floors_above.reset();
    if (outcome.verdict.placed_stairs) return Inspector(rules, backend, {}).judge(level, outcome.floor);
    Walkable floor(level.floor(), rules.movement, backend);
    Verdict verdict;
    Judge(rules, floor, {}).judge(level, Fault::none, verdict, outcome.floor);
    return verdict;
}

} // namespace

std::vector<Blame> blame_steps(Maker& maker, const Outcome& outcome, const Rules& rules, const Backend& backend) {
    if (outcome.verdict.accepted()) return {};
    std::map<Reason, Blame> standing; // the reasons that the latest stage has
    Blame latest{Reason(outcome.step_fault)};
    maker.show_stages([&](const std::string& name, const Level& level) {
        const auto stage = std::make_shared<Level>(level);
        const Verdict verdict = verdict_on_stage(*stage, outcome, rules, backend);
        latest.step = latest.after ? name : "";
        latest.before = std::exchange(latest.after, stage);
        for (const Reason reason : outcome.verdict.reasons)
            if (verdict.has(reason))
                standing.try_emplace(reason, Blame{reason, latest.step, latest.before, latest.after});
            else
                standing.erase(reason);
    });
    if (outcome.verdict.has(latest.reason)) standing.try_emplace(latest.reason, latest);
    std::vector<Blame> blames;
    blames.reserve(standing.size());
    for (const auto& entry : standing) blames.push_back(entry.second);
    return blames;
}

} // namespace karst
