// The only file that sees toml++.

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/settings/setting.hpp"

#include <algorithm>
#include <sstream>
#include <toml++/toml.h>

namespace karst {
namespace {

constexpr std::size_t max_table_keys = 256;

/// Where the string that opens at `at` ends.
std::size_t end_of_string(std::string_view text, std::size_t at) {
    const char mark = text[at];
    const std::string quote(text.substr(at, 3) == std::string(3, mark) ? 3 : 1, mark);
    for (at += quote.size(); at < text.size() && !text.substr(at).starts_with(quote); ++at)
        if (mark == '"' && text[at] == '\\') ++at;
    return quote.size() == 1 ? at : std::min(text.find_first_not_of(mark, at), text.size()) - 1;
}

/// toml++ limits the nesting of brackets but not of dotted keys, which would overflow the stack.
void refuse_deep_keys(std::string_view text, std::string_view source) {
    int dots = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text[at] == '#') at = std::min(text.find('\n', at), text.size() - 1);
        const char c = text[at];
        if (c == '"' || c == '\'') at = end_of_string(text, at);
        if (c == '\n' || c == ',' || c == '=') dots = 0;
        if (c == '.' && ++dots > max_recipe_depth)
            throw Error(concat(source, ':', split(text.substr(0, at), "\n").size(), ": keys nest more than ",
                               max_recipe_depth, " deep"));
    }
}

/// toml++ sorts keys, but the order of a recipe's tiles numbers them.
auto in_written_order(const toml::table& table) {
    std::vector<std::pair<const toml::key*, const toml::node*>> entries;
    for (const auto& [key, value] : table) entries.emplace_back(&key, &value);
    std::stable_sort(entries.begin(), entries.end(),
                     [](const auto& a, const auto& b) { return a.first->source().begin < b.first->source().begin; });
    return entries;
}

bool is_bare_word(std::string_view value) {
    const std::string lower = lower_case(value);
    return !lower.empty() && lower != "true" && lower != "false" &&
           lower.find_first_not_of("abcdefghijklmnopqrstuvwxyz_") == std::string::npos;
}

/// How to mend the line, if it has a slip that other languages allow.
std::string_view advice_for(std::string_view text, std::size_t line) {
    for (; line > 1; --line) take_any_line(text);
    const std::string_view words = take_any_line(text);
    for (std::size_t at = 1; at + 1 < words.size(); ++at)
        if (words[at] == '.' && std::string_view("=[, \t").find(words[at - 1]) != std::string_view::npos &&
            words[at + 1] >= '0' && words[at + 1] <= '9')
            return "; TOML needs a digit before the point, as in 0.45";
    const std::vector<std::string_view> sides = split(words.substr(0, words.find('#')), "=");
    if (sides.size() == 2 && is_bare_word(trim(sides[1]))) return R"(; text needs quotes, as in use = "noise")";
    return "";
}

Setting from_node(const toml::node& node, std::string_view source, int depth, bool keeps_case = false) {
    Setting setting{Setting::Table{}, concat(source, ':', std::max(node.source().begin.line, 1U))};
    if (depth > max_recipe_depth)
        throw Error(concat(setting.origin, ": values nest more than ", max_recipe_depth, " deep"));
    if (const toml::table* table = node.as_table()) {
        if (table->size() > max_table_keys)
            throw Error(concat(setting.origin, ": a table has more than ", max_table_keys, " keys"));
        for (const auto& [key, value] : in_written_order(*table)) {
            const std::string name = keeps_case ? std::string(key->str()) : lower_case(key->str());
            Setting entry = from_node(*value, source, depth + 1, depth == 0 && name == "symbols");
            if (setting.find(name) != nullptr)
                throw Error(concat(entry.origin, ": ", in_quotes(name), " is given twice, in different letter case"));
            setting.put(name, std::move(entry));
        }
    } else if (const toml::array* array = node.as_array()) {
        auto& list = setting.value.emplace<Setting::List>();
        for (const toml::node& item : *array) list.push_back(from_node(item, source, depth + 1));
    } else if (const auto* text = node.as_string()) {
        setting.value = text->get();
    } else if (const auto* integer = node.as_integer()) {
        setting.value = integer->get();
    } else if (const auto* number = node.as_floating_point()) {
        setting.value = number->get();
    } else if (const auto* flag = node.as_boolean()) {
        setting.value = flag->get();
    } else {
        throw Error(setting.origin + ": a recipe has no use for dates and times");
    }
    return setting;
}

