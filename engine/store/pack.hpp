#pragma once
// Seed packs: vetted seeds with their recipe, attempt, metrics and level hash. See docs/reference/formats.md.
// A pack is JSON. karst writes a level a line, so that it can be extended and merged a line at a time.

#include "engine/pack/pack_reader.hpp"
#include "engine/sweep/seeded_source.hpp"

namespace karst {

/// A set of level hashes, in a fraction of the memory of std::unordered_set.
class LevelHashes {
public:
    /// Whether the hash is new.
    bool insert(std::uint64_t hash);
    [[nodiscard]] std::uint64_t size() const { return size_; }

private:
    /// The slot that holds the hash, or the free one where it belongs.
    std::uint64_t& slot_of(std::uint64_t hash);

    std::vector<std::uint64_t> slots_ = std::vector<std::uint64_t>(1024); ///< 0 is a free slot
    std::uint64_t size_ = 0;
};

struct PackLine {
    std::uint64_t seed = 0;
    std::uint64_t hash = 0;
    std::string_view text; ///< as PackRows holds it
};

/// The level on a line of a pack that karst wrote; nothing for its other lines.
std::optional<PackLine> read_pack_line(std::string_view line);

/// Makes the text of a pack, a piece at a time.
class PackBuilder {
public:
    static std::string head(const Recipe& recipe, const SourceId& source);
    /// The piece for some levels, without those that the pack already holds.
    std::string add(const PackRows& rows);
    /// Notes a level that an earlier run wrote.
    void recall(std::uint64_t hash) { hashes_.insert(hash); }
    /// `offered` is the number of seeds that would be in the pack if no two gave the same level.
    [[nodiscard]] std::string tail(std::uint64_t offered) const;

    [[nodiscard]] std::uint64_t size() const { return hashes_.size(); }

private:
    LevelHashes hashes_;
};

/// Whether the file starts as a seed pack does. False if it cannot be read.
bool is_pack_file(const std::string& path);

/// read_pack() for a file.
PackFacts read_pack(const std::string& path, const PackVisitor& visit);

struct PackReport {
    static constexpr std::size_t most_faults = 20;

    std::uint64_t levels = 0; ///< or runs
    int floors = 1;
    std::uint64_t fault_count = 0;
    std::vector<std::string> faults; ///< the first few, in the pack's order
};

/// Makes every level again and compares it with what the pack says. `source` may be null for the pack's own.
PackReport check_pack(const std::string& path, const SourcePointer& source, const Backend& backend, int threads);

} // namespace karst
