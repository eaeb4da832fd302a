#pragma once

#include "engine/store/log_file.hpp"
#include "engine/store/pack.hpp"
#include "engine/sweep/sweep.hpp"

namespace karst {

/// By LogKind; nothing for a log that is not wanted.
using LogPaths = std::array<std::optional<std::string>, log_kinds.size()>;

/// How logs outlive the process, for a checkpoint.
struct Resumable {
    std::string tag;       ///< tells this job's unfinished logs from another's
    bool finished = false; ///< the logs were whole when the checkpoint was saved
};

/// Writes the CSV logs and the pack of one result.
class LogWriter {
public:
    /// Opens the files, and goes on from the logs that `start` records. Throws Error.
    LogWriter(const LogPaths& paths, const SweepResult& start,
              const std::optional<Resumable>& resumable = std::nullopt);

    /// In seed order.
    void add(const LogRows& rows);

    /// What has been written so far, without paths.
    [[nodiscard]] LogRecords records() const;
    /// Nothing for a log that is not wanted.
    [[nodiscard]] const std::optional<LogFile>& file(LogKind kind) const { return files_[kind]; }
    /// See LogFile::sync().
    void sync();

    /// Ends the files and records them in the result, with paths relative to `result_path`.
    /// The pack of a result with a top list holds that list, whose levels are made here.
    /// A result that is not reproducible gets no pack.
    void finish(SweepResult& result, const std::string& result_path, const Backend& backend);
    /// See LogFile::hand_over().
    std::vector<OutputFile*> hand_over();

private:
    void open(LogKind kind, const SweepResult& start, const std::optional<Resumable>& resumable);
    void recall_pack(const std::string& path);
    void finish_pack(const SweepResult& result, const Backend& backend);

    LogPaths paths_;
    bool was_finished_;
    bool withholds_pack_ = false;
    std::array<std::optional<LogFile>, log_kinds.size()> files_;
    PackBuilder pack_;
};

} // namespace karst
