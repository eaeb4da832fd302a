#pragma once
// A checkpoint holds the result of a sweep's first so many seeds, and the length and hash of each log at that point.
// The logs reach the disk before the checkpoint that counts on them, and the checkpoint is replaced in one step.
// So whenever the process dies, the logs hold at least what the checkpoint says, and the rest is cut off on resuming.

#include "engine/store/job.hpp"
#include "engine/store/reject_folder.hpp"
#include "engine/sweep/programs/surroundings.hpp"

#include <chrono>
#include <future>

namespace karst {

inline constexpr std::string_view checkpoint_format = "karst-checkpoint";
inline constexpr int checkpoint_format_version = 1;

class Checkpoint {
public:
    /// Locks the file, reads it if it exists and otherwise makes it, and opens the logs. `blank` is blank_result(),
    /// with its generator's imprint. Throws Error, leaving the file as it is, if it is in use, damaged, or of another
    /// job or generator. If the generator now has more time, the seeds that hung are judged again under `options`.
    /// If its `surroundings` have changed, all are.
    Checkpoint(const std::string& path, SweepResult blank, const SeedSet& seeds, const LogPaths& log_paths,
               const SweepOptions& options = {}, const Surroundings& surroundings = {});

    /// Why the seeds that the file held are judged again; empty if they are not.
    [[nodiscard]] const std::string& reason_to_restart() const { return reason_to_restart_; }
    /// Those of them that hung, and have had a longer time.
    [[nodiscard]] std::uint64_t seeds_judged_again() const { return seeds_judged_again_; }
    /// Each save from now on lists what the folder holds. It must outlive this.
    void watch(const RejectFolder& rejects) { rejects_ = &rejects; }

    /// What to continue_sweep() from.
    [[nodiscard]] const SweepResult& start() const { return start_; }
    LogWriter& logs() { return *logs_; }

    /// To be called once the logs have each batch. About once a second it starts a save, which runs beside the sweep.
    /// Throws Error if the save before it failed.
    void note(const SweepResult& so_far);
    /// Saves now. `finished` says that LogWriter::finish() has run.
    void save(const SweepResult& so_far, bool finished);

private:
    using Clock = std::chrono::steady_clock;

    /// Returns whether the sweep had finished.
    bool load(const SeedSet& seeds, const Backend& backend, const Surroundings& surroundings);
    [[nodiscard]] std::string log_tag() const;
    void give_hangs_more_time(const LogPaths& log_paths, const SweepOptions& options);
    void start_save(const SweepResult& so_far, bool finished);
    void write(const SweepResult& snapshot, bool finished);

    std::string shown_path_;
    std::string path_;
    PartFile lock_;
    Job job_;
    SweepResult start_;
    std::string surroundings_line_; ///< empty without a program
    std::string reason_to_restart_;
    bool has_more_time_ = false; ///< for seeds that hung
    std::uint64_t seeds_judged_again_ = 0;
    const RejectFolder* rejects_ = nullptr;
    std::unique_ptr<LogWriter> logs_;
    Clock::time_point saved_at_ = Clock::now();
    std::future<void> saving_; ///< last, so that it is waited for before the rest goes
};

} // namespace karst
