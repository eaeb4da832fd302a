#include "tools/device/slow_seeds.hpp"

#include "engine/sweep/pipeline.hpp"
#include "tools/device/child.hpp"

#include <algorithm>
#include <atomic>

namespace karst::device {
namespace {

bool is_slower(const Suspect& a, const Suspect& b) { return a.seconds > b.seconds; }

void keep_slowest(std::vector<Suspect>& suspects, std::size_t count) {
    std::sort(suspects.begin(), suspects.end(), is_slower);
    suspects.resize(std::min(suspects.size(), count));
}

class SeedTimer {
public:
    explicit SeedTimer(const Job& job) : job_(job), maker_(job.new_maker()), clock_(job.new_clock(1)) {}

    /// Of its slowest call.
    double seconds_of(std::uint64_t seed) {
        job_.backend.heed_stop();
        double longest = 0;
        job_.for_floors(seed, [&](LevelId level) {
            const Outcome* outcome = nullptr;
            longest = std::max(longest, clock_.time([&] { outcome = &maker_->settle(level, nullptr); }).seconds);
            if (incident.empty()) incident = job_.incident_of(*outcome);
        });
        return longest;
    }

    std::vector<Suspect> slowest(const SlowSeedFinder& finder, std::size_t count) {
        return finder.slowest(count, [&](std::uint64_t seed) { return incident.empty() ? seconds_of(seed) : 0; });
    }

    std::string incident;

private:
    const Job& job_;
    std::unique_ptr<Maker> maker_;
    OwnClock clock_;
};

struct Lot {
    SeedSet seeds;
    std::vector<Suspect> slowest;
    std::string incident;
};

/// Each lot clears its own suspects, so that the interruptions of a long pass cannot crowd out the slow seeds.
void scan_lot(SeedTimer& timer, Lot& lot) {
    constexpr std::size_t kept_of_a_lot = 5;
    SlowSeedFinder finder;
    for_seeds(lot.seeds, [&](std::uint64_t seed) {
        finder.note({seed, timer.seconds_of(seed)});
        return timer.incident.empty();
    });
    lot.slowest = timer.slowest(finder, kept_of_a_lot);
    lot.incident = timer.incident;
}

Json scan_here(const Job& job, int threads, const std::function<void(std::uint64_t)>& progress) {
    constexpr std::size_t finalists = 32;
    constexpr std::uint64_t most_in_a_lot = 1024;
    const std::uint64_t lot_size =
        std::clamp<std::uint64_t>(job.seeds.size() / 8 / static_cast<std::uint64_t>(threads), 1, most_in_a_lot);
    SeedCursor cursor(job.seeds);
    SlowSeedFinder finder;
    std::uint64_t done = 0;
    std::string incident;
    std::atomic<bool> has_failed = false;
    run_in_order<Lot>(
        threads, [&] { return std::make_unique<SeedTimer>(job); },
        [&](Lot& lot) {
            lot.seeds = cursor.take(lot_size);
            return lot.seeds.size() > 0 && !has_failed;
        },
        scan_lot,
        [&](Lot& lot) {
            for (const Suspect suspect : lot.slowest) finder.note(suspect);
            if (incident.empty()) incident = lot.incident;
            has_failed = !incident.empty();
            progress(done += lot.seeds.size());
        });
    SeedTimer timer(job);
    timer.incident = incident;
    Json seeds = Json::array();
    for (const Suspect suspect : timer.slowest(finder, finalists)) seeds.push_back(suspect.seed);
    return {{"seeds", seeds}, {"incident", timer.incident}};
}

} // namespace

void SlowSeedFinder::note(Suspect suspect) {
    constexpr std::size_t max_suspects = 2048;
    ++noted_;
    if (suspects_.size() == max_suspects) {
        if (!is_slower(suspect, suspects_.front())) return;
        std::pop_heap(suspects_.begin(), suspects_.end(), is_slower);
        suspects_.pop_back();
    }
    suspects_.push_back(suspect);
    std::push_heap(suspects_.begin(), suspects_.end(), is_slower);
}

std::vector<Suspect> SlowSeedFinder::slowest(std::size_t count,
                                             const std::function<double(std::uint64_t)>& time) const {
    constexpr std::size_t seeds_per_suspect = 50;
    std::vector<Suspect> suspects = suspects_;
    keep_slowest(suspects, 3 * count + noted_ / seeds_per_suspect);
    while (suspects.size() > count) {
        for (Suspect& suspect : suspects)
            if (!OwnClock::is_sure(suspect.seconds)) suspect.seconds = std::min(suspect.seconds, time(suspect.seed));
        keep_slowest(suspects, std::max(count, suspects.size() / 3));
    }
    return suspects;
}

Scan scan_seeds(const Job& job, int threads, const std::function<void(std::uint64_t)>& progress) {
    const Json found = in_child(job, [&] { return scan_here(job, job.runs_program() ? 1 : threads, progress); });
    std::vector<SeedRange> seeds;
    for (const Json& seed : found["seeds"]) seeds.push_back({seed.get<std::uint64_t>(), seed.get<std::uint64_t>()});
    return {SeedSet(seeds), found["incident"].get<std::string>()};
}

} // namespace karst::device
