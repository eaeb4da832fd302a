#pragma once

#include "engine/sweep/files/rejected_levels.hpp"
#include "engine/sweep/result.hpp"
#include "engine/sweep/tally_view.hpp"

#include <map>
#include <variant>

namespace karst {

/// A level that a result speaks of.
struct KeptLevel {
    Origin origin;
    MapFormat format = MapFormat::text;
    std::string bytes; ///< only if the result keeps texts

    [[nodiscard]] MapText text() const { return {format, bytes, origin.line}; }
};

/// What is noted of levels from files, beside their tally.
struct MapSurvey {
    Point least_size{INT32_MAX, INT32_MAX}; ///< the least width and the least height
    Point greatest_size;
    std::uint64_t levels_without_wall = 0;
    Conventions conventions;

    [[nodiscard]] bool has_one_size() const { return least_size == greatest_size; }
    void add(const JudgedMap& map);
};

/// The statistics of levels from anywhere, in memory that does not grow with their number. In its tally, a level's seed
/// is its place in the input, from 1.
class CheckResult {
public:
    static constexpr std::size_t most_errors = 100;

    /// The recipe must outlive the result. With `keeps_texts`, kept levels can be read again to draw them.
    CheckResult(const Recipe& judged_by, bool keeps_texts);

    /// Batches must come judged and in input order.
    void add(const MapBatch& batch);

    /// After the last batch.
    void finish();

    /// While all levels have one size, shares are exact. Otherwise they are millionths: of a level 1,000,000 by 1.
    [[nodiscard]] TallyView view() const;
    /// Any level that the tally names, or a sample.
    [[nodiscard]] const KeptLevel& level(LevelId id) const { return kept_.at(id.seed); }

    const Recipe& recipe;
    MapSurvey survey;
    std::uint64_t files = 0;
    std::uint64_t skipped_files = 0;
    std::uint64_t unreadable = 0;
    std::vector<std::string> errors;           ///< the first few
    std::vector<std::string> unreadable_names; ///< of the same
    RejectedLevels rejected_levels;            ///< the unreadable too
    bool was_stopped = false;
    Timing timing;
    std::vector<LevelId> samples; ///< the first levels, if texts are kept

private:
    void count(const MapBatch::Entry& entry, const JudgedMap& map);
    void note_unreadable(const MapBatch::Entry& entry);
    void keep_named(const MapBatch& batch);
    void note_seed(std::uint64_t seed);

    bool keeps_texts_;
    std::size_t bytes_seen_ = 0;
    std::vector<SeedRange> stated_seeds_;
    Tally exact_; ///< with shares in cells, which holds only while the levels have one size
    Tally in_millionths_;
    InMillionths scaled_;
    std::vector<std::uint64_t> named_;
    std::map<std::uint64_t, KeptLevel> kept_;
};

inline constexpr std::string_view check_format = "karst-check";
inline constexpr int check_format_version = 1;

/// See docs/reference/formats.md.
std::string check_json(const CheckResult& result);

/// What `diff` needs of such a file. Its tally has counts and metrics, and names no levels.
struct CheckRecord {
    Recipe recipe;
    Point size; ///< see CheckResult::view()
    Tally tally;
    RejectedLevels rejected_levels;

    [[nodiscard]] TallyView view() const { return {tally, recipe, size.x, size.y}; }
};

using AnyResult = std::variant<SweepResult, CheckRecord>;
/// Safe on any text; throws an Error that names `source`.
AnyResult read_any_result(std::string_view text, std::string_view source);

} // namespace karst