/// With the fewest digits that read back the same: toml++ writes 0.45 as 0.45000000000000001.
void write_number(std::ostream& out, double number) {
    for (int digits = 15; digits <= 17; ++digits) {
        std::stringstream text;
        text.imbue(std::locale::classic());
        text.precision(digits);
        double read = 0;
        if (text << number && text >> read && read != number) continue;
        out << text.str();
        return;
    }
}

// Written here, not by toml++, which would sort the keys.
void write_value(std::ostream& out, const Setting& setting) {
    if (const auto* table = setting.as<Setting::Table>()) {
        for (const Setting::Entry& entry : *table)
            write_value(out << (&entry == table->data() ? "{ " : ", ") << entry.key << " = ", entry.setting);
        out << (table->empty() ? "{}" : " }");
    } else if (const auto* list = setting.as<Setting::List>()) {
        const bool is_map = !list->empty() && list->front().as<std::string>() != nullptr;
        out << (is_map ? "[\n    " : "[");
        for (const Setting& item : *list) {
            if (&item != list->data()) out << (is_map ? ",\n    " : ", ");
            write_value(out, item);
        }
        out << (is_map ? ",\n]" : "]");
    } else if (const auto* text = setting.as<std::string>()) {
        out << toml::toml_formatter{toml::value<std::string>(*text), toml::format_flags::allow_unicode_strings};
    } else if (const auto* number = setting.as<double>()) {
        write_number(out, *number);
    } else if (const auto* integer = setting.as<std::int64_t>()) {
        out << std::to_string(*integer);
    } else {
        out << (std::get<bool>(setting.value) ? "true" : "false");
    }
}

void write_keys(std::ostream& out, const Setting& table, bool is_top) {
    for (const Setting::Entry& entry : std::get<Setting::Table>(table.value)) {
        if (holds_steps(entry.key) ||
            (is_top && (entry.key == "check" || entry.key == "symbols" || holds_named_tables(entry.key))))
            continue;
        write_value(out << entry.key << " = ", entry.setting);
        out << '\n';
    }
}

void write_symbols(std::ostream& out, const Setting& table) {
    out << "\n[symbols]\n";
    for (const auto& [symbol, names] : std::get<Setting::Table>(table.value)) {
        write_value(out, {symbol});
        const auto& list = std::get<Setting::List>(names.value);
        for (const Setting& name : list) write_value(out << (&name == list.data() ? " = [" : ", "), name);
        out << "]\n";
    }
}

void write_steps(std::ostream& out, const Setting& table, const std::string& prefix) {
    for (const auto& [key, steps] : std::get<Setting::Table>(table.value)) {
        if (!holds_steps(key)) continue;
        for (const Setting& step : std::get<Setting::List>(steps.value)) {
            write_keys(out << "\n[[" << prefix << key << "]]\n", step, false);
            write_steps(out, step, concat(prefix, key, '.'));
        }
    }
}

} // namespace

Setting parse_toml(std::string_view text, std::string_view source) {
    if (text.size() > max_recipe_bytes)
        throw Error(concat(source, ": a recipe may have at most ", max_recipe_bytes >> 20, " MiB"));
    refuse_deep_keys(text, source);
    try {
        return from_node(toml::parse(text), source, 0);
    } catch (const toml::parse_error& error) {
        throw Error(concat(source, ':', error.source().begin.line, ": not valid TOML: ", error.description(),
                           advice_for(text, error.source().begin.line)));
    }
}

std::string to_toml(const Setting& recipe) {
    std::ostringstream out;
    write_keys(out, recipe, true);
    for (const auto& [heading, tables] : std::get<Setting::Table>(recipe.value))
        if (holds_named_tables(heading))
            for (const auto& [name, table] : std::get<Setting::Table>(tables.value))
                write_keys(out << "\n[" << heading << '.' << name << "]\n", table, false);
    if (const Setting* symbols = recipe.find("symbols")) write_symbols(out, *symbols);
    write_steps(out, recipe, "");
    if (const Setting* checks = recipe.find("check")) write_keys(out << "\n[check]\n", *checks, false);
    return out.str();
}

} // namespace karst
