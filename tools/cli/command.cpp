#include "tools/cli/command.hpp"

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"

#include <charconv>
#include <cmath>
#include <cstdlib>

namespace karst::cli {
namespace {

/// A number times its unit; 0 if it has none of these.
double amount_of(std::string_view text, const std::map<std::string_view, double>& units) {
    const std::string given = lower_case(trim(text));
    char* end = nullptr;
    const double number = std::strtod(given.c_str(), &end);
    const auto unit = units.find(trim(end));
    return unit == units.end() ? 0 : number * unit->second;
}

} // namespace

std::vector<std::string> Arguments::all(const std::string& name) const {
    return has(name) ? values_.at(name) : std::vector<std::string>{};
}

std::string Arguments::text(const std::string& name, std::string_view fallback) const {
    return has(name) ? values_.at(name).back() : std::string(fallback);
}

std::int64_t Arguments::integer(const std::string& name, std::int64_t least, std::int64_t most,
                                std::int64_t fallback) const {
    if (!has(name)) return fallback;
    const auto value = parse_unsigned(trim(text(name)));
    if (!value || *value < static_cast<std::uint64_t>(least) || *value > static_cast<std::uint64_t>(most))
        throw Error(
            concat(name, ": expected a whole number from ", least, " to ", most, ", not ", in_quotes(text(name))));
    return static_cast<std::int64_t>(*value);
}

std::optional<double> Arguments::share(const std::string& name) const {
    if (!has(name)) return std::nullopt;
    const std::string given = text(name);
    // As an exponent, the percent sign costs no second rounding.
    const std::string number = given.ends_with('%') ? concat(trim(given.substr(0, given.size() - 1)), "e-2") : given;
    double value = -1;
    const char* end = number.data() + number.size();
    if (std::from_chars(number.data(), end, value).ptr != end || !(value >= 0 && value <= 1) || number == "1")
        throw Error(concat(name, ": expected a share such as 1% or 0.01, not ", in_quotes(given)));
    return value;
}

std::optional<double> Arguments::seconds(const std::string& name) const {
    if (!has(name)) return std::nullopt;
    constexpr double longest = 24 * 3600;
    const std::map<std::string_view, double> units{{"ns", 1e-9}, {"us", 1e-6}, {"µs", 1e-6}, {"μs", 1e-6},
                                                   {"ms", 1e-3}, {"s", 1},     {"min", 60}};
    const double time = amount_of(text(name), units);
    if (time >= 1e-9 && time <= longest) return time;
    throw Error(concat(name, ": expected a time of 1 ns to a day with its unit, as in 16ms, 250us or 1.5s, not ",
                       in_quotes(text(name))));
}

std::optional<std::uint64_t> Arguments::bytes(const std::string& name) const {
    if (!has(name)) return std::nullopt;
    const double size = amount_of(
        text(name), {{"kb", 1e3}, {"mb", 1e6}, {"gb", 1e9}, {"kib", 0x1p10}, {"mib", 0x1p20}, {"gib", 0x1p30}});
    if (size >= 1e3 && size <= 1e15) return std::llround(size);
    throw Error(concat(name, ": expected a size of 1 kB or more with its unit, as in 8MB, 500kB or 1.5GiB, not ",
                       in_quotes(text(name))));
}

std::vector<Command>& registered_commands() {
    static std::vector<Command> commands;
    return commands;
}

Registration::Registration(Command command) { registered_commands().push_back(std::move(command)); }

} // namespace karst::cli
