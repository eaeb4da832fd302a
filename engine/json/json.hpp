#pragma once
// What karst's JSON files share. nlohmann/json is slow to compile, so only source files that build or read JSON include
// this.

#include "engine/metrics/metric.hpp"

#include <nlohmann/json.hpp>

namespace karst {

using Json = nlohmann::ordered_json;

/// A count as an integer, and any other metric as a fraction.
inline Json metric_json(Per per, std::int64_t value, std::int64_t denominator) {
    return per == Per::one ? Json(value) : Json(static_cast<double>(value) / static_cast<double>(denominator));
}

inline constexpr int max_json_depth = 64;
inline constexpr int max_json_keys = 4096; ///< of one object, which finds each key by a scan

/// Throws Error past max_json_depth, and Json::exception for what is not JSON.
Json parse_json(std::string_view text);

/// Is offered each list within a list, with the key of the outer one. If it returns true, that list is left out of the
/// document, so that millions of them need not be held as JSON.
using JsonListTaker = std::function<bool(const std::string& key, const Json& list)>;
Json parse_json(std::string_view text, const JsonListTaker& take);

/// Indented, with each list of numbers on one line, and ending in a newline.
std::string json_text(const Json& json);

} // namespace karst
