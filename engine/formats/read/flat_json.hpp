#pragma once
// JSON that is read once and thrown away, as each of a million levels is. It lies in one array, where a Json would
// allocate for every string, list and object.

#include "engine/json/json.hpp"

namespace karst {

/// A value within a FlatJson, which must outlive it. Its methods mean what those of Json do.
class FlatValue {
public:
    enum class Kind : std::uint8_t { null, boolean, number, string, array, object };

    struct Iterator {
        using difference_type = std::ptrdiff_t;
        using value_type = FlatValue;

        const FlatValue* at = nullptr;
        std::size_t keys = 0; ///< 1 in an object, where a key precedes each value

        const FlatValue& operator*() const { return at[keys]; }
        Iterator& operator++() {
            at += keys + at[keys].span_;
            return *this;
        }
        friend bool operator==(const Iterator&, const Iterator&) = default;
    };

    [[nodiscard]] bool is_null() const { return kind_ == Kind::null; }
    [[nodiscard]] bool is_boolean() const { return kind_ == Kind::boolean; }
    [[nodiscard]] bool is_number() const { return kind_ == Kind::number; }
    [[nodiscard]] bool is_string() const { return kind_ == Kind::string; }
    [[nodiscard]] bool is_array() const { return kind_ == Kind::array; }
    [[nodiscard]] bool is_object() const { return kind_ == Kind::object; }
    [[nodiscard]] bool is_true() const { return is_boolean() && text_[0] == 't'; }

    /// A string's content, and anything else as it was written.
    [[nodiscard]] std::string_view text() const { return {text_, length_}; }
    /// Of a number.
    [[nodiscard]] double number() const;
    [[nodiscard]] Json tree() const;

    /// Only arrays and objects hold values.
    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] Iterator begin() const { return {this + 1, is_object() ? 1U : 0U}; }
    [[nodiscard]] Iterator end() const { return {this + span_, is_object() ? 1U : 0U}; }
    /// The last member of that name, or nullptr.
    [[nodiscard]] const FlatValue* find(std::string_view key) const;

private:
    friend class FlatJsonBuilder;

    const char* text_ = "null";
    std::uint32_t length_ = 4;
    std::uint32_t span_ = 1; ///< itself and all within it, which follow it
    std::uint32_t size_ = 0;
    Kind kind_ = Kind::null;
};

class FlatJson {
public:
    /// Accepts and refuses what parse_map_json() does. The text must outlive it.
    FlatJson(std::string_view text, std::size_t& line);
    FlatJson(const FlatJson&) = delete;
    FlatJson& operator=(const FlatJson&) = delete;

    [[nodiscard]] const FlatValue& root() const { return values_.front(); }

private:
    bool parse(std::string_view text);

    std::string rewritten_;
    std::string unescaped_;
    std::vector<FlatValue> values_;
};

/// As those of json_values.hpp.
const FlatValue& member(const FlatValue& object, std::string_view key);
const FlatValue& list_at(const FlatValue& object, const char* key);
std::string_view text_at(const FlatValue& object, const char* key);
double number_at(const FlatValue& object, const char* key, double fallback = 0);
std::optional<std::int64_t> whole_number_of(const FlatValue& value);
int coordinate_of(const FlatValue& value, const char* key);

} // namespace karst
