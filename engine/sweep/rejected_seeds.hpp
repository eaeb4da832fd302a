#pragma once

#include "engine/metrics/verdict.hpp"

#include <span>

namespace karst {

/// A result lists no more rejected seeds or levels than this, so that its memory is bounded.
inline constexpr std::size_t max_listed_rejects = 100'000;

/// The lowest rejected seeds, with their reasons. Lists of disjoint seeds merge exactly and in any order.
class RejectedSeeds {
public:
    /// A result of release 0.2 names a few seeds, without their reasons. They have Fault::none.
    struct Row {
        std::uint64_t seed;
        Reason reason;

        friend auto operator<=>(const Row&, const Row&) = default;
    };

    RejectedSeeds() = default;
    /// From a file. The rows may come in any order.
    RejectedSeeds(std::vector<Row> rows, std::optional<std::uint64_t> unlisted_from,
                  std::optional<std::uint64_t> digest);

    /// It is quickest in seed order.
    void add(std::uint64_t seed, std::span<const Reason> reasons);
    void merge(const RejectedSeeds& other);
    /// Takes out the seeds that have this reason. The list must be whole.
    void remove(Reason reason);

    /// In order.
    [[nodiscard]] const std::vector<Row>& rows() const { return rows_; }
    [[nodiscard]] std::size_t seeds() const { return seeds_; }
    /// Empty unless the seed is listed.
    [[nodiscard]] std::vector<Reason> reasons_of(std::uint64_t seed) const;
    /// Calls visit(seed) for each, in order.
    template <class Visit> void for_each_seed(Visit visit) const {
        for (std::size_t row = 0; row < rows_.size(); ++row)
            if (row == 0 || rows_[row].seed != rows_[row - 1].seed) visit(rows_[row].seed);
    }
    /// Nothing if the list is whole. Otherwise it says nothing of this seed and those above.
    [[nodiscard]] std::optional<std::uint64_t> unlisted_from() const { return unlisted_from_; }
    /// Whether the list would have this seed if it were rejected.
    [[nodiscard]] bool lists(std::uint64_t seed) const { return !unlisted_from_ || seed < *unlisted_from_; }
    /// A hash of the set of all rejected seeds, listed or not. Nothing if some were never known.
    [[nodiscard]] std::optional<std::uint64_t> digest() const { return digest_; }

    friend bool operator==(const RejectedSeeds&, const RejectedSeeds&) = default;

private:
    /// Counts the seeds of the rows from `first` on, and drops those that are past a limit.
    void take_in(std::size_t first);

    std::vector<Row> rows_;
    std::size_t seeds_ = 0;
    std::optional<std::uint64_t> unlisted_from_;
    std::optional<std::uint64_t> digest_ = 0;
};

/// What a seed adds to a digest. It is spread evenly, whatever the seeds.
std::uint64_t seed_digest(std::uint64_t seed);

} // namespace karst
