#pragma once

#include "tools/device/job.hpp"

namespace karst::device {

struct StepTime {
    std::string name; ///< as in `use =`
    int number = 0;   ///< from 1, as --set counts; 0 with an id, and for what follows the steps
    std::string id{};
    double share = 0;
    double seconds = 0; ///< in the mean call

    /// "3 paint", "lava (paint)" or "checks"
    [[nodiscard]] std::string label() const;
};

/// Shares out the time of the mean call, by a pass of its own of about `seconds`, because reading the clock at every
/// step would add to the calls' times. The last entry is all that is no step. Empty for a program.
std::vector<StepTime> measure_steps(const Job& job, double seconds, double mean_call);

} // namespace karst::device
