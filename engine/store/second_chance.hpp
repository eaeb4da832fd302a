#pragma once
// When --timeout is raised, only the seeds that hung are judged again. Their new verdicts and rows take the place of
// the old, so that the result and the logs are those of a sweep that had the longer time from its start.

#include "engine/store/logs.hpp"

namespace karst {

/// Whether a result knows enough of its hung seeds for that.
bool can_judge_hangs_again(const SweepResult& result);

/// Changes `result`, and copies its logs from `old_logs` to `new_logs`, which must be empty. Returns the number of
/// seeds. Throws Stopped.
std::uint64_t judge_hangs_again(SweepResult& result, const SweepOptions& options, const LogWriter& old_logs,
                                LogWriter& new_logs);

} // namespace karst
