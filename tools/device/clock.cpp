#include "tools/device/clock.hpp"

#include "engine/io/process.hpp"
#include "engine/io/system.hpp"

#include <algorithm>
#include <thread>

namespace karst::device {
namespace {

template <class Now> double least_step(int trials, Now now) {
    double least = 1;
    for (int trial = 0; trial < trials; ++trial) {
        const double start = now();
        double step = 0;
        while (step == 0) step = now() - start;
        least = std::min(least, step);
    }
    return least;
}

/// By how much the CPU time may fall short. Windows counts it in ticks of 16 ms, in two counters.
double cpu_clock_error() {
    static const double error = 2 * least_step(3, thread_cpu_seconds);
    return error;
}

/// Between two moments of rest, whatever time the programs did not spend busy they spent asleep.
void add_up_sleep(const std::stop_token& stop, double& asleep) {
    std::optional<FamilyAtRest> last;
    for (Stopwatch since_last; !stop.stop_requested(); std::this_thread::sleep_for(std::chrono::milliseconds(1))) {
        const std::optional<FamilyAtRest> now = family_at_rest();
        if (!now) continue;
        if (last && last->members == now->members)
            asleep += std::max(since_last.seconds() - (now->busy_seconds - last->busy_seconds), 0.0);
        last = now;
        since_last = {};
    }
}

} // namespace

OwnClock OwnClock::for_programs(double seconds) {
    constexpr double many_time_slices = 0.1;
    const Lap spin = OwnClock().time([&] {
        for (const Stopwatch watch; watch.seconds() <= std::min(seconds, many_time_slices);) {
        }
    });
    OwnClock clock;
    clock.runs_programs_ = true;
    clock.crowding_ = spin.wall / spin.seconds - 1;
    return clock;
}

bool OwnClock::is_sure(double seconds) { return seconds > std::max(0.002, 10 * cpu_clock_error()); }

Lap OwnClock::time(const std::function<void()>& work) const {
    constexpr double nearly_idle = 0.05;
    double asleep = 0;
    std::jthread watcher;
    if (crowding_ > nearly_idle) watcher = std::jthread(add_up_sleep, std::ref(asleep));
    const auto cpu_seconds = [&] { return thread_cpu_seconds() + (runs_programs_ ? children_cpu_seconds() : 0); };
    const Stopwatch outer;
    const double before = cpu_seconds();
    const Stopwatch watch;
    work();
    const double wall = watch.seconds();
    const double cpu = cpu_seconds() - before + cpu_clock_error();
    // Asking for the CPU time is the moment at which Linux most often takes the CPU away.
    const double off_the_cpu = std::max(outer.seconds() - cpu, 0.0);
    watcher = {};
    if (runs_programs_) return {seconds_alone(wall, cpu, asleep, crowding_), wall};
    return {std::min(wall, cpu), std::max(wall, std::min(wall, cpu) + off_the_cpu)};
}

double seconds_alone(double wall, double cpu, double asleep, double crowding) {
    constexpr double bad_luck = 3; // the CPU is shared evenly only in the long run
    return std::max(std::min(wall, cpu + asleep), wall - bad_luck * crowding * cpu);
}

double wall_clock_step() {
    const Stopwatch watch;
    return least_step(16, [&] { return watch.seconds(); });
}

} // namespace karst::device
