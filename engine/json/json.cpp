#include "engine/json/json.hpp"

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

/// Builds a document from the parser's events. The parser's own callback takes quadratic time.
class DocumentBuilder {
public:
    DocumentBuilder(Json& root, const JsonListTaker& take) : root_(root), take_(take) {}

    bool null() { return add(nullptr); }
    bool boolean(bool value) { return add(value); }
    bool number_integer(Json::number_integer_t value) { return add(value); }
    bool number_unsigned(Json::number_unsigned_t value) { return add(value); }
    bool number_float(double value, const std::string& /*text*/) { return add(value); }
    bool string(std::string& value) { return add(std::move(value)); }
    static bool binary(Json::binary_t& /*value*/) { return false; }
    bool start_object(std::size_t /*size*/) { return add(Json::object()); }
    bool start_array(std::size_t /*size*/) { return add(Json::array()); }

    bool key(std::string& name) {
        key_ = std::move(name);
        return true;
    }

    bool end_object() {
        open_.pop_back();
        return true;
    }

    bool end_array() {
        const Json& list = *open_.back();
        open_.pop_back();
        if (!open_.empty() && open_.back()->is_array() && take_(key_, list))
            open_.back()->erase(open_.back()->size() - 1);
        return true;
    }

    template <class Fault>
    static bool parse_error(std::size_t /*at*/, const std::string& /*token*/, const Fault& fault) {
        throw Fault(fault);
    }

private:
    bool add(Json value) {
        Json& place = open_.empty()              ? root_
                      : open_.back()->is_array() ? open_.back()->emplace_back()
                                                 : (*open_.back())[key_];
        place = std::move(value);
        if (place.is_structured()) open_.push_back(&place);
        return true;
    }

    Json& root_;
    const JsonListTaker& take_;
    std::vector<Json*> open_;
    std::string key_;
};

/// Copying a value recurses, so depth is limited before parsing.
void require_modest_json(std::string_view text) {
    std::array<int, max_json_depth + 1> keys{};
    int depth = 0;
    bool in_string = false;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char c = text[at];
        if (c == '\\') ++at;
        if (c == '"') in_string = !in_string;
        if (!in_string && c == ':' && ++keys[depth] > max_json_keys)
            throw Error(concat("a JSON object has more than ", max_json_keys, " keys"));
        if (!in_string && depth > 0 && (c == ']' || c == '}')) keys[depth--] = 0;
        if (!in_string && (c == '[' || c == '{') && ++depth > max_json_depth)
            throw Error(concat("the JSON nests more than ", max_json_depth, " deep"));
    }
}

} // namespace

Json parse_json(std::string_view text) {
    require_modest_json(text);
    return Json::parse(text);
}

Json parse_json(std::string_view text, const JsonListTaker& take) {
    require_modest_json(text);
    Json document;
    DocumentBuilder builder(document, take);
    Json::sax_parse(text, &builder);
    return document;
}

std::string json_text(const Json& json) {
    std::string text;
    append(text, json, 0);
    return text += '\n';
}

} // namespace karst
