#include "engine/metrics/rules.hpp"
#include "engine/core/error.hpp"
#include "engine/core/text.hpp"

#include "engine/metrics/formula.hpp"
#include "engine/play/mechanic.hpp"
#include <algorithm>

namespace karst {
namespace {

MetricSet with_inputs(MetricSet set, const Rules& rules) {
    for (auto metric = rules.formulas.rbegin(); metric != rules.formulas.rend(); ++metric)
        if (set[index_of(*metric)])
            for (const Metric input : rules.kind_of(*metric).formula->inputs) set.set(index_of(input));
    return set & rules.all_metrics();
}

} // namespace

// Locks, ledges and bars are floor, so they split no region.
bool Rules::parts_may_lie_apart() const {
    const auto bridges = [](const TileKind& tile) {
        return tile.has_rule() && (!rule_of(tile).filled_by.empty() || !rule_of(tile).leads_to.empty());
    };
    return terms.joins_floors() || std::any_of(legend->tiles.begin(), legend->tiles.end(), bridges);
}

MetricSet Rules::all_metrics() const { return MetricSet().set() >> (MetricSet().size() - metrics.size() + conditions); }

MetricSet Rules::checked_metrics() const {
    MetricSet set;
    for (const Check& check : checks) set.set(index_of(check.metric));
    for (const Metric route : routes) set.set(index_of(route));
    return with_inputs(set, *this);
}

MetricSet Rules::needed_metrics() const { return checked_metrics() | with_inputs(declared, *this); }

std::optional<Metric> Rules::find_metric(std::string_view name) const {
    const std::string wanted = lower_case(name);
    for (std::size_t index = 0; index < metrics.size() - conditions; ++index)
        if (metrics[index].name == wanted) return static_cast<Metric>(index);
    return std::nullopt;
}

Metric Rules::metric_named(std::string_view name) const {
    if (const std::optional<Metric> metric = find_metric(name)) return *metric;
    std::vector<std::string_view> names;
    names.reserve(metrics.size());
    for (const Metric metric : metrics_in(all_metrics())) names.emplace_back(name_of(metric));
    throw Error(concat("unknown metric ", in_quotes(name), "; use ", one_of(names)));
}

std::string_view Rules::check_of(Reason reason) const {
    return reason.is_fault() ? fault_table[static_cast<std::size_t>(reason.fault())].name : name_of(reason.metric());
}

std::string Rules::name_of(Reason reason) const {
    return concat(check_of(reason), reason.side_name().empty() ? "" : ".", reason.side_name());
}

std::string Rules::help_of(Reason reason) const {
    if (reason.is_fault()) return std::string(fault_table[static_cast<std::size_t>(reason.fault())].help);
    const std::string& help = kind_of(reason.metric()).help;
    if (reason.side() == Reason::Side::untrue) return concat("it is not true that ", help);
    if (reason.side() == Reason::Side::undefined) return concat(help, " has no value");
    return concat(reason.is_bound() ? "" : "there is no ", help);
}

std::optional<double> Rules::bound_of(Reason reason, int floor) const {
    for (const Check& check : checks_on(floor))
        if (reason.is_bound() && check.metric == reason.metric()) return reason.is_above() ? check.max : check.min;
    return std::nullopt;
}

std::optional<Reason> Rules::find_reason(std::string_view name) const {
    for (std::size_t number = 1; number < fault_table.size(); ++number)
        if (fault_table[number].name == name) return Reason(static_cast<Fault>(number));
    for (std::size_t index = 0; index < metrics.size(); ++index) {
        if (metrics[index].name != name.substr(0, name.find('.'))) continue;
        for (std::uint32_t side = 0; side < Reason::sides; ++side)
            if (const Reason reason(static_cast<Metric>(index), static_cast<Reason::Side>(side));
                name_of(reason) == name && (reason.side() != Reason::Side::untrue || !all_metrics()[index]))
                return reason;
    }
    return std::nullopt;
}

} // namespace karst
