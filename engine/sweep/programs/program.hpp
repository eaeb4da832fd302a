#pragma once

#include "engine/sweep/seeded_source.hpp"

namespace karst {

/// A generator that is a shell command. See docs/reference/programs.md.
struct Program {
    std::string command;         ///< with {seed}, or with {first} and {last}
    double timeout_seconds = 10; ///< the longest wait for a level
    bool is_one_level = false;   ///< see SourceId

    [[nodiscard]] int floors_of(const Rules& rules) const { return is_one_level ? 1 : rules.floors; }
    [[nodiscard]] bool takes_batches() const { return command.find("{first}") != std::string::npos; }
    /// With the numbers filled in.
    [[nodiscard]] std::string command_for(SeedRange seeds) const;
};

/// A start that takes longer is worth saving, at the price of fewer seeds made twice.
inline constexpr double cheap_start_seconds = 0.1;

/// Throws Error if the command does not say where the seeds go, or names a file that is an output of this process.
SourcePointer program_source(Program program);

} // namespace karst
