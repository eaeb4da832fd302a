#include "engine/recipe/rule_tables.hpp"
#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/metrics/formula.hpp"
#include "engine/play/actor.hpp"

#include <algorithm>

namespace karst {
namespace {

static_assert(index_of(Metric::first_own) + built_in_tiles + max_own_tiles + 2 * max_item_kinds + max_routes +
                  max_sights + 2 * max_formulas <=
              MetricSet().size());

[[noreturn]] void refuse_entry(std::string_view heading, const Setting::Entry& entry, std::string_view why) {
    throw Error(concat(entry.setting.origin, ": ", heading, '.', entry.key, ": ", why));
}

void require_free_name(std::string_view heading, const Setting::Entry& entry, const Rules& rules) {
    if (rules.find_metric(entry.key) || rules.find_reason(entry.key))
        refuse_entry(heading, entry, "a metric or a reason has this name already");
}

/// For one more of the `most` metrics under a heading, which has `count` so far.
void require_place(std::string_view heading, const Setting::Entry& entry, std::size_t count, std::size_t most,
                   const Rules& rules) {
    require_free_name(heading, entry, rules);
    if (!is_plain_name(entry.key))
        refuse_entry(heading, entry, "a name is a letter and then up to 39 letters, digits, _ or -");
    if (count == most) refuse_entry(heading, entry, concat("there may be at most ", most, ' ', heading, 's'));
}

Metric add_metric(MetricKind kind, Rules& rules) {
    rules.metrics.push_back(std::move(kind));
    return static_cast<Metric>(rules.metrics.size() - 1);
}

std::string known_thing(const Fields& fields, std::string_view key, std::string name, const Legend& legend) {
    if (legend.named(name)) return name;
    std::vector<std::string_view> names;
    for (const Mark mark : legend.marks()) names.emplace_back(legend[mark].name);
    fields.refuse(key, concat("expected ", one_of(names), ", not ", in_quotes(name)));
}

std::string read_thing(Fields& fields, std::string_view key, const Legend& legend) {
    return known_thing(fields, key, fields.text(key), legend);
}

Setting read_route(const Setting::Entry& entry, Rules& rules) {
    require_place("route", entry, rules.routes.size(), max_routes, rules);
    Fields fields(entry.setting, concat("route.", entry.key, '.'), route_keys());
    const Legend& legend = *rules.legend;
    Route route{read_thing(fields, "from", legend), read_thing(fields, "to", legend),
                fields.integer("size", 1, Actor::max_size)};
    for (const std::string& word : fields.words("avoid")) {
        const std::string name = lower_case(known_thing(fields, "avoid", word, legend));
        if (name == lower_case(route.from) || name == lower_case(route.to))
            fields.refuse("avoid", concat("a route cannot avoid ", name, ", which is one of its ends"));
        if (std::find(route.avoid.begin(), route.avoid.end(), name) == route.avoid.end()) route.avoid.push_back(name);
    }
    if (!route.avoid.empty()) fields.resolve_list("avoid", route.avoid);
    rules.routes.push_back(add_metric(route_metric(entry.key, route), rules));
    return fields.take_resolved();
}

Setting read_sight(const Setting::Entry& entry, Rules& rules) {
    require_place("sight", entry, rules.declared.count(), max_sights, rules);
    Fields fields(entry.setting, concat("sight.", entry.key, '.'), sight_keys());
    const Sight sight{read_thing(fields, "from", *rules.legend), read_thing(fields, "to", *rules.legend),
                      fields.has("range") ? fields.integer("range", 1, 1'000'000) : 0};
    rules.declared.set(index_of(add_metric(sight_metric(entry.key, sight), rules)));
    return fields.take_resolved();
}

void read_named_tables(Fields& recipe, std::string_view heading, Setting (*read)(const Setting::Entry&, Rules&),
                       Rules& rules) {
    const Setting::Table& tables = named_tables(recipe.find(heading), heading);
    Setting resolved;
    for (const Setting::Entry& entry : tables) resolved.put(entry.key, read(entry, rules));
    if (!tables.empty()) recipe.resolve(heading, std::move(resolved));
}

/// The row of a formula, which gets its meaning once all names are known. Its help is its text, on one line.
MetricKind blank_formula(std::string_view heading, const Setting::Entry& entry, std::size_t count, const Rules& rules) {
    require_place(heading, entry, count, max_formulas, rules);
    if (holds_steps(entry.key) || entry.key == "and" || entry.key == "or" || entry.key == "not" || entry.key == "use")
        refuse_entry(heading, entry, "this word has a meaning in recipes; choose another name");
    const std::string* text = entry.setting.as<std::string>();
    if (text == nullptr) refuse_entry(heading, entry, R"(expected an expression in quotes, such as "count_key - 1")");
    MetricKind kind{entry.key, "", nullptr};
    for (const std::string_view word : split(*text, " \t\r\n"))
        if (!word.empty()) kind.help += concat(kind.help.empty() ? "" : " ", word);
    return kind;
}

/// Runs `work`, and gives any Error the place of the entry.
template <class Work> auto for_entry(std::string_view heading, const Setting::Entry& entry, Work work) {
    try {
        return work();
    } catch (const Error& error) {
        refuse_entry(heading, entry, error.what());
    }
}

/// Reads [metric], in which a formula may use one that comes later.
class FormulaReader {
public:
    FormulaReader(const Setting::Table& entries, Rules& rules)
        : entries_(entries), rules_(rules), first_(rules.metrics.size()) {}

