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

struct Lap {
    double seconds = 0; ///< without the time for which other programs had the CPU
    double wall = 0;
};

/// Times a piece of work by the wall clock, which is fine, and by its CPU time, which leaves other programs out.
class OwnClock {
public:
    /// For work on the calling thread.
    OwnClock() = default;
    /// For work that runs a program and waits for it, on this process's first thread. It spends up to
    /// `seconds` on finding out how busy the CPU is.
    static OwnClock for_programs(double seconds);

    [[nodiscard]] Lap time(const std::function<void()>& work) const;

    /// Whether a lap is so long that no interruption adds much to it.
    [[nodiscard]] static bool is_sure(double seconds);

private:
    bool runs_programs_ = false;
    double crowding_ = 0;
};

/// What a program would have taken on an idle device. To sleep, or to wait for a disk or a server, is its own doing. So
/// it keeps the time for which it was seen `asleep`, and is forgiven no more waiting than `crowding` explains: the
/// seconds that others get for each of its own.
double seconds_alone(double wall, double cpu, double asleep, double crowding);

/// The least time that the wall clock can tell.
double wall_clock_step();

} // namespace karst::device
