#pragma once

#include "engine/store/logs.hpp"

#include <bitset>

namespace karst {

/// What makes two sweeps the same job. Metrics go by name, as recipes may number them differently.
struct Job {
    struct Top {
        std::uint64_t count = 0; ///< 0 without a top list
        bool lowest = false;
        std::string metric{};
        bool of_rejected = false;

        friend bool operator==(const Top&, const Top&) = default;
    };

    std::string recipe_hash{};
    std::string source_hash{}; ///< empty for the recipe's steps
    Top top{};
    std::uint64_t first = 0; ///< 0 without such a search
    std::vector<std::string> heat_map{};
    std::vector<std::string> metrics{};

    // The parts of a job differ in the rest, which job_settings() leaves blank.
    std::string seeds{}; ///< the first ranges, and a hash of all
    std::bitset<log_kinds.size()> logs{};
    std::uint64_t shards = 0; ///< 0 unless a cluster runs it

    friend bool operator==(const Job&, const Job&) = default;
};

/// All that must agree for results to be joined.
Job job_settings(const SweepResult& result);

/// The same with the seeds and the kinds of log.
Job whole_job(const SweepResult& result, const SeedSet& seeds, const LogPaths& logs);

/// The job as checkpoints and a cluster's folders store it: a line a field.
std::string job_text(const Job& job);

/// The inverse. Nothing for any other text.
std::optional<Job> read_job(std::string_view text);

/// For a message, the first field in which the jobs differ: "another --first (none, not 3)".
std::string job_difference(const std::optional<Job>& theirs, const Job& ours);

} // namespace karst
