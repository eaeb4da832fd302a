#include "tools/device/levels.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <span>

namespace karst::device {
namespace {

struct Call {
    LevelId level; ///< with the attempt that settles it
    double first_wall = 0;
    std::array<float, rounds> seconds{}; ///< in rising order once all rounds are done

    [[nodiscard]] double least() const { return seconds.front(); }
    [[nodiscard]] double second_greatest() const { return seconds[rounds - 2]; }
};

class Rounds {
public:
    explicit Rounds(const Job& job) : job_(job), maker_(job.new_maker()) {}

    LevelTimes measure(double seconds, const Scan& scan) {
        const double each = seconds / rounds;
        const Outcome& cold = maker_->settle({job_.first_seed()}, nullptr);
        times_.incident = scan.incident.empty() ? job_.incident_of(cold) : scan.incident;
        clock_ = job_.new_clock(each);
        take_sample(each);
        // The scan's seeds are no part of the sample, which they would skew.
        for_seeds(scan.slowest, [&](std::uint64_t seed) {
            if (seed > calls_[times_.levels - 1].level.seed && times_.incident.empty())
                job_.for_floors(seed, [&](LevelId level) { time(calls_.emplace_back(Call{level})); });
            return true;
        });
        constexpr double patience = 2;
        for (round_ = 1; round_ < rounds && times_.incident.empty(); ++round_) {
            if (own_seconds_ > seconds + patience && round_ > 1) break;
            clock_ = job_.new_clock(each);
            for (Call& call : calls_)
                if (times_.incident.empty()) time(call);
        }
        for (Call& call : calls_) std::sort(call.seconds.begin(), call.seconds.end());
        sum_up_sample();
        name_the_slowest();
        return times_;
    }

private:
    /// A round that is left out repeats the one before it.
    const Outcome& time(Call& call) {
        job_.pause();
        const Outcome* outcome = nullptr;
        const Lap lap = clock_.time([&] { outcome = &maker_->settle(call.level, nullptr); });
        std::fill(call.seconds.begin() + round_, call.seconds.end(), static_cast<float>(lap.seconds));
        if (round_ == 0) call.first_wall = lap.wall;
        call.level.attempt = outcome->attempt;
        own_seconds_ += lap.seconds;
        wall_seconds_ += lap.wall;
        if (times_.incident.empty()) times_.incident = job_.incident_of(*outcome);
        return *outcome;
    }

    /// By its own time, so that a busy device judges the same seeds, unless that would take far too long.
    void take_sample(double seconds) {
        constexpr double most_crowding = 6;
        const Stopwatch watch;
        for_seeds(job_.seeds, [&](std::uint64_t seed) {
            bool is_whole = true;
            job_.for_floors(seed, [&](LevelId level) {
                const Outcome& outcome = time(calls_.emplace_back(Call{level}));
                times_.attempts += outcome.attempt + 1;
                times_.rejected += outcome.verdict.accepted() ? 0 : 1;
                times_.size = {std::max(times_.size.x, outcome.level.width()),
                               std::max(times_.size.y, outcome.level.height())};
                is_whole = is_whole && outcome.verdict.accepted();
            });
            ++times_.seeds;
            times_.whole_seeds += is_whole ? 1 : 0;
            return own_seconds_ < seconds && watch.seconds() < most_crowding * seconds &&
                   calls_.size() < max_timed_levels && times_.incident.empty();
        });
        times_.levels = calls_.size();
    }

    /// Another run may be disturbed in most rounds, and may take more seeds or fewer. So the range goes from the calls'
    /// least times to their second greatest, and three standard errors of the rank to either side.
    [[nodiscard]] Figure figure_at(double percent, std::size_t count) const {
        const auto at = [&](double rank, auto time_of) {
            std::vector<double> values(count);
            std::transform(calls_.begin(), calls_.begin() + std::ssize(values), values.begin(), time_of);
            return percentile(values, std::clamp(rank, 0.0, 100.0));
        };
        const auto least = [](const Call& call) { return call.least(); };
        const double error = 3 * std::sqrt(percent * (100 - percent) / static_cast<double>(count));
        return {at(percent, least), at(percent, [](const Call& call) { return call.first_wall; }),
                at(percent - error, least),
                at(percent + error, [](const Call& call) { return call.second_greatest(); })};
    }

    /// Retries put the times in clusters, between which a percentile jumps. The mean moves smoothly.
    [[nodiscard]] Figure mean_figure() const {
        const auto count = static_cast<double>(times_.levels);
        Figure mean;
        double mean_square = 0;
        for (const Call& call : std::span(calls_).first(times_.levels)) {
            mean.seconds += call.least() / count;
            mean.wall += call.first_wall / count;
            mean.high += call.second_greatest() / count;
            mean_square += call.least() * call.least() / count;
        }
        const double error = 3 * std::sqrt(std::max(mean_square - mean.seconds * mean.seconds, 0.0) / count);
        return {mean.seconds, mean.wall, mean.seconds - error, mean.high + error};
    }

    void sum_up_sample() {
        times_.mean = mean_figure();
        times_.p50 = figure_at(50, times_.levels);
        times_.p99 = figure_at(99, times_.levels);
        times_.worst = figure_at(100, calls_.size());
        times_.lost_share = wall_seconds_ > 0 ? 1 - own_seconds_ / wall_seconds_ : 0;
        std::map<double, std::uint64_t> levels_by_bin;
        for (const Call& call : std::span(calls_).first(times_.levels)) {
            ++levels_by_bin[std::floor(TimeBin::per_octave * std::log2(std::max(call.least(), 1e-9)))];
        }
        for (const auto& [bin, levels] : levels_by_bin)
            times_.bins.push_back({std::exp2(bin / TimeBin::per_octave), levels});
    }

    void name_the_slowest() {
        constexpr std::ptrdiff_t named = 5;
        const auto end = calls_.begin() + std::min(named, std::ssize(calls_));
        std::partial_sort(calls_.begin(), end, calls_.end(),
                          [](const Call& a, const Call& b) { return a.least() > b.least(); });
        for (auto call = calls_.begin(); call != end; ++call)
            times_.slowest.push_back({call->level.seed, call->level.attempt + 1, call->least(), call->level.floor});
    }

    const Job& job_;
    std::unique_ptr<Maker> maker_;
    OwnClock clock_;
    int round_ = 0;
    std::vector<Call> calls_; ///< the sample, and then the scan's
    double own_seconds_ = 0;
    double wall_seconds_ = 0;
    LevelTimes times_;
};

} // namespace

double percentile(std::vector<double>& values, double percent) {
    const double rank = std::max(1.0, std::ceil(static_cast<double>(values.size()) * percent / 100));
    const auto chosen = values.begin() + static_cast<std::ptrdiff_t>(rank) - 1;
    std::nth_element(values.begin(), chosen, values.end());
    return *chosen;
}

LevelTimes measure_levels(const Job& job, double seconds, const Scan& scan) {
    return Rounds(job).measure(seconds, scan);
}

} // namespace karst::device
