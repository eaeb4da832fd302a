#include "engine/metrics/rules.hpp"
#include "engine/core/error.hpp"
#include "engine/core/text.hpp"

#include "engine/play/mechanic.hpp"
#include <algorithm>

namespace karst {

// Locks, ledges and bars are floor, so they split no region.
bool Rules::parts_may_lie_apart() const {
    const auto bridges = [](const TileKind& tile) {
        return tile.has_rule() && (!tile.walk || !rule_of(tile).leads_to.empty());
    };
    return terms.joins_floors() || std::any_of(legend->tiles.begin(), legend->tiles.end(), bridges);
}

MetricSet Rules::all_metrics() const { return MetricSet().set() >> (MetricSet().size() - metrics.size()); }

MetricSet Rules::checked_metrics() const {
    MetricSet set;
    for (const Check& check : checks) set.set(index_of(check.metric));
    for (const Metric route : routes) set.set(index_of(route));
    return set;
}

std::optional<Metric> Rules::find_metric(std::string_view name) const {
    const std::string wanted = lower_case(name);
    for (std::size_t index = 0; index < metrics.size(); ++index)
        if (metrics[index].name == wanted) return static_cast<Metric>(index);
    return std::nullopt;
}

Metric Rules::metric_named(std::string_view name) const {
    if (const std::optional<Metric> metric = find_metric(name)) return *metric;
    std::vector<std::string_view> names;
    names.reserve(metrics.size());
    for (const MetricKind& kind : metrics) names.emplace_back(kind.name);
    throw Error(concat("unknown metric ", in_quotes(name), "; use ", one_of(names)));
}

std::string_view Rules::check_of(Reason reason) const {
    return reason.is_fault() ? fault_table[static_cast<std::size_t>(reason.fault())].name : name_of(reason.metric());
}

std::string Rules::name_of(Reason reason) const {
    return concat(check_of(reason), reason.is_fault() ? "" : ".", reason.side_name());
}

std::string Rules::help_of(Reason reason) const {
    if (reason.is_fault()) return std::string(fault_table[static_cast<std::size_t>(reason.fault())].help);
    return concat(reason.is_bound() ? "" : "there is no ", kind_of(reason.metric()).help);
}

std::optional<double> Rules::bound_of(Reason reason, int floor) const {
    for (const Check& check : checks_on(floor))
        if (reason.is_bound() && check.metric == reason.metric()) return reason.is_above() ? check.max : check.min;
    return std::nullopt;
}

std::optional<Reason> Rules::find_reason(std::string_view name) const {
    for (std::size_t number = 1; number < fault_table.size(); ++number)
        if (fault_table[number].name == name) return Reason(static_cast<Fault>(number));
    if (const std::optional<Metric> metric = find_metric(name.substr(0, name.find('.'))))
        for (const Reason::Side side : {Reason::Side::min, Reason::Side::max, Reason::Side::unreachable})
            if (name_of({*metric, side}) == name) return Reason(*metric, side);
    return std::nullopt;
}

} // namespace karst
