#include "engine/sweep/files/check_result.hpp"

#include "engine/sweep/csv_log.hpp"

#include <algorithm>

namespace karst {
namespace {

constexpr std::size_t most_samples = 100;
constexpr std::size_t enough_sample_bytes = std::size_t{4} << 20;

/// Adds the places of the levels that a tally names.
void list_named(const Tally& tally, std::vector<std::uint64_t>& places) {
    const auto add_all = [&](const Examples& examples) {
        for (const LevelId level : examples.levels) places.push_back(level.seed);
    };
    places.push_back(tally.worst.seed);
    add_all(tally.rejected_examples);
    for (const auto& [reason, failure] : tally.failures) add_all(failure.examples);
    for (const auto& [metric, values] : tally.metrics)
        places.insert(places.end(), {values.min.level.seed, values.max.level.seed});
}

} // namespace

void MapSurvey::add(const JudgedMap& map) {
    least_size = {std::min(least_size.x, map.size.x), std::min(least_size.y, map.size.y)};
    greatest_size = {std::max(greatest_size.x, map.size.x), std::max(greatest_size.y, map.size.y)};
    if (map.verdict.metrics[Metric::open] == std::int64_t{map.size.x} * map.size.y) ++levels_without_wall;
    conventions |= map.conventions;
}

CheckResult::CheckResult(const Recipe& judged_by, bool keeps_texts) : recipe(judged_by), keeps_texts_(keeps_texts) {
    exact_.heat_y = in_millionths_.heat_y = Metric::exit_distance;
    exact_.rejected_seeds = in_millionths_.rejected_seeds = {{}, 0, std::nullopt}; // rejected_levels lists them
}

// Levels are counted here, and not by their makers: a batch is so small that merging its tally would cost more.
void CheckResult::add(const MapBatch& batch) {
    for (std::size_t i = 0; i < batch.entries.size(); ++i) {
        const MapBatch::Entry& entry = batch.entries[i];
        entry.error.empty() ? count(entry, batch.judged[i]) : note_unreadable(entry);
        if (entry.origin.seed) note_seed(*entry.origin.seed);
    }
    keep_named(batch);
}

void CheckResult::count(const MapBatch::Entry& entry, const JudgedMap& map) {
    survey.add(map);
    if (survey.has_one_size()) exact_.add({entry.place}, map.verdict, true);
    in_millionths_.add({entry.place}, scaled_.of(map.verdict, map.size, recipe), true);
    if (!map.verdict.accepted()) rejected_levels.add(entry.origin, reason_names(map.verdict.reasons, recipe));
    if (keeps_texts_ && samples.size() < most_samples && bytes_seen_ < enough_sample_bytes) {
        samples.push_back({entry.place});
        bytes_seen_ += entry.size;
    }
}

void CheckResult::note_unreadable(const MapBatch::Entry& entry) {
    rejected_levels.add(entry.origin, reason_names({Reason(Fault::unreadable)}, recipe));
    if (++unreadable > most_errors) return;
    errors.push_back(entry.error);
    unreadable_names.push_back(entry.origin.line > 0 ? entry.origin.name() : entry.origin.file);
}

// A tally drops the name of a level only for that of a newer one.
void CheckResult::keep_named(const MapBatch& batch) {
    if (batch.entries.empty()) return;
    named_.clear();
    for (const LevelId sample : samples) named_.push_back(sample.seed);
    list_named(in_millionths_, named_);
    if (survey.has_one_size()) list_named(exact_, named_);
    const std::size_t kept_before = kept_.size();
    for (const std::uint64_t place : named_) {
        if (place < batch.entries.front().place) continue;
        const MapBatch::Entry& entry = batch.entries[place - batch.entries.front().place];
        kept_[place] = {entry.origin, entry.format, std::string(keeps_texts_ ? batch.text_of(entry).bytes : "")};
    }
    if (kept_.size() == kept_before) return;
    std::sort(named_.begin(), named_.end());
    std::erase_if(kept_,
                  [&](const auto& kept) { return !std::binary_search(named_.begin(), named_.end(), kept.first); });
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

TallyView CheckResult::view() const {
    if (survey.has_one_size()) return {exact_, recipe, survey.least_size.x, survey.least_size.y};
    return {in_millionths_, recipe, millionths_size.x, millionths_size.y};
}

} // namespace karst
