#pragma once

#include "tools/device/chunk_source.hpp"
#include "tools/device/report.hpp"

namespace karst::device {

/// All that one run of `karst bench` measures.
struct Plan {
    std::vector<Recipe> recipes; ///< one for each of the report's
    SourcePointer source = step_source();
    std::optional<Chunks> chunks; ///< if they are the source
    SeedSet seeds;
    Backend backend;
    std::vector<const kernels::Table*> sweep_kernels;
    std::vector<int> sweep_threads; ///< in rising order
    double seconds = 0;             ///< without the passes over all seeds

    [[nodiscard]] Job job(std::size_t recipe) const { return {recipes[recipe], seeds, source, backend}; }
};

/// Gets the share of a part of the work that is done, and that part's name. It may throw, to end the run.
using Progress = std::function<void(double share, const std::string& part)>;

/// Fills in a report that has its budget and its recipes' names. No thread may have started yet.
void measure(const Plan& plan, Report& report, const Progress& progress);

} // namespace karst::device