    Setting read() {
        Setting resolved;
        for (const Setting::Entry& entry : entries_) {
            MetricKind kind = blank_formula("metric", entry, rules_.metrics.size() - first_, rules_);
            resolved.put(entry.key, {kind.help});
            rules_.declared.set(index_of(add_metric(std::move(kind), rules_)));
        }
        for (std::size_t index = first_; index < rules_.metrics.size(); ++index) define(static_cast<Metric>(index));
        return resolved;
    }

private:
    void define(Metric metric) {
        if (index_of(metric) < first_ || rules_.kind_of(metric).formula) return;
        const Setting::Entry& entry = entries_[index_of(metric) - first_];
        if (auto link = std::find(waiting_.begin(), waiting_.end(), metric); link != waiting_.end()) {
            std::string circle;
            for (; link != waiting_.end(); ++link) circle += rules_.name_of(*link) + " -> ";
            refuse_entry("metric", entry, concat("it depends on itself, in a circle: ", circle, entry.key));
        }
        const Formula formula =
            for_entry("metric", entry, [&] { return parse_formula(rules_.kind_of(metric).help, rules_); });
        waiting_.push_back(metric);
        for (const Metric input : formula.inputs) define(input);
        waiting_.pop_back();
        for_entry("metric", entry, [&] { define_by_formula(metric, formula, rules_); });
    }

