#pragma once

#include "engine/recipe/recipe.hpp"
#include "engine/sweep/fingerprint.hpp"
#include "engine/sweep/seeded_source.hpp"
#include "engine/sweep/tally_view.hpp"

namespace karst {

/// The files that grow with the seeds.
enum LogKind : std::uint8_t { csv_log, rejects_log, pack_log };
inline constexpr std::array log_kinds{csv_log, rejects_log, pack_log};
inline constexpr std::array<std::string_view, log_kinds.size()> log_names{"csv", "rejects", "pack"};

struct LogRecord {
    std::string path; ///< from the result's folder; empty for a stream
    Fingerprint content;
};

/// By LogKind.
using LogRecords = std::array<std::optional<LogRecord>, log_kinds.size()>;

/// What --save-rejects has written.
struct SavedRejects {
    std::uint64_t count = 0;
    std::vector<std::string> files{};
};

/// All that depends on the machine and the run.
struct Timing {
    double seconds = 0; ///< summed over the runs and parts that gave the result
    int threads = 1;
    std::string isa;
    std::uint64_t resumed_seeds = 0;
    /// Time in a sample of the levels: an entry for each step, and a last one for the checks.
    std::vector<double> stage_seconds;
    std::uint64_t parts = 1; ///< the results that were merged into this one
    SeedSet planned{};       ///< the whole job's seeds if this is only a part of it, and otherwise empty
    LogRecords logs{};
    std::optional<std::uint64_t> packed_levels{};
    Imprint generator{};
    SavedRejects saved_rejects{};  ///< only in a checkpoint
    Witnesses witnesses{};         ///< likewise
    std::uint64_t log_edition = 0; ///< likewise: how often its logs have been written anew
};

struct SweepResult {
    Recipe recipe;
    SeedSet covered;
    Tally tally;
    Timing timing;
    MetricSet measured{};
    std::optional<TopLevels> top{};
    std::optional<FirstLevels> first{};
    SourcePointer source = step_source();

    [[nodiscard]] TallyView view() const {
        const Point size = source->id().is_steps() ? Point{recipe.width, recipe.height} : millionths_size;
        return {tally, recipe, size.x, size.y};
    }

    [[nodiscard]] int floors() const { return source->id().floors_of(recipe); }
    /// Whether the sweep has found all the seeds that `first` asks for.
    [[nodiscard]] bool has_enough() const { return first && tally.accepted >= first->wanted; }
    /// One seed that gave two levels puts all of them in doubt.
    [[nodiscard]] bool is_reproducible() const { return tally.of(Reason(Fault::not_reproducible)).levels == 0; }
    /// How many seeds are offered to a pack.
    [[nodiscard]] std::uint64_t selected_seeds() const { return top ? top->levels.size() : tally.accepted; }
};

/// The name of an entry of Timing::stage_seconds.
inline std::string_view stage_name(const Recipe& recipe, std::size_t stage) {
    return stage < recipe.steps.size() ? recipe.steps[stage].label() : "checks";
}

inline constexpr std::string_view sweep_format = "karst-sweep";
inline constexpr int sweep_format_version = 1;
inline constexpr std::size_t max_result_bytes = std::size_t{1} << 30;

/// See docs/reference/formats.md.
std::string sweep_json(const SweepResult& result);

/// The inverse. Safe on any text; throws an Error that names `source`.
SweepResult read_sweep_json(std::string_view text, std::string_view source);

} // namespace karst
