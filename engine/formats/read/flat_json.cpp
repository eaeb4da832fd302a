#include "engine/formats/read/flat_json.hpp"

#include "engine/core/error.hpp"
#include "engine/formats/read/draft.hpp"
#include "engine/formats/read/json_values.hpp"
#include "engine/formats/read/text_cells.hpp"

#include <array>
#include <charconv>
#include <rapidjson/reader.h>
#include <utf8.h>

namespace karst {

/// Takes the events of RapidJSON's reader, which also names the methods.
// NOLINTBEGIN(readability-identifier-naming,bugprone-derived-method-shadowing-base-method)
class FlatJsonBuilder : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, FlatJsonBuilder> {
public:
    FlatJsonBuilder(std::string_view text, rapidjson::InsituStringStream& stream, std::vector<FlatValue>& values)
        : text_(text), stream_(stream), values_(values) {}

    bool Null() { return add(Kind::null, "null"); }
    bool Bool(bool value) { return add(Kind::boolean, value ? "true" : "false"); }
    bool RawNumber(const char* text, unsigned length, bool /*copy*/) { return add(Kind::number, {text, length}); }
    bool String(const char* text, unsigned length, bool /*copy*/) { return add(Kind::string, {text, length}); }
    bool StartArray() { return open(Kind::array); }
    bool StartObject() { return open(Kind::object); }
    bool EndArray(unsigned size) { return close(size); }
    bool EndObject(unsigned size) { return size <= max_json_keys && close(size); }

private:
    using Kind = FlatValue::Kind;

    bool add(Kind kind, std::string_view text) {
        FlatValue& value = values_.emplace_back();
        value.kind_ = kind;
        value.text_ = text.data();
        value.length_ = static_cast<std::uint32_t>(text.size());
        return true;
    }

    bool open(Kind kind) {
        if (depth_ == open_.size()) return false;
        open_[depth_++] = values_.size();
        return add(kind, {&text_[stream_.Tell() - 1], 1});
    }

    bool close(unsigned size) {
        const std::size_t first = open_[--depth_];
        FlatValue& value = values_[first];
        value.length_ = static_cast<std::uint32_t>(text_.data() + stream_.Tell() - value.text_);
        value.span_ = static_cast<std::uint32_t>(values_.size() - first);
        value.size_ = size;
        return true;
    }

    std::string_view text_;
    rapidjson::InsituStringStream& stream_;
    std::vector<FlatValue>& values_;
    std::array<std::size_t, max_json_depth> open_{};
    std::size_t depth_ = 0;
};
// NOLINTEND(readability-identifier-naming,bugprone-derived-method-shadowing-base-method)

namespace {

/// RapidJSON lets these pass: broken UTF-8, half a surrogate pair, and a number just too large for a double.
bool needs_second_opinion(std::string_view text, const std::vector<FlatValue>& values) {
    if (!is_ascii(text) && !utf8::is_valid(text.begin(), text.end())) return true;
    if (text.find("\\u") != std::string_view::npos) return true;
    return std::ranges::any_of(values, [](const FlatValue& value) {
        return value.text().size() > 4 && value.is_number() &&
               value.text().find_first_of("eE") != std::string_view::npos;
    });
}

} // namespace

FlatJson::FlatJson(std::string_view text, std::size_t& line) {
    const bool is_parsed = parse(text);
    if (is_parsed && !needs_second_opinion(text, values_)) return;
    const Json tree = parse_map_json(text, line); // which words the refusal
    if (is_parsed) return;
    rewritten_ = tree.dump();
    if (!parse(rewritten_)) throw Error("not valid JSON");
}

bool FlatJson::parse(std::string_view text) {
    constexpr std::size_t usual_values = 2048;
    unescaped_ = text;
    values_.clear();
    values_.reserve(usual_values);
    rapidjson::InsituStringStream stream(unescaped_.data());
    FlatJsonBuilder builder(text, stream, values_);
    constexpr unsigned flags = rapidjson::kParseInsituFlag | rapidjson::kParseNumbersAsStringsFlag;
    return !rapidjson::Reader().Parse<flags>(stream, builder).IsError();
}

double FlatValue::number() const {
    std::int64_t whole = 0;
    const auto [stop, error] = std::from_chars(text_, text_ + length_, whole);
    if (error == std::errc{} && stop == text_ + length_) return static_cast<double>(whole);
    double real = 0; // stays if the number is too small for a double
    std::from_chars(text_, text_ + length_, real);
    return real;
}

Json FlatValue::tree() const { return is_string() ? Json(text()) : Json::parse(text()); }

const FlatValue* FlatValue::find(std::string_view key) const {
    const FlatValue* found = nullptr;
    if (!is_object()) return found;
    for (Iterator place = begin(); place != end(); ++place)
        if (place.at->text() == key) found = &*place;
    return found;
}

const FlatValue& member(const FlatValue& object, std::string_view key) {
    static constexpr FlatValue absent;
    const FlatValue* found = object.find(key);
    return found != nullptr ? *found : absent;
}

const FlatValue& list_at(const FlatValue& object, const char* key) {
    const FlatValue& value = member(object, key);
    if (!value.is_array() && !value.is_null()) refuse_key(key, "an array");
    return value;
}

std::string_view text_at(const FlatValue& object, const char* key) {
    const FlatValue& value = member(object, key);
    if (!value.is_string() && !value.is_null()) refuse_key(key, "a string");
    return value.is_null() ? "" : value.text();
}

double number_at(const FlatValue& object, const char* key, double fallback) {
    const FlatValue& value = member(object, key);
    if (!value.is_number() && !value.is_null()) refuse_key(key, "a number");
    return value.is_null() ? fallback : value.number();
}

std::optional<std::int64_t> whole_number_of(const FlatValue& value) {
    if (value.is_boolean()) return value.is_true() ? 1 : 0;
    return value.is_number() ? if_whole(value.number()) : std::nullopt;
}

int coordinate_of(const FlatValue& value, const char* key) { return as_coordinate(whole_number_of(value), key); }

} // namespace karst
