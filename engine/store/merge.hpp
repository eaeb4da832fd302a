#pragma once

#include "engine/store/job.hpp"

namespace karst {

/// Joins the results of sweeps over different seeds, in any order, into what one sweep over them all gives.
class Merger {
public:
    /// `path` is the part's file. Throws Error if its recipe or settings differ from the first part's,
    /// or if its generator gave other levels.
    void add(const SweepResult& part, const std::string& path);

    /// There must be a part. Throws Error if a seed is in two parts. Times are summed. Timing::planned is what the
    /// parts were meant to cover, with the gaps between them if each is one range, unless they do cover it.
    [[nodiscard]] SweepResult result() const;

    /// Where the parts say that their logs are.
    [[nodiscard]] std::vector<std::string> recorded_logs() const;

    /// The file of each part's log of one kind, which is where its result says or among `candidates`.
    /// Throws Error if one is missing or has changed.
    [[nodiscard]] std::vector<std::string> find_logs(LogKind kind, const std::vector<std::string>& candidates) const;

    /// Writes the rows of the files that find_logs() gave, in seed order and in constant memory.
    void merge_logs(LogKind kind, const std::vector<std::string>& files, LogWriter& writer) const;

private:
    struct Part {
        std::string path;
        SeedSet covered;
        LogRecords logs;
    };

    void require_same_job(const SweepResult& part, const std::string& path);
    [[nodiscard]] SeedSet covered() const;

    std::optional<SweepResult> sum_;
    Job settings_;
    std::vector<Part> parts_;
    SeedSet planned_;
    bool all_single_ranges_ = true;
};

} // namespace karst
