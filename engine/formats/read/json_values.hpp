#pragma once
// Reading values out of JSON that anyone may have written. Failures throw an Error that names the key.

#include "engine/json/json.hpp"

namespace karst {

[[noreturn]] void refuse_key(const char* key, std::string_view expected);

/// Throws an Error for what is not JSON, and then sets `line`, from 0.
Json parse_map_json(std::string_view text, std::size_t& line);

/// Null if the key is absent or `object` is no object.
const Json& member(const Json& object, const char* key);

/// An absent key gives an empty list, an empty text or `fallback`.
const Json& list_at(const Json& object, const char* key);
std::string_view text_at(const Json& object, const char* key);
double number_at(const Json& object, const char* key, double fallback = 0);

std::optional<std::int64_t> if_whole(double number);
/// Numbers such as 1 and 1.0, and true and false as 1 and 0.
std::optional<std::int64_t> whole_number_of(const Json& value);

/// A coordinate or a size: a whole number, within max_coordinate.
int as_coordinate(std::optional<std::int64_t> number, const char* key);
int coordinate_of(const Json& value, const char* key);

std::uint32_t tile_id_of(const Json& value);
std::vector<std::uint32_t> tile_ids(const Json& list);

/// A string as it is, and a number or a boolean as JSON writes it. Nothing for all else.
std::optional<std::string> scalar_text(const Json& value);

} // namespace karst
