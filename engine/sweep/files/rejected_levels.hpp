#pragma once

#include "engine/sweep/files/map_batch.hpp"
#include "engine/sweep/seeds.hpp"

namespace karst {

/// A level that `check` rejected or could not read, under a name that outlasts edits of the levels round it.
struct RejectedLevel {
    std::string file;
    std::string part;    ///< "seed=7:floor=3", "level=2" or a title; empty if it is alone in its file
    std::string reasons; ///< their names, with spaces between
    std::optional<std::uint64_t> seed{};

    [[nodiscard]] std::string name() const { return part.empty() ? file : file + ':' + part; }
};

/// The first max_listed_rejects of them, in input order.
struct RejectedLevels {
    std::vector<RejectedLevel> levels{};
    std::uint64_t count = 0;
    std::uint64_t digest = 0; ///< a hash of all their keys
    std::string root{};       ///< the check's input, if it had only one
    /// Those that the levels state, rejected or not. Nothing if there are none, or they lie in too many ranges.
    std::optional<SeedSet> seeds{};

    void add(const Origin& origin, std::string reasons);
    /// The level's name without the root, by which checks of two files or folders are compared.
    [[nodiscard]] std::string key_of(const RejectedLevel& level) const;
    [[nodiscard]] bool is_whole() const { return levels.size() == count; }
};

} // namespace karst
