#include "engine/recipe/fields.hpp"

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>

namespace karst {
namespace {

std::optional<double> as_number(const Setting& setting) {
    if (const auto* integer = setting.as<std::int64_t>()) return static_cast<double>(*integer);
    if (const auto* number = setting.as<double>(); number != nullptr && std::isfinite(*number)) return *number;
    return std::nullopt;
}

std::string shown(double number) {
    std::array<char, 32> text{};
    std::snprintf(text.data(), text.size(), "%.10g", number);
    return text.data();
}

} // namespace

Fields::Fields(const Setting& table, std::string prefix) : table_(table), prefix_(std::move(prefix)) {
    if (table.as<Setting::Table>() == nullptr)
        throw Error(concat(table.origin, ": ", prefix_.substr(0, prefix_.size() - 1),
                           ": expected a table of keys, such as { min = 1 } or [[step]]"));
}

void Fields::refuse(std::string_view key, std::string_view why) const {
    const Setting* setting = find(key);
    throw Error(concat((setting != nullptr ? *setting : table_).origin, ": ", prefix_, key, ": ", why));
}

void Fields::refuse_keys_but(const std::vector<std::string_view>& known) const {
    for (const Setting::Entry& entry : std::get<Setting::Table>(table_.value))
        if (std::find(known.begin(), known.end(), entry.key) == known.end())
            refuse(entry.key, "unknown key; use " + one_of(known));
}

void Fields::refuse_both(std::string_view key, std::string_view other) const {
    if (has(key) && has(other)) refuse(key, concat("cannot be given together with ", other));
}

template <class T> T Fields::get(std::string_view key, T fallback, std::string_view expected) const {
    const Setting* setting = find(key);
    if (setting == nullptr) return fallback;
    if (setting->as<T>() == nullptr) refuse(key, concat("expected ", expected));
    return *setting->as<T>();
}

std::int64_t Fields::long_integer(std::string_view key, std::int64_t least, std::int64_t most, std::int64_t fallback) {
    const std::string expected = concat("a whole number from ", least, " to ", most);
    const auto value = get<std::int64_t>(key, fallback, expected);
    if (value < least || value > most) refuse(key, concat("expected ", expected, ", not ", value));
    resolve(key, {value});
    return value;
}

double Fields::number(std::string_view key, double least, double most, double fallback) {
    const std::optional<double> value = has(key) ? as_number(*find(key)) : fallback;
    if (!value || *value < least || *value > most)
        refuse(key, concat("expected a number from ", shown(least), " to ", shown(most),
                           value ? ", not " + shown(*value) : ""));
    resolve(key, {*value + 0.0}); // turns -0 into 0
    return *value;
}

bool Fields::flag(std::string_view key, bool fallback) {
    const bool value = get<bool>(key, fallback, "true or false");
    resolve(key, {value});
    return value;
}

std::string Fields::text(std::string_view key, std::string_view fallback) {
    auto value = get<std::string>(key, std::string(fallback), "text in quotes");
    resolve(key, {value});
    return value;
}

std::size_t Fields::choice(std::string_view key, const std::vector<std::string_view>& names) {
    const auto value = get<std::string>(key, std::string(names[0]), one_of(names) + ", in quotes");
    const auto name = std::find(names.begin(), names.end(), lower_case(trim(value)));
    if (name == names.end()) refuse(key, concat("expected ", one_of(names), ", not ", in_quotes(value)));
    resolve(key, {std::string(*name)});
    return static_cast<std::size_t>(name - names.begin());
}

Point Fields::point(std::string_view key, const Setting& pair, Rect area) const {
    const std::string form =
        concat("[x, y] from [", area.x, ", ", area.y, "] to [", area.right() - 1, ", ", area.bottom() - 1, "]");
    const std::vector<double> xy = numbers(key, pair, 2, form);
    const auto fits = [](double value, int first, int end) {
        return value >= first && value < end && value == std::floor(value);
    };
    if (!fits(xy[0], area.x, area.right()) || !fits(xy[1], area.y, area.bottom())) refuse(key, "expected " + form);
    return {static_cast<int>(xy[0]), static_cast<int>(xy[1])};
}

std::vector<double> Fields::numbers(std::string_view key, const Setting& list, std::size_t count,
                                    std::string_view form) const {
    const auto* items = list.as<Setting::List>();
    if (items == nullptr || items->size() != count) refuse(key, concat("expected ", form));
    std::vector<double> values;
    for (const Setting& item : *items) {
        const std::optional<double> value = as_number(item);
        if (!value) refuse(key, concat("expected ", form));
        values.push_back(*value);
    }
    return values;
}

std::vector<std::string> Fields::rows(std::string_view key, const Setting& text) const {
    std::vector<std::string> rows;
    const auto add_lines = [&](const Setting* setting) {
        if (setting->as<std::string>() == nullptr) refuse(key, R"(expected rows of text, such as ["###", "#.#"])");
        for (const std::string_view line : split_lines(*setting->as<std::string>()))
            if (!trim(line).empty()) rows.emplace_back(trim(line));
    };
    if (const auto* list = text.as<Setting::List>())
        for (const Setting& item : *list) add_lines(&item);
    else
        add_lines(&text);
    return rows;
}

} // namespace karst
