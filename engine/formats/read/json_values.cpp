#include "engine/formats/read/json_values.hpp"

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/formats/read/draft.hpp"

#include <algorithm>
#include <cmath>

namespace karst {

void refuse_key(const char* key, std::string_view expected) { throw Error(concat('"', key, "\" must be ", expected)); }

Json parse_map_json(std::string_view text, std::size_t& line) {
    const auto refusal = [](std::string_view what, std::string_view prefix_end) {
        what.remove_prefix(what.find(prefix_end) + prefix_end.size());
        return Error(concat("not valid JSON: ", what.substr(0, std::min<std::size_t>(what.find("; last read"), 200))));
    };
    try {
        return parse_json(text);
    } catch (const Json::parse_error& error) {
        const std::string_view before = text.substr(0, std::min(error.byte, text.find_last_not_of(" \t\r\n") + 1) - 1);
        line = static_cast<std::size_t>(std::count(before.begin(), before.end(), '\n'));
        throw refusal(error.what(), ": ");
    } catch (const Json::exception& error) {
        throw refusal(error.what(), "] ");
    }
}

const Json& member(const Json& object, const char* key) {
    static const Json absent;
    const auto found = object.find(key);
    return found == object.end() ? absent : *found;
}

const Json& list_at(const Json& object, const char* key) {
    const Json& value = member(object, key);
    if (!value.is_array() && !value.is_null()) refuse_key(key, "an array");
    return value;
}

std::string_view text_at(const Json& object, const char* key) {
    const Json& value = member(object, key);
    if (value.is_null()) return "";
    if (!value.is_string()) refuse_key(key, "a string");
    return value.get_ref<const std::string&>();
}

double number_at(const Json& object, const char* key, double fallback) {
    const Json& value = member(object, key);
    if (value.is_null()) return fallback;
    if (!value.is_number()) refuse_key(key, "a number");
    return value.get<double>();
}

std::optional<std::int64_t> if_whole(double number) {
    if (std::abs(number) >= 0x1p53) return std::nullopt;
    const auto whole = static_cast<std::int64_t>(number);
    return static_cast<double>(whole) == number ? std::optional(whole) : std::nullopt;
}

std::optional<std::int64_t> whole_number_of(const Json& value) {
    if (value.is_boolean()) return value.get<bool>() ? 1 : 0;
    return value.is_number() ? if_whole(value.get<double>()) : std::nullopt;
}

int as_coordinate(std::optional<std::int64_t> number, const char* key) {
    if (!number || std::abs(*number) > max_coordinate) refuse_key(key, concat("a whole number up to ", max_coordinate));
    return static_cast<int>(*number);
}

int coordinate_of(const Json& value, const char* key) { return as_coordinate(whole_number_of(value), key); }

std::uint32_t tile_id_of(const Json& value) {
    const auto tile = whole_number_of(value);
    if (!tile || *tile < 0 || *tile > UINT32_MAX) throw Error(in_quotes(value.dump()) + " is not a tile id");
    return static_cast<std::uint32_t>(*tile);
}

std::vector<std::uint32_t> tile_ids(const Json& list) {
    std::vector<std::uint32_t> ids;
    ids.reserve(list.size());
    for (const Json& value : list) ids.push_back(tile_id_of(value));
    return ids;
}

std::optional<std::string> scalar_text(const Json& value) {
    if (value.is_string()) return value.get<std::string>();
    return value.is_number() || value.is_boolean() ? std::optional(value.dump()) : std::nullopt;
}

} // namespace karst
