#include "engine/core/text.hpp"

#include "engine/core/error.hpp"

#include <algorithm>
#include <charconv>
#include <utf8.h>

namespace karst {
namespace {

struct Character {
    std::optional<char32_t> code;
    std::size_t bytes = 1;
};

/// The one place that decodes UTF-8.
Character decode_first(std::string_view text) {
    constexpr std::size_t longest = 4;
    const char* next = text.data();
    if (utf8::find_invalid(next, next + std::min(text.size(), longest)) == next) return {};
    const char32_t code = utf8::unchecked::next(next);
    return {code, static_cast<std::size_t>(next - text.data())};
}

std::string with_only(bool (*is_allowed)(char32_t), std::string_view text, std::string_view substitute) {
    std::string kept;
    while (!text.empty()) {
        const auto [code, bytes] = decode_first(text);
        kept += code && is_allowed(*code) ? text.substr(0, bytes) : substitute;
        text.remove_prefix(bytes);
    }
    return kept;
}

} // namespace

std::string_view first_character(std::string_view text) {
    const bool is_ascii = static_cast<unsigned char>(text[0]) < 0x80;
    return text.substr(0, is_ascii ? 1 : decode_first(text).bytes);
}

std::vector<std::string_view> characters_of(std::string_view text) {
    std::vector<std::string_view> characters;
    for (; !text.empty(); text.remove_prefix(characters.back().size())) characters.push_back(first_character(text));
    return characters;
}

std::optional<char32_t> code_point(std::string_view character) { return decode_first(character).code; }

std::string_view shortened(std::string_view text, std::size_t max_bytes) {
    std::size_t size = 0;
    while (size < text.size()) {
        const std::size_t longer = size + decode_first(text.substr(size)).bytes;
        if (longer > max_bytes) break;
        size = longer;
    }
    return text.substr(0, size);
}

std::string one_of(const std::vector<std::string_view>& names) {
    std::string text;
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (i > 0) text += i + 1 < names.size() ? ", " : " or ";
        text += names[i];
    }
    return text;
}

std::string in_quotes(std::string_view text) {
    constexpr std::size_t longest = 60;
    std::string shown(shortened(text, longest));
    std::replace_if(shown.begin(), shown.end(), [](unsigned char c) { return c < ' ' || c == 127; }, '?');
    return concat('"', shown, text.size() > longest ? "...\"" : "\"");
}

std::string printable(std::string_view text) {
    return with_only([](char32_t c) { return c == '\t' || c == '\n' || (c >= ' ' && c < 0x7f) || c >= 0xa0; }, text,
                     "?");
}

std::string xml_safe(std::string_view text) {
    return with_only(
        [](char32_t c) { return c == '\t' || c == '\n' || c == '\r' || (c >= ' ' && c != 0xfffe && c != 0xffff); },
        text, "\xEF\xBF\xBD");
}

void require_utf8(std::string_view bytes, std::string_view source) {
    const auto refuse = [&](std::string_view cause) { throw Error(concat(source, ": ", cause)); };
    if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) refuse("it is UTF-16; save it as UTF-8");
    if (bytes.starts_with("PK\3\4")) refuse("it is a workbook or a ZIP file; save it as CSV or text in UTF-8");
    if (bytes.starts_with("KARSTWLD"))
        refuse("it is a world; `karst verify` checks one, and `karst crop` cuts out a level");
    if (bytes.substr(0, 4096).find('\0') != std::string_view::npos) refuse("it is not text in UTF-8");
}

std::string_view text_of_file(std::string_view bytes, std::string_view source) {
    require_utf8(bytes, source);
    return without_byte_order_mark(bytes);
}

std::string lower_case(std::string_view text) {
    std::string lower(text);
    for (char& c : lower)
        if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
    return lower;
}

std::string_view trim(std::string_view text) {
    constexpr std::string_view blanks = " \t\r\n";
    text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
    return text.substr(0, text.find_last_not_of(blanks) + 1);
}

std::string_view without_byte_order_mark(std::string_view text) {
    return text.substr(utf8::starts_with_bom(text.begin(), text.end()) ? std::size(utf8::bom) : 0);
}

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
    std::vector<std::string_view> pieces;
    for (std::size_t end = 0; end != std::string_view::npos; text.remove_prefix(end + 1)) {
        end = text.find_first_of(separators);
        pieces.push_back(text.substr(0, end));
    }
    return pieces;
}

std::vector<std::string_view> split_lines(std::string_view text) {
    std::vector<std::string_view> lines;
    while (!text.empty()) lines.push_back(take_any_line(text));
    return lines;
}

std::string_view take_any_line(std::string_view& text) {
    const auto end = std::find_if(text.begin(), text.end(), [](char c) { return c == '\r' || c == '\n'; });
    const std::string_view line = text.substr(0, static_cast<std::size_t>(end - text.begin()));
    text.remove_prefix(line.size());
    if (text.starts_with('\r')) text.remove_prefix(1);
    if (text.starts_with('\n')) text.remove_prefix(1);
    return line;
}

std::optional<std::uint64_t> parse_unsigned(std::string_view text) {
    std::uint64_t value = 0;
    const char* end = text.data() + text.size();
    const auto [stop, error] = std::from_chars(text.data(), end, value);
    if (error != std::errc{} || stop != end) return std::nullopt;
    return value;
}

} // namespace karst
