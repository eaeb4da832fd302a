#include "tools/device/steadiness.hpp"

#include "tools/device/levels.hpp"

#include <algorithm>

namespace karst::device {
namespace {

// It keeps all of a core's arithmetic busy and touches no memory. So its time follows the CPU's frequency and the load
// on a twin of the core, and it leaves the caches as they were.
double time_fixed_work() {
    static volatile std::uint32_t kept = 1;
    const auto work = [] {
        std::uint32_t a = kept;
        std::uint32_t b = a + 1;
        std::uint32_t c = a + 2;
        std::uint32_t d = a + 3;
        std::uint32_t e = a + 4;
        for (int turn = 0; turn < 100'000; ++turn) {
            a += a >> 3 ^ 1U;
            b ^= (b << 5) + 2;
            c -= c >> 7 | 3U;
            d += (d << 9) ^ a;
            e ^= (e >> 11) + c;
        }
        kept = a ^ b ^ c ^ d ^ e;
    };
    return OwnClock().time(work).seconds;
}

} // namespace

Steadiness steadiness_of(const std::vector<double>& fixed_work_seconds) {
    const std::ptrdiff_t third = std::ssize(fixed_work_seconds) / 3;
    if (third < 3) return {};
    std::vector<double> all = fixed_work_seconds;
    std::vector<double> early(all.begin(), all.begin() + third);
    std::vector<double> late(all.end() - third, all.end());
    if (percentile(all, 0) <= 0) return {}; // the clock is too coarse to tell
    return {.spread = (percentile(all, 90) - percentile(all, 10)) / percentile(all, 50),
            .slowdown = percentile(late, 50) / percentile(early, 50) - 1};
}

bool SteadinessMonitor::sample() {
    constexpr double interval = 0.05;
    if (!samples_.empty() && since_sample_.seconds() < interval) return false;
    samples_.push_back(time_fixed_work());
    since_sample_ = {};
    return true;
}

Steadiness SteadinessMonitor::result() const {
    Steadiness steadiness = steadiness_of(samples_);
    std::vector<double> samples = samples_;
    if (!samples.empty()) steadiness.fixed_work = percentile(samples, 50);
    steadiness.clock_step = wall_clock_step();
    return steadiness;
}

} // namespace karst::device
