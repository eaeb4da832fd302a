#include "engine/settings/fields.hpp"

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"

#include <algorithm>
#include <array>
#include <cassert>
#include <cmath>
#include <cstdio>

namespace karst {
namespace {

std::optional<double> as_number(const Setting& setting) {
    if (const auto* integer = setting.as<std::int64_t>()) return static_cast<double>(*integer);
    if (const auto* number = setting.as<double>(); number != nullptr && std::isfinite(*number)) return *number;
    const auto* text = setting.as<std::string>(); // .45 is no number to TOML, so --set gives it as text
    if (text == nullptr || !text->starts_with('.') || text->size() < 2 ||
        text->find_first_not_of("0123456789", 1) != std::string::npos)
        return std::nullopt;
    return as_number(*parse_toml("n = 0" + *text, setting.origin).find("n"));
}

std::string shown(double number) {
    std::array<char, 32> text{};
    std::snprintf(text.data(), text.size(), "%.10g", number);
    return text.data();
}

std::string listed(const Choices& choices) {
    std::vector<std::string> quoted;
    for (const std::string_view choice : choices) quoted.push_back(concat('"', choice, '"'));
    if (quoted.size() > 1) quoted[0] += " (the default)";
    return one_of({quoted.begin(), quoted.end()});
}

} // namespace

const Setting::Table& named_tables(const Setting* tables, std::string_view heading) {
    static const Setting::Table none;
    if (tables == nullptr) return none;
    if (tables->as<Setting::Table>() == nullptr)
        throw Error(concat(tables->origin, ": ", heading, ": expected tables such as [", heading, ".NAME]"));
    return *tables->as<Setting::Table>();
}

std::string Key::full_help() const {
    if (help.ends_with(')') && !std::holds_alternative<Choices>(fallback)) return std::string(help);
    const auto with = [this](std::string_view value) { return concat(help, help.empty() ? "(" : " (", value, ')'); };
    if (const auto* flag = std::get_if<bool>(&fallback)) return with(*flag ? "true" : "false");
    if (const auto* integer = std::get_if<std::int64_t>(&fallback)) return with(std::to_string(*integer));
    if (const auto* number = std::get_if<double>(&fallback)) return with(shown(*number));
    if (const auto* text = std::get_if<std::string_view>(&fallback)) return with(concat('"', *text, '"'));
    if (const auto* choices = std::get_if<Choices>(&fallback))
        return concat(help, help.empty() ? "" : ": ", listed(*choices));
    return std::string(help);
}

Fields::Fields(const Setting& table, std::string prefix) : table_(&table), prefix_(std::move(prefix)) {
    if (table.as<Setting::Table>() == nullptr)
        refuse_table("expected a table of keys, such as { min = 1 } or [[step]]");
}

Fields::Fields(const Setting& table, std::string prefix, Keys keys) : Fields(table, std::move(prefix)) {
    keys_ = std::move(keys);
    std::vector<std::string_view> known;
    for (const Key& key : keys_) known.push_back(key.name);
    for (const Setting::Entry& entry : std::get<Setting::Table>(table.value))
        if (std::find(known.begin(), known.end(), entry.key) == known.end())
            refuse(entry.key, "unknown key; use " + one_of(known));
}

Fields Fields::only(const Setting& table, std::string prefix, Key key) {
    Fields fields(table, std::move(prefix));
    fields.keys_.push_back(std::move(key));
    return fields;
}

void Fields::refuse_table(std::string_view why) const {
    throw Error(concat(table_->origin, ": ", prefix_.substr(0, prefix_.size() - 1), ": ", why));
}

void Fields::refuse(std::string_view key, std::string_view why) const {
    const Setting* setting = find(key);
    throw Error(concat((setting != nullptr ? setting : table_)->origin, ": ", prefix_, key, ": ", why));
}

void Fields::refuse_both(std::string_view key, std::string_view other) const {
    if (has(key) && has(other)) refuse(key, concat("cannot be given together with ", other));
}

Key& Fields::key_named(std::string_view name) {
    const auto key = std::find_if(keys_.begin(), keys_.end(), [name](const Key& other) { return other.name == name; });
    assert(key != keys_.end());
    return *key;
}

template <class T> std::optional<T> Fields::fallback(std::string_view key) {
    const auto& value = key_named(key).fallback;
    if constexpr (std::is_same_v<T, std::string>) {
        if (const auto* choices = std::get_if<Choices>(&value)) return T(choices->front());
        if (const auto* text = std::get_if<std::string_view>(&value)) return T(*text);
    } else if (const T* plain = std::get_if<T>(&value)) {
        return *plain;
    }
    return std::nullopt;
}

template <class T> T Fields::get(std::string_view key, std::string_view expected) {
    const Setting* setting = find(key);
    if (setting != nullptr && setting->as<T>() != nullptr) return *setting->as<T>();
    if (const std::optional<T> value = fallback<T>(key); value && setting == nullptr) return *value;
    refuse(key, concat("expected ", expected));
}

template <class T> T Fields::record(std::string_view key, T value) {
    if (key_named(key).age == Key::first || fallback<T>(key) != value) resolve(key, {value});
    return value;
}

template <class T> std::optional<std::pair<T, T>> Fields::ends_of_ramp(std::string_view key, T least, T most) {
    if (floor_ == 0 || !has(key) || find(key)->as<Setting::Table>() == nullptr) return std::nullopt;
    Fields ramp(*find(key), concat(prefix_, key, '.'), {{"first", {}, ""}, {"last", {}, ""}});
    std::pair<T, T> ends;
    if constexpr (std::is_integral_v<T>)
        ends = {ramp.long_integer("first", least, most), ramp.long_integer("last", least, most)};
    else
        ends = {ramp.number("first", least, most), ramp.number("last", least, most)};
    resolve(key, ramp.take_resolved());
    varies_ = true;
    return ends;
}

std::int64_t Fields::long_integer(std::string_view key, std::int64_t least, std::int64_t most) {
    if (const auto ends = ends_of_ramp(key, least, most)) {
        const std::int64_t gaps = std::max(floors_ - 1, 1);
        const std::int64_t rise = (ends->second - ends->first) * (floor_ - 1);
        return ends->first + (2 * rise + (rise < 0 ? 1 - gaps : gaps)) / (2 * gaps); // to the nearest; a half goes up
    }
    const std::string expected = concat("a whole number from ", least, " to ", most);
    const auto value = get<std::int64_t>(key, expected);
    if (value < least || value > most) refuse(key, concat("expected ", expected, ", not ", value));
    return record(key, value);
}

double Fields::number(std::string_view key, double least, double most) {
    if (const auto ends = ends_of_ramp(key, least, most)) {
        constexpr double places = 1e9; // so that a tenth of the way from 0 to 3 is 0.3
        if (floor_ == 1 || floor_ == floors_) return floor_ == 1 ? ends->first : ends->second;
        const double value = ends->first + (ends->second - ends->first) * (floor_ - 1) / (floors_ - 1);
        return std::clamp(std::round(value * places) / places, least, most);
    }
    const std::optional<double> value = has(key) ? as_number(*find(key)) : fallback<double>(key);
    if (!value || *value < least || *value > most)
        refuse(key, concat("expected a number from ", shown(least), " to ", shown(most),
                           value ? ", not " + shown(*value) : ""));
    return record(key, *value + 0.0); // turns -0 into 0
}

bool Fields::flag(std::string_view key) { return record(key, get<bool>(key, "true or false")); }

std::string Fields::text(std::string_view key) { return record(key, get<std::string>(key, "text in quotes")); }

std::size_t Fields::choice(std::string_view key, const Choices& names) {
    const auto value = get<std::string>(key, one_of(names) + ", in quotes");
    const auto name = std::find(names.begin(), names.end(), lower_case(trim(value)));
    if (name == names.end()) refuse(key, concat("expected ", one_of(names), ", not ", in_quotes(value)));
    record(key, std::string(*name));
    return static_cast<std::size_t>(name - names.begin());
}

std::vector<std::string> Fields::words(std::string_view key) const {
    std::vector<std::string> words;
    const auto add = [&](const auto& self, const Setting& setting) -> void {
        if (const auto* text = setting.as<std::string>()) return words.push_back(*text);
        if (const auto* integer = setting.as<std::int64_t>()) return words.push_back(std::to_string(*integer));
        if (setting.as<Setting::List>() == nullptr) refuse(key, "expected text, a whole number or a list of them");
        for (const Setting& item : *setting.as<Setting::List>()) self(self, item);
    };
    if (has(key)) add(add, *find(key));
    return words;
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
