#include "engine/formats/json.hpp"

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"

#include <algorithm>

namespace karst {
namespace {

void append(std::string& text, const Json& json, std::size_t indent) {
    const auto is_number = [](const Json& item) { return item.is_number(); };
    if (!json.is_structured() || json.empty() ||
        (json.is_array() && std::all_of(json.begin(), json.end(), is_number))) {
        text += json.dump(-1, ' ', false, Json::error_handler_t::replace);
        return;
    }
    text += json.is_array() ? '[' : '{';
    for (auto item = json.begin(); item != json.end(); ++item) {
        text.append(item == json.begin() ? "\n" : ",\n").append(indent + 2, ' ');
        if (json.is_object()) {
            append(text, item.key(), 0);
            text += ": ";
        }
        append(text, *item, indent + 2);
    }
    text.append("\n").append(indent, ' ') += json.is_array() ? ']' : '}';
}

} // namespace

// Copying a value recurses, so depth is limited before parsing. The parser's own callback takes quadratic time.
Json parse_json(std::string_view text) {
    constexpr int max_keys = 4096; // an ordered object finds each key by a scan
    std::array<int, max_json_depth + 1> keys{};
    int depth = 0;
    bool in_string = false;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char c = text[at];
        if (c == '\\') ++at;
        if (c == '"') in_string = !in_string;
        if (!in_string && c == ':' && ++keys[depth] > max_keys)
            throw Error(concat("a JSON object has more than ", max_keys, " keys"));
        if (!in_string && depth > 0 && (c == ']' || c == '}')) keys[depth--] = 0;
        if (!in_string && (c == '[' || c == '{') && ++depth > max_json_depth)
            throw Error(concat("the JSON nests more than ", max_json_depth, " deep"));
    }
    return Json::parse(text);
}

std::string json_text(const Json& json) {
    std::string text;
    append(text, json, 0);
    return text += '\n';
}

} // namespace karst
