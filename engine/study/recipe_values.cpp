#include "engine/study/recipe_values.hpp"

#include "engine/core/text.hpp"

#include <algorithm>
#include <fmt/core.h>

namespace karst {
namespace {

std::string text_of(const Setting& setting) {
    if (const auto* text = setting.as<std::string>()) return *text;
    if (const auto* number = setting.as<double>()) return fmt::format("{}", *number);
    if (const auto* integer = setting.as<std::int64_t>()) return std::to_string(*integer);
    if (const auto* flag = setting.as<bool>()) return *flag ? "true" : "false";
    std::string items;
    const auto add = [&](const std::string& item) { items += (items.empty() ? "" : ", ") + item; };
    if (const auto* list = setting.as<Setting::List>())
        for (const Setting& item : *list) add(text_of(item));
    if (const auto* table = setting.as<Setting::Table>())
        for (const Setting::Entry& entry : *table) add(concat(entry.key, " = ", text_of(entry.setting)));
    return concat('[', items, ']');
}

/// Each of `keys` with each of `endings`.
std::vector<std::string> continued(const std::vector<std::string>& keys, const std::vector<std::string>& endings) {
    std::vector<std::string> longer;
    for (const std::string& key : keys)
        for (const std::string& ending : endings) longer.push_back(key + ending);
    return longer;
}

void add_table(std::vector<RecipeValue>& values, const Setting& table, const std::vector<std::string>& prefixes);

/// A step goes by its id or else its number, and by its kind if apply_override() takes that for it.
void add_steps(std::vector<RecipeValue>& values, const Setting::List& steps, const std::vector<std::string>& prefixes,
               std::string_view before_number) {
    int number = 0;
    for (const Setting& step : steps) {
        const Setting* id = step.find("id");
        std::vector<std::string> names;
        if (id != nullptr && !before_number.empty() && !is_table_of_recipe(text_of(*id)))
            names.push_back(text_of(*id) + '.');
        if (const std::string kind = text_of(*step.find("use")); steps_called(steps, kind) == std::vector{&step})
            names.push_back(kind + '.');
        names.push_back(concat(before_number, id != nullptr ? text_of(*id) : std::to_string(++number), '.'));
        add_table(values, step, continued(prefixes, names));
    }
}

void add_table(std::vector<RecipeValue>& values, const Setting& table, const std::vector<std::string>& prefixes) {
    for (const auto& [key, setting] : std::get<Setting::Table>(table.value)) {
        if (key == "use" || key == "id" || (prefixes[0].empty() && key == "step")) continue;
        if (setting.as<Setting::Table>() != nullptr) {
            add_table(values, setting, continued(prefixes, {key + '.'}));
        } else if (holds_steps(key)) {
            add_steps(values, std::get<Setting::List>(setting.value), continued(prefixes, {key + '.'}), "");
        } else {
            const std::vector<std::string> keys = continued(prefixes, {key});
            values.push_back({keys.front(), text_of(setting), keys});
        }
    }
}

} // namespace

std::vector<RecipeValue> recipe_values(const Recipe& recipe) {
    std::vector<RecipeValue> values{{.key = "steps", .text = ""}};
    for (const Step& step : recipe.steps) values[0].text += concat(values[0].text.empty() ? "" : ", ", step.label());
    add_steps(values, std::get<Setting::List>(recipe.resolved.find("step")->value), {""}, "step.");
    add_table(values, recipe.resolved, {""});
    return values;
}

const RecipeValue* find_value(const std::vector<RecipeValue>& values, std::string_view key) {
    const auto value = std::find_if(values.begin(), values.end(), [&](const RecipeValue& candidate) {
        return candidate.key == key || std::count(candidate.all_keys.begin(), candidate.all_keys.end(), key) > 0;
    });
    return value == values.end() ? nullptr : &*value;
}

} // namespace karst
