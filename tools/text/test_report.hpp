#pragma once
// A result as tests for a build server: one for the whole, and one for each of the first rejected seeds or levels.

#include "engine/sweep/files/check_result.hpp"

namespace karst {

/// What the command makes of its result.
struct Gate {
    std::string failure; ///< why it does not end with status 0; empty if it does
    bool has_limit;      ///< --max-rejected was given. Within that, rejects are skipped tests and not failed ones
};

std::string sweep_junit(const SweepResult& result, std::string_view recipe_words, const Gate& gate);
std::string check_junit(const CheckResult& result, const Gate& gate);

} // namespace karst
