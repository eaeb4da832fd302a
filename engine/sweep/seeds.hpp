#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace karst {

/// Both ends included.
struct SeedRange {
    std::uint64_t first = 0;
    std::uint64_t last = 0;

    friend bool operator==(const SeedRange&, const SeedRange&) = default;
};

/// So that counts of seeds and attempts cannot overflow.
inline constexpr std::uint64_t max_sweep_seeds = std::uint64_t{1} << 48;

/// Seeds in rising order, each once, as ranges that neither overlap nor touch.
class SeedSet {
public:
    SeedSet() = default;
    /// The union of ranges in any order. Throws Error past max_sweep_seeds.
    explicit SeedSet(std::vector<SeedRange> ranges);

    [[nodiscard]] const std::vector<SeedRange>& ranges() const { return ranges_; }
    [[nodiscard]] std::uint64_t size() const { return size_; }

    [[nodiscard]] bool contains(std::uint64_t seed) const;

    /// Adds a range that lies above all seeds so far.
    void append(SeedRange range);

    [[nodiscard]] SeedSet with(const SeedSet& other) const;
    [[nodiscard]] SeedSet without(const SeedSet& other) const;

    /// Part `index` of `count` consecutive parts, whose sizes differ by one at most.
    [[nodiscard]] SeedSet shard(std::uint64_t index, std::uint64_t count) const;

    /// "1..100, 205 and 3 more ranges"
    [[nodiscard]] std::string text(std::size_t most = 4) const;

    friend bool operator==(const SeedSet&, const SeedSet&) = default;

private:
    std::vector<SeedRange> ranges_;
    std::uint64_t size_ = 0;
};

/// Hands out a set's seeds in order, a part at a time.
class SeedCursor {
public:
    explicit SeedCursor(const SeedSet& seeds) : ranges_(seeds.ranges()) {}
    /// Fewer than `count` at the end.
    SeedSet take(std::uint64_t count);

private:
    const std::vector<SeedRange>& ranges_;
    std::size_t range_ = 0;
    std::uint64_t taken_ = 0; ///< of that range
};

/// Decimal, 0 to 2^64 - 1. Throws Error.
std::uint64_t parse_seed(std::string_view text);

/// A seed, or A..B. Throws Error.
SeedRange parse_seed_range(std::string_view text);

/// The seed that `--seed-text` gives: the XXH3 hash of the bytes.
std::uint64_t seed_from_text(std::string_view text);

/// Seeds and ranges A..B, separated by commas. Throws Error.
SeedSet parse_seeds(std::string_view text);

/// A list of seeds and ranges, or a table with a column headed "seed". Throws an Error that names `source` and line.
SeedSet parse_seed_file(std::string_view text, std::string_view source);

} // namespace karst
