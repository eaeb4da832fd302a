#pragma once

#include "engine/sweep/seeds.hpp"

#include <map>

namespace karst {

/// By seed, the made_level_hash() of what a program gave; 0 where it crashed or printed no level.
using SampleLevels = std::map<std::uint64_t, std::uint64_t>;

/// What a result remembers of the program that made its levels, so that a changed one is noticed under the same
/// command. It is empty for a recipe's steps, and in files of releases before 0.3.
struct Imprint {
    SampleLevels levels{};
    std::map<std::string, std::string> files{}; ///< the hashes of those that the command names, by path
    double timeout_seconds = 0;
    /// In a merged result, how the parts' commands or files differed, if they did. Their samples were the same.
    std::string doubt{};

    /// A few seeds that every sweep samples, so that any two can be compared, and the first few of these.
    static SeedSet sample_for(const SeedSet& seeds);
    [[nodiscard]] SeedSet sampled_seeds() const;
    [[nodiscard]] bool is_empty() const { return timeout_seconds == 0; }

    /// "seed 3 gives another level"; empty if the two agree on all the seeds that both have.
    [[nodiscard]] std::string changed_level(const Imprint& other) const;
    /// "gen.py has changed"; likewise.
    [[nodiscard]] std::string changed_file(const Imprint& other) const;
    /// Whether some seed gave a level in both.
    [[nodiscard]] bool shares_a_level(const Imprint& other) const;

    void merge(const Imprint& other);
};

} // namespace karst
