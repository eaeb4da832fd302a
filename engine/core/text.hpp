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

/// "a, b or c"
std::string one_of(const std::vector<std::string_view>& names);

/// In quotes, cut short and with control characters replaced, for use in a message.
std::string in_quotes(std::string_view text);

/// ASCII letters only, whatever the locale.
std::string lower_case(std::string_view text);

std::string_view trim(std::string_view text);
std::string_view without_byte_order_mark(std::string_view text);

/// Empty pieces are kept.
std::vector<std::string_view> split(std::string_view text, std::string_view separators);

/// Lines may end in LF, CRLF or CR.
std::vector<std::string_view> split_lines(std::string_view text);

/// Decimal digits only; nothing if there is anything else or the number exceeds 2^64 - 1.
std::optional<std::uint64_t> parse_unsigned(std::string_view text);

} // namespace karst
