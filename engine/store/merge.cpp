#include "engine/store/merge.hpp"

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"

#include <algorithm>

namespace karst {
namespace {

void add_timing(Timing& sum, const Timing& part) {
    sum.seconds += part.seconds;
    sum.threads = std::max(sum.threads, part.threads);
    if (sum.isa != part.isa) sum.isa = "mixed";
    sum.resumed_seeds += part.resumed_seeds;
    sum.parts += part.parts;
    sum.generator.merge(part.generator);
    for (std::size_t i = 0; i < sum.stage_seconds.size(); ++i) sum.stage_seconds[i] += part.stage_seconds[i];
}

} // namespace

void Merger::require_same_job(const SweepResult& part, const std::string& path) {
    const auto refuse = [&](const std::string& why) {
        throw Error(concat("cannot merge ", parts_[0].path, " with ", path, ", which has ", why));
    };
    Imprint& ours = sum_->timing.generator;
    const Imprint& theirs = part.timing.generator;
    Job settings = job_settings(part);
    // Another machine may have the same generator under another path, or in another build.
    const bool has_other_command = settings.source_hash != settings_.source_hash;
    if (ours.shares_a_level(theirs)) settings.source_hash = settings_.source_hash;
    if (settings != settings_) refuse(job_difference(settings, settings_));
    // A generator that does not repeat itself differs anyway, and the merged result fails for that.
    if (const std::string level = ours.changed_level(theirs);
        !level.empty() && part.is_reproducible() && sum_->is_reproducible())
        refuse("another generator: " + level);
    const std::string change = has_other_command ? "the command has changed" : ours.changed_file(theirs);
    if (change.empty()) return;
    if (!ours.shares_a_level(theirs)) refuse("another generator: " + change);
    ours.doubt =
        concat(path, ": ", change, " since ", parts_[0].path, ", but the levels that both sampled are the same");
}

void Merger::add(const SweepResult& part, const std::string& path) {
    if (part.first) throw Error(path + " was made with --first, whose results cannot be merged");
    if (!sum_) {
        sum_ = part;
        settings_ = job_settings(part);
    } else {
        require_same_job(part, path);
        sum_->tally.merge(part.tally);
        if (part.top) sum_->top->add(part.top->levels);
        add_timing(sum_->timing, part.timing);
    }
    const SeedSet& planned = part.timing.planned.size() > 0 ? part.timing.planned : part.covered;
    planned_ = planned_.with(planned);
    all_single_ranges_ = all_single_ranges_ && planned.ranges().size() <= 1;
    parts_.push_back({path, part.covered, part.timing.logs});
}

SeedSet Merger::covered() const {
    struct Piece {
        SeedRange range;
        const Part* part;
    };
    std::vector<Piece> pieces;
    for (const Part& part : parts_)
        for (const SeedRange range : part.covered.ranges()) pieces.push_back({range, &part});
    std::sort(pieces.begin(), pieces.end(),
              [](Piece a, Piece b) { return std::pair(a.range.first, a.part) < std::pair(b.range.first, b.part); });
    SeedSet seeds;
    for (std::size_t i = 0; i < pieces.size(); ++i) {
        if (i > 0 && pieces[i].range.first <= pieces[i - 1].range.last) {
            const Part& a = *pieces[i - 1].part;
            const Part& b = *pieces[i].part;
            throw Error(concat(a.path, " and ", b.path, " overlap: both hold the seeds ",
                               a.covered.without(a.covered.without(b.covered)).text()));
        }
        seeds.append(pieces[i].range);
    }
    return seeds;
}

SweepResult Merger::result() const {
    SweepResult result = sum_.value();
    result.covered = covered();
    result.timing.logs = {};
    result.timing.packed_levels.reset();
    SeedSet& planned = result.timing.planned = planned_;
    if (const auto& ranges = planned_.ranges();
        all_single_ranges_ && ranges.size() > 1 && ranges.back().last - ranges.front().first < max_sweep_seeds)
        planned = SeedSet({{ranges.front().first, ranges.back().last}});
    if (planned == result.covered) planned = {};
    return result;
}

} // namespace karst
