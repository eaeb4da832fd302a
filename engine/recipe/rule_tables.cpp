#include "engine/recipe/rule_tables.hpp"
#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/play/actor.hpp"

namespace karst {
namespace {

static_assert(index_of(Metric::first_own) + built_in_tiles + max_own_tiles + max_item_kinds + max_routes <=
              MetricSet().size());

void refuse_metric_names(const Fields& recipe, std::string_view heading, const Rules& rules) {
    for (const auto& [name, table] : named_tables(recipe.find(heading), heading))
        if (rules.find_metric(name) || rules.find_reason(name))
            throw Error(concat(table.origin, ": ", heading, '.', name, ": a metric or a reason has this name already"));
}

std::string read_route_end(Fields& fields, std::string_view key, const Legend& legend) {
    std::string name = fields.text(key);
    if (legend.named(name)) return name;
    std::vector<std::string_view> names;
    for (const Mark mark : legend.marks()) names.emplace_back(legend[mark].name);
    fields.refuse(key, concat("expected ", one_of(names), ", not ", in_quotes(name)));
}

Setting read_route(const std::string& name, const Setting& table, Rules& rules) {
    Fields fields(table, concat("route.", name, '.'), route_keys());
    if (!is_plain_name(name)) fields.refuse_table("a name is a letter and then up to 39 letters, digits, _ or -");
    if (rules.routes.size() == max_routes) fields.refuse_table(concat("there may be at most ", max_routes, " routes"));
    const Route route{read_route_end(fields, "from", *rules.legend), read_route_end(fields, "to", *rules.legend),
                      fields.integer("size", 1, Actor::max_size)};
    rules.routes.push_back(static_cast<Metric>(rules.metrics.size()));
    rules.metrics.push_back(route_metric(name, route));
    return fields.take_resolved();
}

Setting read_check(const Setting& source, Metric metric, Rules& rules) {
    Fields fields(source, concat("check.", rules.name_of(metric), '.'), {{"min", {}, ""}, {"max", {}, ""}});
    const double most = rules.kind_of(metric).per == MetricKind::Per::cell ? 1 : 1e12;
    Check widest;
    for (int floor = 1; floor <= rules.floors; ++floor) {
        fields.read_at_floor(floor, rules.floors);
        Check check{metric, {}, {}};
        if (fields.has("min")) check.min = fields.number("min", 0, most);
        if (fields.has("max")) check.max = fields.number("max", 0, most);
        if (!check.min && !check.max) fields.refuse("min", "a check needs min, max or both");
        if (check.min && check.max && *check.min > *check.max)
            fields.refuse("min", "is greater than max, so no level could pass");
        rules.checks_by_floor[floor - 1].push_back(check);
        widest = floor == 1 ? check : Check{metric, std::min(widest.min, check.min), std::max(widest.max, check.max)};
    }
    rules.checks.push_back(widest);
    return fields.take_resolved();
}

/// Returns the resolved table.
Setting read_check_table(const Setting& table, bool has_stairs, Rules& rules) {
    Keys keys;
    for (const MetricKind& kind : rules.metrics) keys.push_back({kind.name, {}, kind.help});
    Fields fields(table, "check.", std::move(keys));
    rules.checks_by_floor.resize(rules.floors);
    for (const Metric metric : metrics_in(rules.all_metrics())) {
        const MetricKind& kind = rules.kind_of(metric);
        if (!fields.has(kind.name)) continue;
        if (kind.needs_stairs && !has_stairs) fields.refuse(kind.name, "needs stairs, but no step places any");
        fields.resolve(kind.name, read_check(*fields.find(kind.name), metric, rules));
    }
    if (std::all_of(rules.checks_by_floor.begin(), rules.checks_by_floor.end(),
                    [&](const std::vector<Check>& checks) { return checks == rules.checks; }))
        rules.checks_by_floor.clear();
    return fields.take_resolved();
}

/// Unless the checks bound the regions already.
Setting with_one_region(Setting checks) {
    if (checks.find("regions") == nullptr) checks.put("regions", {}).put("max", {std::int64_t{1}});
    return checks;
}

} // namespace

Keys route_keys() {
    return {{"from", {}, "entrance, exit, or the name of an item or a tile"},
            {"to", {}, "likewise"},
            {"size", 1, "the side of a square actor"}};
}

void read_own_metrics(Fields& recipe, Rules& rules) {
    const Legend& legend = *rules.legend;
    for (const Mark mark : legend.marks()) {
        const std::string name = lower_case(legend[mark].name);
        const bool is_counted = mark.kind == Mark::Kind::tile || mark.kind == Mark::Kind::item;
        if (is_counted && is_plain_name(name) && legend.named(name) == mark)
            rules.metrics.push_back(count_metric(name));
    }
    for (const std::string_view heading : {"tile", "item", "route"}) refuse_metric_names(recipe, heading, rules);
    Setting resolved;
    for (const auto& [name, table] : named_tables(recipe.find("route"), "route"))
        resolved.put(name, read_route(name, table, rules));
    if (!rules.routes.empty()) recipe.resolve("route", std::move(resolved));
}

void read_checks(Fields& fields, const RecipeOptions& options, Recipe& recipe) {
    const Setting given = fields.has("check") ? *fields.find("check") : Setting{};
    const bool has_own_table = fields.has("check") && !given.is_implied;
    const bool adds_default = !has_own_table && !recipe.parts_may_lie_apart();
    if (adds_default && !options.checks_only) {
        Rules inspection = recipe;
        read_check_table(with_one_region(given), recipe.has_stairs, inspection);
        recipe.inspection = std::make_shared<const Rules>(std::move(inspection));
    }
    const Setting table = adds_default && options.checks_only ? with_one_region(given) : given;
    fields.resolve("check", read_check_table(table, recipe.has_stairs, recipe));
}

} // namespace karst
