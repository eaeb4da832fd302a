#include "engine/sweep/programs/repeat_check.hpp"

#include <algorithm>
#include <bit>

namespace karst {

void RepeatCheck::learn(const TryOut& try_out) {
    known_ = try_out.levels;
    start_seconds_ = try_out.start_seconds;
    if (try_out.seed_seconds > 0)
        seeds_per_start_ = static_cast<std::uint64_t>(std::min(start_seconds_ / try_out.seed_seconds, 256.0));
}

RepeatCheck::Need RepeatCheck::count(SeedOutcomes outcomes) {
    ++counts.seeds;
    Need need = counts.seeds != 2 && std::has_single_bit(counts.seeds) ? Need::if_affordable : Need::none;
    for (const Outcome& outcome : outcomes)
        for (const Reason reason : outcome.verdict.reasons)
            if (const std::size_t seen = ++counts.rejected[reason]; seen <= Examples::few)
                need = std::max(need, seen == 1 ? Need::always : Need::if_affordable);
    return need;
}

bool RepeatCheck::can_afford_start() const {
    const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - began_;
    return start_seconds_ <= cheap_start_seconds || spent_seconds_ + start_seconds_ <= elapsed.count() / 10;
}

/// As many further seeds as take the time of the start. False if there are none, or the run fails.
bool RepeatCheck::make_again_with_next(std::uint64_t seed, SeedRange batch) {
    const std::uint64_t more = std::min(seeds_per_start_, batch.last - seed);
    if (more == 0) return false;
    const bool has_ended_well = runner_.sample({seed, seed + more}, known_);
    spent_seconds_ += runner_.seconds();
    return has_ended_well;
}

std::string RepeatCheck::difference(SeedOutcomes outcomes, SeedRange batch) {
    const std::uint64_t seed = outcomes[0].seed;
    const bool ends_batch = batch.first < batch.last && seed == batch.last;
    const Need need = count(outcomes);
    known_.erase(known_.begin(), known_.lower_bound(seed));
    const auto differs_from_known = [&] {
        return known_.contains(seed) && known_.at(seed) != runner_.hash_of(outcomes);
    };
    if (!differs_from_known()) {
        if (!ends_batch && need != Need::always && (need == Need::none || !can_afford_start())) return "";
        known_.erase(seed);
        if (!make_again_with_next(seed, batch)) {
            const SeedOutcomes again = runner_.run_alone(seed);
            spent_seconds_ += runner_.seconds();
            if (start_seconds_ == 0 || runner_.seconds() < start_seconds_) start_seconds_ = runner_.seconds();
            if (!again[0].has_level()) return "made again alone: " + again[0].incident;
            known_[seed] = runner_.hash_of(again);
        }
    }
    return differs_from_known() ? "made again, it is another level" : "";
}

} // namespace karst
