#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace karst {

/// Joins strings, characters and integers.
template <class... Parts> std::string concat(const Parts&... parts) {
    std::string text;
    const auto append = [&text]<class Part>(const Part& part) {
        if constexpr (std::is_integral_v<Part> && !std::is_same_v<Part, char>)
            text += std::to_string(part);
        else
            text += part;
    };
    (append(parts), ...);
    return text;
}

/// The bytes of the UTF-8 character that starts a text, or one byte if none does. The text must not be empty.
std::string_view first_character(std::string_view text);
std::vector<std::string_view> characters_of(std::string_view text);
/// Nothing for bytes that are not UTF-8.
std::optional<char32_t> code_point(std::string_view character);
/// As many whole characters as fit.
std::string_view shortened(std::string_view text, std::size_t max_bytes);

/// "a, b or c"
std::string one_of(const std::vector<std::string_view>& names);

/// In quotes, cut short and with control characters replaced, for use in a message.
std::string in_quotes(std::string_view text);

/// With "?" for each control character but tab and line feed, and for each byte that is not UTF-8, so that a terminal
/// shows the text and obeys none of it.
std::string printable(std::string_view text);

/// With U+FFFD for whatever XML cannot hold even when escaped: most control characters, U+FFFE, U+FFFF, broken UTF-8.
/// Escaping is left to the XML library.
std::string xml_safe(std::string_view text);

/// Throws an Error that names `source` and the cause if a file starts as UTF-16, a workbook, a world or no text at all.
void require_utf8(std::string_view bytes, std::string_view source);
/// A file's bytes as text, without a byte-order mark. Throws likewise.
std::string_view text_of_file(std::string_view bytes, std::string_view source);
/// For telling the kind of a file that may be no text.
std::string_view without_byte_order_mark(std::string_view text);

/// ASCII letters only, whatever the locale.
std::string lower_case(std::string_view text);

std::string_view trim(std::string_view text);

/// Empty pieces are kept.
std::vector<std::string_view> split(std::string_view text, std::string_view separators);

/// Lines may end in LF, CRLF or CR.
std::vector<std::string_view> split_lines(std::string_view text);

/// Takes the first such line off a text, and returns it without its end.
std::string_view take_any_line(std::string_view& text);

/// Decimal digits only; nothing if there is anything else or the number exceeds 2^64 - 1.
std::optional<std::uint64_t> parse_unsigned(std::string_view text);

} // namespace karst
