#pragma once

#include "engine/sweep/rejected_seeds.hpp"
#include "engine/sweep/seeds.hpp"

#include <array>
#include <map>

namespace karst {

/// By seed, the made_level_hash() of what a program gave; 0 where it crashed or printed no level.
using SampleLevels = std::map<std::uint64_t, std::uint64_t>;

/// The levels of a few finished seeds, spread evenly over them all, which a checkpoint makes again before it goes on.
/// Each kind holds the seeds with the lowest seed_digest(), so parts merge in any order.
struct Witnesses {
    static constexpr std::size_t most_of_a_kind = 32;

    SampleLevels accepted{};
    SampleLevels rejected{};
    std::array<std::uint64_t, 2> bars{UINT64_MAX, UINT64_MAX}; ///< for each kind, a digest that is known to be too high

    /// Calls hash() only for a seed that may stay.
    template <class Hash> void offer(std::uint64_t seed, bool is_accepted, Hash hash) {
        if (seed_digest(seed) < bars[is_accepted ? 1 : 0]) add(seed, is_accepted, hash());
    }
    void merge(const Witnesses& other);

private:
    void add(std::uint64_t seed, bool is_accepted, std::uint64_t hash);
};

/// What a result remembers of the program that made its levels, so that a changed one is noticed under the same
/// command. It is empty for a recipe's steps, and in files of releases before 0.3.
struct Imprint {
    SampleLevels levels{};
    std::map<std::string, std::string>
        files{}; ///< the hashes of those that the command names or its scripts import, by path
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
