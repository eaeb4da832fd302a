#include "engine/store/second_chance.hpp"

#include "engine/store/row_reader.hpp"

namespace karst {
namespace {

using LogTexts = std::array<std::string, log_kinds.size()>;

SweepResult sweep_in_memory(const Recipe& recipe, const SeedSet& seeds, SweepOptions options, LogTexts& logs) {
    options.tries_out_source = false;
    options.keeps_rejected = nullptr;
    SweepResult result = run_sweep(recipe, seeds, options, [&](const SweepResult& /*so_far*/, const LogRows& rows) {
        logs[csv_log] += rows.all;
        logs[rejects_log] += rows.rejects;
        for (std::size_t row = 0; row < rows.pack.size(); ++row) logs[pack_log].append(rows.pack.line(row)) += '\n';
        return true;
    });
    if (result.covered != seeds) throw Stopped();
    return result;
}

void replace_rows(RowReader old_rows, RowReader new_rows, const SeedSet& seeds, LogWriter& writer) {
    for (const SeedRange range : seeds.ranges()) {
        if (range.first > 0) old_rows.copy_through(range.first - 1, &writer);
        old_rows.copy_through(range.last, nullptr);
        new_rows.copy_through(range.last, &writer);
    }
    old_rows.copy_through(UINT64_MAX, &writer);
}

/// Seeds that were too high to be examples may now be among the lowest. The list lacks their floors.
void refill_examples(SweepResult& result, const SweepOptions& options) {
    Examples& examples = result.tally.rejected_examples;
    SeedSet lowest;
    result.tally.rejected_seeds.for_each_seed([&](std::uint64_t seed) {
        if (lowest.size() < examples.most) lowest.append({seed, seed});
    });
    SeedSet known;
    for (const LevelId level : examples.levels) known.append({level.seed, level.seed});
    LogTexts unused;
    examples.merge(sweep_in_memory(result.recipe, lowest.without(known), options, unused).tally.rejected_examples);
}

} // namespace

// A search for the first seeds might have ended sooner, and a seed that was not reproducible has levels in the tally.
bool can_judge_hangs_again(const SweepResult& result) {
    const RejectedSeeds& listed = result.tally.rejected_seeds;
    const auto lacks_reason = [](RejectedSeeds::Row row) { return row.reason == Reason(Fault::none); };
    return !result.first && result.is_reproducible() && !listed.unlisted_from() &&
           std::none_of(listed.rows().begin(), listed.rows().end(), lacks_reason);
}

std::uint64_t judge_hangs_again(SweepResult& result, const SweepOptions& options, const LogWriter& old_logs,
                                LogWriter& new_logs) {
    SeedSet hung;
    for (const auto& [seed, reason] : result.tally.rejected_seeds.rows())
        if (reason == Reason(Fault::hung)) hung.append({seed, seed});
    LogTexts rows;
    const SweepResult again = sweep_in_memory(result.recipe, hung, options, rows);

    Tally& tally = result.tally;
    tally.remove_seeds_with(Fault::hung);
    if (hung.contains(tally.worst.seed)) tally.worst = again.tally.worst;
    tally.merge(again.tally);
    refill_examples(result, options);
    if (result.top) result.top->add(again.top->levels);
    result.timing.witnesses.merge(again.timing.witnesses);
    result.timing.seconds += again.timing.seconds;
    for (const LogKind kind : log_kinds)
        if (old_logs.file(kind) && (kind != pack_log || !result.top)) // the pack of a top list is made at the end
            replace_rows({old_logs.file(kind)->held_at(), kind}, {kind, rows[kind]}, hung, new_logs);
    return hung.size();
}

} // namespace karst
