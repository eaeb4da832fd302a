#include "tools/cli/pairs.hpp"

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"

namespace karst::cli {
namespace {

std::optional<Point> pair_option(const Arguments& arguments, const std::string& name, std::string_view form,
                                 std::string_view separators, int least, int most) {
    if (!arguments.has(name)) return std::nullopt;
    const std::string text = arguments.text(name);
    const std::vector<std::string_view> parts = split(text, separators);
    const auto number = [&](std::size_t i) {
        const auto value = parts.size() == 2 ? parse_unsigned(trim(parts[i])) : std::nullopt;
        if (!value || *value < static_cast<std::uint64_t>(least) || *value > static_cast<std::uint64_t>(most))
            throw Error(
                concat(name, ": expected ", form, ", each from ", least, " to ", most, ", not ", in_quotes(text)));
        return static_cast<int>(*value);
    };
    return Point{number(0), number(1)};
}

} // namespace

std::optional<Point> size_option(const Arguments& arguments, const std::string& name, int most) {
    return pair_option(arguments, name, "WIDTHxHEIGHT", "xX", 1, most);
}

std::optional<Point> position_option(const Arguments& arguments, const std::string& name, int most) {
    return pair_option(arguments, name, "X,Y", ",", 0, most);
}

} // namespace karst::cli
