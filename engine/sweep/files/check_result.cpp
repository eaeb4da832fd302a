#include "engine/sweep/files/check_result.hpp"

#include <algorithm>

namespace karst {
namespace {

constexpr std::size_t most_samples = 100;
constexpr std::size_t enough_sample_bytes = std::size_t{4} << 20;

bool names(const Tally& tally, LevelId id) {
    const auto among = [id](const Examples& examples) {
        const std::vector<LevelId>& levels = examples.levels;
        return !levels.empty() && id <= levels.back() && std::binary_search(levels.begin(), levels.end(), id);
    };
    const auto is_example = [&](const auto& failure) { return among(failure.second.examples); };
    const auto is_extreme = [id](const auto& metric) {
        return metric.second.min.level == id || metric.second.max.level == id;
    };
    return tally.worst == id || among(tally.rejected_examples) ||
           std::any_of(tally.failures.begin(), tally.failures.end(), is_example) ||
           std::any_of(tally.metrics.begin(), tally.metrics.end(), is_extreme);
}

} // namespace

void CheckResult::add(const MapBatch& batch, const Tally& in_millionths) {
    survey.merge(batch.survey);
    in_millionths_.merge(in_millionths);
    for (const MapBatch::Entry& entry : batch.entries) {
        note(entry, batch.text_of(entry).bytes);
        if (entry.origin.seed) note_seed(*entry.origin.seed);
        const std::vector<Reason> reasons = entry.error.empty() ? in_millionths.rejected_seeds.reasons_of(entry.place)
                                                                : std::vector{Reason(Fault::unreadable)};
        if (!reasons.empty()) rejected_levels.add(entry.origin, reason_names(reasons, recipe));
    }
    std::erase_if(kept_, [&](const auto& kept) { return !is_named({kept.first}); });
}

void CheckResult::note_seed(std::uint64_t seed) {
    if (!stated_seeds_.empty() && seed >= stated_seeds_.back().last && seed - stated_seeds_.back().last <= 1)
        stated_seeds_.back().last = seed;
    else if (stated_seeds_.size() <= max_listed_rejects)
        stated_seeds_.push_back({seed, seed});
}

void CheckResult::finish() {
    if (!stated_seeds_.empty() && stated_seeds_.size() <= max_listed_rejects)
        rejected_levels.seeds = SeedSet(stated_seeds_);
}

void CheckResult::note(const MapBatch::Entry& entry, std::string_view bytes) {
    if (!entry.error.empty()) {
        if (++unreadable > most_errors) return;
        errors.push_back(entry.error);
        unreadable_names.push_back(entry.origin.line > 0 ? entry.origin.name() : entry.origin.file);
        return;
    }
    if (keeps_texts_ && samples.size() < most_samples && bytes_seen_ < enough_sample_bytes) {
        samples.push_back({entry.place});
        bytes_seen_ += bytes.size();
    }
    if (is_named({entry.place}))
        kept_[entry.place] = {entry.origin, entry.format, std::string(keeps_texts_ ? bytes : "")};
}

bool CheckResult::is_named(LevelId id) const {
    return (!samples.empty() && id <= samples.back()) || names(in_millionths_, id) ||
           (survey.has_one_size() && names(survey.exact, id));
}

TallyView CheckResult::view() const {
    if (survey.has_one_size()) return {survey.exact, recipe, survey.least_size.x, survey.least_size.y};
    return {in_millionths_, recipe, millionths_size.x, millionths_size.y};
}

} // namespace karst
