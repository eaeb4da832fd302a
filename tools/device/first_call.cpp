#include "tools/device/first_call.hpp"

#include "engine/io/system.hpp"
#include "tools/device/child.hpp"

#include <algorithm>

namespace karst::device {

Figure measure_first_call(const Job& job, double seconds) {
    const Stopwatch watch;
    const OwnClock clock = job.new_clock(seconds);
    std::vector<Lap> laps;
    for (bool goes_on = true; goes_on;) {
        const Json lap = in_child(job, [&]() -> Json {
            std::unique_ptr<Maker> maker;
            const Lap first = clock.time([&] {
                maker = job.new_maker();
                maker->settle({job.first_seed()}, nullptr);
            });
            return {{"seconds", first.seconds}, {"wall", first.wall}, {"process", process_number()}};
        });
        laps.push_back({lap["seconds"].get<double>(), lap["wall"].get<double>()});
        const bool is_still_cold = lap["process"] != process_number();
        goes_on = is_still_cold && laps.size() < rounds && watch.seconds() < seconds;
    }
    const double wall = laps.front().wall;
    const auto [least, most] =
        std::minmax_element(laps.begin(), laps.end(), [](Lap a, Lap b) { return a.seconds < b.seconds; });
    if (laps.size() < rounds) return {least->seconds, wall};
    constexpr double unseen = 1.25; // the rounds follow each other closely, and page faults cost more at other times
    return {least->seconds, wall, least->seconds / unseen, most->seconds * unseen};
}

PeakMemory measure_peak_memory(const Job& job, const SeedSet& slowest, double seconds,
                               const std::function<void(std::uint64_t)>& progress) {
    const auto make_levels = [&]() -> Json {
        const auto maker = job.new_maker();
        const OwnClock clock = job.new_clock(0);
        double spent = 0;
        std::string incident;
        const auto make = [&](std::uint64_t seed) {
            job.backend.heed_stop();
            job.for_floors(seed, [&](LevelId level) {
                if (!incident.empty()) return;
                spent += clock.time([&] { incident = job.incident_of(maker->settle(level, nullptr)); }).seconds;
            });
            return incident.empty();
        };
        for_seeds(slowest, make);
        spent = 0;
        std::uint64_t done = 0;
        for_seeds(job.seeds, [&](std::uint64_t seed) {
            if (progress) progress(done++);
            return make(seed) && spent < seconds;
        });
        return {{"bytes", peak_memory_bytes()}, {"incident", incident}};
    };
    const Json found = in_child(job, make_levels);
    return {found["bytes"].get<std::uint64_t>(), found["incident"].get<std::string>()};
}

} // namespace karst::device
