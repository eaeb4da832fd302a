#pragma once

#include "engine/sweep/sweep.hpp"

#include <atomic>
#include <filesystem>

namespace karst {

/// Writes the first so many rejected levels: NAME.txt with the cells, or NAME.json if text would lose a reason,
/// NAME.png with the faults drawn, and for an
/// incident NAME.log.
class RejectFolder {
public:
    /// Makes the folder, or throws Error. The rules must outlive it.
    RejectFolder(const std::string& folder, std::uint64_t most, const Rules& rules);

    /// Has ledgers keep the levels that are still wanted. This must outlive the options.
    void attach(LedgerOptions& options) const;
    /// For a sweep that resumes from `start`. Unless the files that it records are all there, and enough, the levels of
    /// its rejected seeds are made again and saved. Throws Stopped.
    void catch_up(const SweepResult& start, const SweepOptions& options);
    /// A sweep's rejected levels, by seed and floor.
    void save(const LogRows& rows, int floors);
    /// Does nothing once the folder has its number.
    void save(const Outcome& outcome, const std::string& name);

    [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }
    [[nodiscard]] std::uint64_t saved() const { return saved_; }
    [[nodiscard]] SavedRejects record() const { return {saved_, files_}; }

private:
    std::filesystem::path folder_;
    std::uint64_t most_;
    const Rules& rules_;
    std::atomic<std::uint64_t> saved_ = 0;
    std::vector<std::string> files_;
};

} // namespace karst
