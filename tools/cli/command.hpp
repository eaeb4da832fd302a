#pragma once
// A command is a file in commands/ that declares its options and registers itself. Only main.cpp sees the argument
// library, and every value arrives as text, because that library misreads numbers such as -1 and 010.

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace karst::cli {

enum Status : std::uint8_t { done = 0, verdict_failed = 1, bad_input = 2, interrupted = 130, closed_pipe = 141 };

struct Option {
    std::string name;  ///< "--seed", "-o,--output", or without dashes a positional such as "RECIPE"
    std::string value; ///< what help calls the value; empty for a flag
    std::string help;
    bool required = false;
    bool repeats = false;
    bool is_output = false;
    std::string fallback{}; ///< where an output goes if the option is not given
};

/// An option that names a file to write. Before the command runs, that file is barred from being any other output or
/// any input: see reserve_outputs().
inline Option output_option(std::string name, std::string help, std::string fallback = "") {
    return {.name = std::move(name),
            .value = "FILE",
            .help = std::move(help),
            .is_output = true,
            .fallback = std::move(fallback)};
}

using Options = std::vector<Option>;

inline Options operator+(Options options, const Options& more) {
    options.insert(options.end(), more.begin(), more.end());
    return options;
}

/// What was given, by each option's last name: "--output", "RECIPE". Wrong values throw an Error that names the option.
class Arguments {
public:
    void put(const std::string& name, std::vector<std::string> values) { values_[name] = std::move(values); }

    [[nodiscard]] bool has(const std::string& name) const { return values_.contains(name); }
    [[nodiscard]] std::vector<std::string> all(const std::string& name) const;
    [[nodiscard]] std::string text(const std::string& name, std::string_view fallback = "") const;
    [[nodiscard]] std::int64_t integer(const std::string& name, std::int64_t least, std::int64_t most,
                                       std::int64_t fallback) const;
    /// "1%" or "0.01"
    [[nodiscard]] std::optional<double> share(const std::string& name) const;
    /// "16ms", "0.5 s" or "250us"
    [[nodiscard]] std::optional<double> seconds(const std::string& name) const;
    /// "8MB", "1.5 GiB" or "500kB"
    [[nodiscard]] std::optional<std::uint64_t> bytes(const std::string& name) const;

private:
    std::map<std::string, std::vector<std::string>> values_;
};

struct Command {
    int rank; ///< its place in the help
    std::string name;
    std::string summary;
    std::string examples;
    Options options;
    Status (*run)(const Arguments&);
};

/// A constant of this type in a command's file adds the command to the program.
struct Registration {
    explicit Registration(Command command);
};

std::vector<Command>& registered_commands();

} // namespace karst::cli