    const Setting::Table& entries_;
    Rules& rules_;
    std::size_t first_;
    std::vector<Metric> waiting_; ///< each for the next
};

/// Returns its text.
Setting read_condition(const Setting::Entry& entry, bool has_stairs, Rules& rules) {
    const Metric metric = add_metric(blank_formula("check", entry, rules.conditions, rules), rules);
    ++rules.conditions;
    const MetricKind& kind = rules.kind_of(metric);
    for_entry("check", entry, [&] { define_by_formula(metric, parse_formula(kind.help, rules), rules); });
    if (!kind.formula->is_truth) refuse_entry("check", entry, "expected a comparison, such as count_key >= 1");
    if (kind.needs_stairs && !has_stairs) refuse_entry("check", entry, "needs stairs, but no step places any");
    rules.checks.push_back({metric, {}, {}});
    for (std::vector<Check>& checks : rules.checks_by_floor) checks.push_back(rules.checks.back());
    return {kind.help};
}

Setting read_check(const Setting& source, Metric metric, Rules& rules) {
    Fields fields(source, concat("check.", rules.name_of(metric), '.'), {{"min", {}, ""}, {"max", {}, ""}});
    const double most = rules.kind_of(metric).per == Per::cell ? 1 : 1e12;
    const double least = rules.kind_of(metric).formula ? -most : 0;
    Check widest;
    for (int floor = 1; floor <= rules.floors; ++floor) {
        fields.read_at_floor(floor, rules.floors);
        Check check{metric, {}, {}};
        if (fields.has("min")) check.min = fields.number("min", least, most);
        if (fields.has("max")) check.max = fields.number("max", least, most);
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
    // Text under a new name is an expression. Any other key must be a metric's.
    const auto is_condition = [](const Setting::Entry& entry) { return entry.setting.as<std::string>() != nullptr; };
    Setting bounds = table;
    if (auto* entries = bounds.as<Setting::Table>()) std::erase_if(*entries, is_condition);
    Keys keys;
    for (const MetricKind& kind : rules.metrics) keys.push_back({kind.name, {}, kind.help});
    Fields fields(bounds, "check.", std::move(keys));
    rules.checks_by_floor.resize(rules.floors);
    for (const Metric metric : metrics_in(rules.all_metrics())) {
        const MetricKind& kind = rules.kind_of(metric);
        if (!fields.has(kind.name)) continue;
        if (kind.needs_stairs && !has_stairs) fields.refuse(kind.name, "needs stairs, but no step places any");
        fields.resolve(kind.name, read_check(*fields.find(kind.name), metric, rules));
    }
    Setting resolved = fields.take_resolved();
    for (const Setting::Entry& entry : *table.as<Setting::Table>()) {
        if (!is_condition(entry)) continue;
        if (rules.find_metric(entry.key))
            refuse_entry("check", entry, "expected bounds such as { min = 1 }; an expression needs a name of its own");
        resolved.put(entry.key, read_condition(entry, has_stairs, rules));
    }
    if (std::all_of(rules.checks_by_floor.begin(), rules.checks_by_floor.end(),
                    [&](const std::vector<Check>& checks) { return checks == rules.checks; }))
        rules.checks_by_floor.clear();
    return resolved;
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
            {"size", 1, "the side of a square actor"},
            {"avoid", {}, "items, tiles or stairs whose cells it must keep off"}};
}

Keys sight_keys() {
    return {{"from", {}, "entrance, exit, or the name of an item or a tile"},
            {"to", {}, "likewise"},
            {"range", {}, "the greatest distance between their centres (any)"}};
}

void read_own_metrics(Fields& recipe, Rules& rules) {
    const Legend& legend = *rules.legend;
    if (rules.terms.side)
        for (MetricKind& kind : side_metrics()) rules.metrics.push_back(std::move(kind));
    for (const Mark mark : legend.marks()) {
        const std::string name = lower_case(legend[mark].name);
        const bool is_counted = mark.kind == Mark::Kind::tile || mark.kind == Mark::Kind::item;
        if (is_counted && is_plain_name(name) && legend.named(name) == mark)
            rules.metrics.push_back(count_metric(name));
    }
    for (const std::string_view heading : {"tile", "item"})
        for (const Setting::Entry& entry : named_tables(recipe.find(heading), heading))
            require_free_name(heading, entry, rules);
    read_named_tables(recipe, "route", read_route, rules);
    for (const ItemKind& item : legend.items)
        if (const std::string name = lower_case(item.name);
            rules.find_metric("count_" + name) && !rules.find_metric("unreachable_" + name))
            rules.metrics.push_back(unreachable_metric(name));
    read_named_tables(recipe, "sight", read_sight, rules);
    if (const Setting::Table& formulas = named_tables(recipe.find("metric"), "metric"); !formulas.empty())
        recipe.resolve("metric", FormulaReader(formulas, rules).read());
}

void read_checks(Fields& fields, const RecipeOptions& options, Recipe& recipe) {
    const Setting given = fields.has("check") ? *fields.find("check") : Setting{};
    const bool has_start = recipe.has_stairs || options.is_world;
    const bool has_own_table = fields.has("check") && !given.is_implied;
    const bool adds_default = !has_own_table && !recipe.parts_may_lie_apart();
    if (adds_default && !options.checks_only) {
        Rules inspection = recipe;
        read_check_table(with_one_region(given), has_start, inspection);
        recipe.inspection = std::make_shared<const Rules>(std::move(inspection));
    }
    const Setting table = adds_default && options.checks_only ? with_one_region(given) : given;
    fields.resolve("check", read_check_table(table, has_start, recipe));
}

} // namespace karst
