#include "engine/json/json.hpp"

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/json/long_list.hpp"

#include <algorithm>
#include <utility>

namespace karst {
namespace {

class Writer {
public:
    explicit Writer(const LongList& list) : list_(list) {}

    std::string text_of(const Json& json) && {
        write(json, 0);
        return std::move(text_ += '\n');
    }

private:
    void write(const Json& json, std::size_t indent) {
        const auto is_number = [](const Json& item) { return item.is_number(); };
        if (&json == list_.place && list_.size > 0) return write_long_list(indent);
        if (json.is_string()) return write_string(json.get_ref<const std::string&>());
        if (json.is_object() && !json.empty()) return write_object(json.get_ref<const Json::object_t&>(), indent);
        if (!json.is_array() || std::all_of(json.begin(), json.end(), is_number)) return dump(json);
        const auto item = [&](std::size_t index) -> const Json& { return json[index]; };
        write_list(json.size(), item, indent);
    }

    template <class Item> void write_list(std::size_t size, const Item& item, std::size_t indent) {
        for (std::size_t index = 0; index < size; ++index) {
            text_ += index == 0 ? '[' : ',';
            start_line(indent + 2);
            write(item(index), indent + 2);
        }
        start_line(indent);
        text_ += ']';
    }

    // Growing by doubling would touch twice the memory.
    void write_long_list(std::size_t indent) {
        const std::size_t before = text_.size();
        write(list_.item(0), indent + 2);
        const std::size_t guess = (text_.size() - before + indent) * list_.size;
        text_.resize(before);
        text_.reserve(before + guess + guess / 2);
        write_list(list_.size, list_.item, indent);
    }

    void write_object(const Json::object_t& object, std::size_t indent) {
        char before = '{';
        for (const auto& [key, value] : object) {
            text_ += std::exchange(before, ',');
            start_line(indent + 2);
            write_string(key);
            text_ += ": ";
            write(value, indent + 2);
        }
        start_line(indent);
        text_ += '}';
    }

    // Setting up the library's writer costs far more than a string that needs no escapes.
    void write_string(const std::string& value) {
        const auto is_plain = [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; };
        if (!std::all_of(value.begin(), value.end(), is_plain)) return dump(value);
        ((text_ += '"') += value) += '"';
    }

    void dump(const Json& json) { text_ += json.dump(-1, ' ', false, Json::error_handler_t::replace); }
    void start_line(std::size_t indent) { (text_ += '\n').append(indent, ' '); }

    const LongList& list_;
    std::string text_;
};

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

std::string json_text(const Json& json) { return json_text(json, {}); }

std::string json_text(const Json& json, const LongList& list) { return Writer(list).text_of(json); }

} // namespace karst
