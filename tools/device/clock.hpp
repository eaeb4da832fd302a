#pragma once

#include <chrono>
#include <functional>

namespace karst::device {

class Stopwatch {
public:
    [[nodiscard]] double seconds() const { return std::chrono::duration<double>(Clock::now() - start_).count(); }

private:
    using Clock = std::chrono::steady_clock;
    Clock::time_point start_ = Clock::now();
};

/// Called now and then between timings. It may throw, to end the run.
using Pause = std::function<void()>;

} // namespace karst::device
