#pragma once

#include "engine/core/geometry.hpp"
#include "engine/json/json.hpp"

#include <charconv>

namespace karst {

/// Writes JSON as Json::dump() does, without building a tree first. Each value is followed by a comma, which the
/// closing bracket takes back.
class JsonLine {
public:
    /// `name` needs no escapes.
    JsonLine& key(std::string_view name) {
        quoted(name, ':');
        return *this;
    }
    template <class Value> JsonLine& field(std::string_view name, const Value& content) {
        key(name).value(content);
        return *this;
    }

    JsonLine& open(char bracket) {
        *room(1) = bracket;
        ++size_;
        return *this;
    }
    JsonLine& close(char bracket) {
        if (text_[size_ - 1] == ',') --size_;
        raw({&bracket, 1});
        return *this;
    }

    void value(std::string_view text) {
        unsigned char is_special = 0;
        for (const unsigned char byte : text)
            is_special |= static_cast<unsigned char>(static_cast<int>(static_cast<signed char>(byte) < ' ') |
                                                     static_cast<int>(byte == '"') | static_cast<int>(byte == '\\'));
        is_special != 0 ? tree(text) : quoted(text, ',');
    }
    template <std::integral Integer> void value(Integer number) {
        if constexpr (std::is_same_v<Integer, bool>) {
            raw(number ? "true" : "false");
        } else {
            constexpr std::size_t longest = 20;
            char* start = room(longest + 1);
            end_at(std::to_chars(start, start + longest, number).ptr, ',');
        }
    }
    void value(Point cell) {
        constexpr std::size_t longest = 11;
        char* place = room(2 * longest + 4);
        *place = '[';
        place = std::to_chars(place + 1, place + 1 + longest, cell.x).ptr;
        *place = ',';
        place = std::to_chars(place + 1, place + 1 + longest, cell.y).ptr;
        *place = ']';
        end_at(place + 1, ',');
    }
    template <class Value> void value(const std::optional<Value>& maybe) { maybe ? value(*maybe) : raw("null"); }
    template <class Value> void value(const std::vector<Value>& list) {
        open('[');
        for (const Value& item : list) value(item);
        close(']');
    }
    void tree(const Json& json) { raw(json.dump(-1, ' ', false, Json::error_handler_t::replace)); }
    /// A value, or some members of an object, that are JSON already.
    void raw(std::string_view json) { end_at(std::copy(json.begin(), json.end(), room(json.size() + 1)), ','); }

    /// After the last bracket. The line ends in a newline.
    std::string finish() {
        text_.resize(size_);
        text_.back() = '\n';
        return std::move(text_);
    }

private:
    char* room(std::size_t bytes) {
        if (size_ + bytes > text_.size()) text_.resize(2 * (size_ + bytes));
        return &text_[size_];
    }
    void end_at(char* place, char last) {
        *place = last;
        size_ = static_cast<std::size_t>(place + 1 - text_.data());
    }
    void quoted(std::string_view text, char after) {
        char* place = room(text.size() + 3);
        *place = '"';
        place = std::copy(text.begin(), text.end(), place + 1);
        *place = '"';
        end_at(place + 1, after);
    }

    std::string text_ = std::string(6000, '\0');
    std::size_t size_ = 0;
};

} // namespace karst
