#pragma once
// The options that sweep, merge and slurm share.

#include "engine/store/logs.hpp"
#include "tools/cli/command.hpp"

namespace karst::cli {

inline constexpr std::int64_t max_shards = 1'000'000;

/// --csv, --rejects and --pack
Options log_options();
LogPaths log_paths(const Arguments& arguments);

/// --metrics, --heat-map, --top, --by, --lowest and --among
Options measure_options();

/// Reads those, --first and speed_options().
SweepOptions sweep_options(const Arguments& arguments, const Recipe& recipe);

} // namespace karst::cli
