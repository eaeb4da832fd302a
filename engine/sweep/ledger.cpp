#include "engine/sweep/ledger.hpp"

namespace karst {

void Ledger::open(const LedgerPlan& plan) {
    plan_ = &plan;
    tally = plan.blank;
    rows.all.clear();
    rows.rejects.clear();
    rows.pack.clear();
    rows.rejected.clear();
    accepted.clear();
    ranked.clear();
    stage_seconds.clear();
    witnesses = {};
}

void Ledger::add(const Outcome& outcome, bool settles, RowName name, std::optional<Point> size_of_world) {
    const Point size = size_of_world.value_or(Point{outcome.level.width(), outcome.level.height()});
    const LevelId level{outcome.seed, outcome.attempt, plan_->floors > 1 && outcome.has_level() ? outcome.floor : 0};
    const auto count = [&](const Verdict& verdict) {
        tally.add(level, verdict, false);
        if (settles) settle_floor(outcome, level, verdict.metrics);
    };
    count(plan_->sizes_vary ? scaled_.of(outcome.verdict, size, plan_->rules) : outcome.verdict);
    if (!outcome.incident.empty()) tally.note_incident(outcome.seed, outcome.incident);
    for (const std::string& assumption : outcome.assumptions) tally.note_assumption(assumption);

    if (!logs(outcome.verdict)) return;
    if (name.before.empty()) {
        name_.clear();
        append_number(name_, outcome.seed);
        append_number(name_ += ',', outcome.attempt);
        if (plan_->floors > 1) name_ += ',';
        if (level.floor > 0) append_number(name_, level.floor);
        name.before = name_;
    }
    log(name, outcome.verdict, size);
}

void Ledger::add_uncounted(const Outcome& outcome, RowName name) {
    if (!outcome.verdict.accepted()) keep_rejected(outcome);
    log(name, outcome.verdict, {outcome.level.width(), outcome.level.height()});
}

void Ledger::keep_rejected(const Outcome& outcome) {
    const auto& keeps = plan_->options.keeps_rejected;
    if (keeps && keeps(rows.rejected.size())) rows.rejected.push_back(outcome);
}

// A seed that is a single level, or that gave none, is a run of one.
void Ledger::settle_floor(const Outcome& outcome, LevelId level, const Metrics& counted) {
    const LedgerOptions& options = plan_->options;
    if (level.floor <= 1) {
        run_.standing = level;
        run_.verdict.reasons.clear();
        run_.best.reset();
    }
    if (run_.verdict.accepted() && !outcome.verdict.accepted()) {
        run_.standing = level;
        keep_rejected(outcome);
    }
    for (const Reason reason : outcome.verdict.reasons) run_.verdict.add(reason);
    if (run_.verdict.accepted()) {
        if (level.attempt > run_.standing.attempt) run_.standing = level;
        if (options.log_pack) rows.pack.add(outcome, plan_->rules, plan_->floors);
    }
    if (const std::optional<TopQuery>& top = options.top; top && top->of_rejected != outcome.verdict.accepted())
        if (const auto value = counted[top->metric]; value && (!run_.best || top->prefers({level, *value}, *run_.best)))
            run_.best = {level, *value};
    if (level.floor > 0 && level.floor < plan_->floors) return;

    tally.settle(run_.standing, run_.verdict.reasons);
    if (options.first && run_.verdict.accepted()) accepted.push_back(run_.standing);
    if (run_.best && options.top->of_rejected != run_.verdict.accepted()) ranked.push_back(*run_.best);
}

bool Ledger::logs(const Verdict& verdict) const {
    return plan_->options.log_all || (plan_->options.log_rejects && !verdict.accepted());
}

void Ledger::log(RowName name, const Verdict& verdict, Point size) {
    if (!logs(verdict)) return;
    row_ = name.before;
    plan_->columns.append_row(row_, verdict, size.x, size.y);
    row_.insert(row_.size() - 1, name.after);
    if (plan_->options.log_all) rows.all += row_;
    if (plan_->options.log_rejects && !verdict.accepted()) rows.rejects += row_;
}

} // namespace karst
