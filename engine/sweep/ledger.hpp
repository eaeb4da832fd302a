#pragma once

#include "engine/sweep/csv_log.hpp"
#include "engine/sweep/imprint.hpp"
#include "engine/sweep/pack_row.hpp"
#include "engine/sweep/selection.hpp"
#include "engine/sweep/tally_view.hpp"

namespace karst {

/// The rows that some consecutive levels add to each log.
struct LogRows {
    std::string all;
    std::string rejects;
    PackRows pack{};                 ///< duplicate levels included
    std::vector<Outcome> rejected{}; ///< see LedgerOptions::keeps_rejected
};

/// What is written down of each level, beside its tally.
struct LedgerOptions {
    bool log_all = false;
    bool log_rejects = false;
    bool log_pack = false;
    std::optional<TopQuery> top{};
    std::optional<std::uint64_t> first{}; ///< end with the seed that brings the accepted ones to this number
    /// While this says so, the levels of rejected seeds are copied. Any thread calls it.
    std::function<bool(std::size_t kept_in_ledger)> keeps_rejected{};
};

/// The columns of a log that say which level a row is about.
struct RowName {
    std::string_view before; ///< empty for seed and attempt
    std::string_view after;  ///< the verdict, with a comma in front of each
};

/// What all ledgers of one run have in common.
struct LedgerPlan {
    const Rules& rules;
    LedgerOptions options;
    VerdictColumns columns;
    Tally blank;     ///< which names the heat map's axes
    bool sizes_vary; ///< so that shares are counted in millionths
    int floors = 1;  ///< the levels that a seed needs
};

/// The account of some consecutive levels, whatever their source. One thread writes it, and then it is joined in order.
class Ledger {
public:
    /// Starts afresh, keeping its memory. The plan must outlive the ledger.
    void open(const LedgerPlan& plan);

    /// `settles` says that the level is the last attempt at its floor. Floors must come in order.
    /// The outcome of a world has no level, so its size comes with it.
    void add(const Outcome& outcome, bool settles, RowName name = {}, std::optional<Point> size_of_world = {});
    /// For a level that is a seed of its own, and is counted elsewhere.
    void add_uncounted(const Outcome& outcome, RowName name);
    /// Only logs.
    void log(RowName name, const Verdict& verdict, Point size);
    [[nodiscard]] bool logs(const Verdict& verdict) const;

    Tally tally;
    LogRows rows;
    std::vector<LevelId> accepted;     ///< for LedgerOptions::first
    std::vector<RankedLevel> ranked;   ///< for LedgerOptions::top
    std::vector<double> stage_seconds; ///< see Timing; a source may leave it empty
    Witnesses witnesses;               ///< likewise

private:
    /// The floors of the current seed so far.
    struct Run {
        LevelId standing; ///< the floor that the run counts as
        Verdict verdict;  ///< with the reasons of all
        std::optional<RankedLevel> best;
    };

    void keep_rejected(const Outcome& outcome);
    void settle_floor(const Outcome& outcome, LevelId level, const Metrics& counted);

    const LedgerPlan* plan_ = nullptr;
    Run run_;
    InMillionths scaled_;
    std::string name_;
    std::string row_;
};

} // namespace karst
