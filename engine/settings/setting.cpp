#include "engine/settings/setting.hpp"

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"

#include <algorithm>
#include <functional>
#include <utility>

namespace karst {
namespace {

/// A bare word, such as a rule or "columns", needs no quotes on a command line.
Setting parse_value(std::string_view text) {
    try {
        Setting parsed = parse_toml(concat("value = ", text), "");
        if (std::get<Setting::Table>(parsed.value).size() == 1) return *parsed.find("value");
    } catch (const Error&) { // NOLINT(bugprone-empty-catch): what is not TOML is text
    }
    return {std::string(text)};
}

void set_origin(Setting& setting, const std::string& origin) {
    setting.origin = origin;
    if (auto* list = setting.as<Setting::List>())
        for (Setting& item : *list) set_origin(item, origin);
    if (auto* table = setting.as<Setting::Table>())
        for (Setting::Entry& entry : *table) set_origin(entry.setting, origin);
}

Setting& steps_of(Setting& recipe, const std::string& origin) {
    Setting* steps = recipe.find("step");
    if (steps == nullptr || steps->as<Setting::List>() == nullptr) throw Error(origin + ": the recipe has no steps");
    return *steps;
}

bool has_text(const Setting& step, std::string_view key, std::string_view text) {
    const Setting* value = step.find(key);
    return value != nullptr && value->as<std::string>() != nullptr && lower_case(*value->as<std::string>()) == text;
}

bool has_id(const Setting& step) { return step.find("id") != nullptr; }

Setting& step_numbered(Setting::List& steps, std::string_view text, const std::string& origin) {
    const std::uint64_t wanted = parse_unsigned(text).value_or(0);
    std::uint64_t number = 0;
    for (Setting& step : steps)
        if (!has_id(step) && ++number == wanted) return step;
    throw Error(concat(origin, ": there is no step ", text,
                       number > 0 ? concat("; steps are numbered 1 to ", number) : "",
                       number < steps.size() ? "; a step with an id goes by that" : ""));
}

/// `list` is the key of the steps: "step" or "shape".
Setting& step_named(Setting::List& steps, std::string_view list, std::string_view name, const std::string& origin) {
    const std::string_view owner = list == "step" ? "recipe" : list;
    const std::vector<const Setting*> found = steps_called(steps, name);
    if (found.empty()) throw Error(concat(origin, ": the ", owner, " has no step ", in_quotes(name)));
    const auto step = steps.begin() + (found[0] - steps.data());
    if (found.size() == 1) return *step;
    const std::string advice =
        has_id(*step)
            ? "its id"
            : concat("number, as in ", list, '.', 1 + std::count_if(steps.begin(), step, std::not_fn(has_id)), ".KEY");
    throw Error(concat(origin, ": the ", owner, " has several ", name, " steps; name one by ", advice));
}

/// What one more part of a key leads to from `outer`, the value of `outer_key`. A table that is missing is added.
Setting& inner_setting(Setting& outer, std::string_view outer_key, std::string_view key, const std::string& origin) {
    if (auto* steps = outer.as<Setting::List>(); steps != nullptr && holds_steps(outer_key))
        return parse_unsigned(key) ? step_numbered(*steps, key, origin) : step_named(*steps, outer_key, key, origin);
    if (outer.as<Setting::Table>() == nullptr) throw Error(concat(origin, ": ", outer_key, " has no keys"));
    Setting* inner = outer.find(key);
    return inner != nullptr ? *inner : outer.put(key, {Setting::Table{}, origin, true});
}

/// From what follows "symbols.". The key keeps its letter case, may be "." or "=", and needs no quotes.
void override_symbol(Setting& recipe, std::string_view assignment, const std::string& origin) {
    const bool is_quoted =
        assignment.size() > 2 && (assignment[0] == '"' || assignment[0] == '\'') && assignment[1] != '=';
    const std::size_t equals = assignment.find('=', is_quoted ? 2 : 1);
    if (equals == std::string_view::npos)
        throw Error(origin + R"(: expected a list, as in symbols.*=["crate","plate"])");
    const std::string_view key = is_quoted ? first_character(assignment.substr(1)) : trim(assignment.substr(0, equals));
    Setting& names = inner_setting(inner_setting(recipe, "", "symbols", origin), "symbols", key, origin);
    names = parse_value(trim(assignment.substr(equals + 1)));
    set_origin(names, origin);
}

} // namespace

bool holds_steps(std::string_view key) { return key == "step" || key == "shape"; }

bool holds_named_tables(std::string_view key) {
    return key == "tile" || key == "item" || key == "route" || key == "sight";
}

bool is_table_of_recipe(std::string_view key) {
    return key == "step" || key == "symbols" || key == "metric" || key == "check" || key == "player" || key == "win" ||
           holds_named_tables(key);
}

std::vector<const Setting*> steps_called(const Setting::List& steps, std::string_view name) {
    std::vector<const Setting*> numbered;
    std::vector<const Setting*> with_ids;
    for (const Setting& step : steps) {
        if (has_text(step, "id", name)) return {&step};
        if (has_text(step, "use", name)) (has_id(step) ? with_ids : numbered).push_back(&step);
    }
    return numbered.empty() ? with_ids : numbered;
}

const Setting* Setting::find(std::string_view key) const {
    if (const auto* table = as<Table>())
        for (const Entry& entry : *table)
            if (entry.key == key) return &entry.setting;
    return nullptr;
}

Setting* Setting::find(std::string_view key) { return const_cast<Setting*>(std::as_const(*this).find(key)); }

Setting& Setting::put(std::string_view key, Setting setting) {
    if (Setting* old = find(key)) return *old = std::move(setting);
    auto& table = std::get<Table>(value);
    table.push_back({std::string(key), std::move(setting)});
    return table.back().setting;
}

void apply_override(Setting& recipe, std::string_view assignment, std::string_view option) {
    const std::string origin = concat(option, ' ', assignment.substr(0, 80));
    if (lower_case(assignment.substr(0, 8)) == "symbols.") return override_symbol(recipe, assignment.substr(8), origin);
    const std::size_t equals = assignment.find('=');
    const std::string key = lower_case(trim(assignment.substr(0, equals)));
    const std::vector<std::string_view> path = split(key, ".");
    if (equals == std::string_view::npos || path.size() > max_recipe_depth / 2 ||
        (path[0] == "step" && path.size() < 3))
        throw Error(origin +
                    ": expected KEY=VALUE, as in width=120, noise.walls=0.47, step.2.times=4 or check.open.max=0.7");

    const bool starts_with_step = path.size() > 1 && (path[0] == "step" || !is_table_of_recipe(path[0]));
    Setting* setting = starts_with_step ? &steps_of(recipe, origin) : &recipe;
    std::string_view reached = starts_with_step ? "step" : "";
    for (std::size_t part = starts_with_step && path[0] == "step" ? 1 : 0; part < path.size(); ++part)
        setting = &inner_setting(*setting, std::exchange(reached, path[part]), path[part], origin);
    *setting = parse_value(trim(assignment.substr(equals + 1)));
    set_origin(*setting, origin);
}

} // namespace karst
