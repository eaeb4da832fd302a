#include "engine/sweep/programs/program_maker.hpp"

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"

#include <chrono>

namespace karst {
namespace {

std::uint64_t middle_of(SeedRange seeds) { return seeds.first + (seeds.last - seeds.first) / 2; }

std::uint64_t seed_at(SeedRange seeds, std::uint64_t place) {
    return seeds.first + std::min(place, seeds.last - seeds.first);
}

std::vector<Outcome> copy_of(SeedOutcomes outcomes) { return {outcomes.begin(), outcomes.end()}; }

std::vector<Outcome> not_reproducible(SeedOutcomes outcomes, std::string incident) {
    std::vector<Outcome> marked = copy_of(outcomes);
    marked[0].verdict.add(Reason(Fault::not_reproducible));
    marked[0].incident = std::move(incident);
    return marked;
}

} // namespace

const Outcome& ProgramMaker::settle(LevelId level, const StageObserver* /*observer*/) {
    const auto floor = static_cast<std::size_t>(std::max(level.floor, 1));
    if (settled_.empty() || settled_[0].seed != level.seed || floors_shown_[floor]) {
        settled_ = {}; // lest it outlast a run that is stopped
        settled_ = alone_.run_alone(level.seed);
        floors_shown_.reset();
    }
    floors_shown_.set(floor);
    shown_ = &settled_[std::min(floor, settled_.size()) - 1];
    return *shown_;
}

void ProgramMaker::record(SeedOutcomes outcomes, Ledger& ledger) const {
    const std::uint64_t rejected_before = ledger.tally.rejected;
    for (const Outcome& outcome : outcomes) ledger.add(outcome, true);
    if (!outcomes[0].has_level()) return; // which may be the machine's doing
    ledger.witnesses.offer(outcomes[0].seed, ledger.tally.rejected == rejected_before,
                           [&] { return batch_.hash_of(outcomes); });
}

void ProgramMaker::enter(SeedOutcomes outcomes, SeedRange batch, Ledger& ledger) {
    std::string difference = outcomes[0].has_level() ? repeats_.difference(outcomes, batch) : "";
    if (difference.empty()) return record(outcomes, ledger);
    record(not_reproducible(outcomes, std::move(difference)), ledger);
}

void ProgramMaker::enter_alone(const Task& task, Ledger& ledger) {
    const SeedOutcomes outcomes = batch_.run_alone(task.seeds.first);
    const std::chrono::duration<double> quick(program_.timeout_seconds / 2);
    if (outcomes[0].has_level() && task.parts_began && std::chrono::steady_clock::now() - *task.parts_began < quick)
        return record(not_reproducible(outcomes, "a batch up to this seed hung, but its parts are quick"), ledger);
    enter(outcomes, {task.seeds.first, task.seeds.first}, ledger);
}

/// After a mishap, all is as it was.
std::optional<Mishap> ProgramMaker::try_batch(SeedRange seeds, Ledger& ledger, std::uint64_t most_accepted) {
    Ledger ledger_before = ledger;
    RepeatCheck::Counts counts_before = repeats_.counts;
    std::optional<Mishap> mishap = batch_.run(seeds, [&](SeedOutcomes outcomes) {
        if (ledger.tally.accepted < most_accepted) enter(outcomes, seeds, ledger);
    });
    if (mishap) {
        ledger = std::move(ledger_before);
        repeats_.counts = std::move(counts_before);
    }
    return mishap;
}

/// A seed that fails alone, or nothing. It is most likely where the output ended, but a buffer can hide any number of
/// levels.
std::vector<Outcome> ProgramMaker::find_culprit(SeedRange seeds, const Mishap& mishap) {
    constexpr std::uint64_t most_guesses = 4;
    const std::uint64_t first_guess = std::max<std::uint64_t>(mishap.levels, 1) - 1;
    for (std::uint64_t place = first_guess; place < first_guess + most_guesses && place <= seeds.last - seeds.first;
         ++place)
        if (const SeedOutcomes given = alone_.run_alone(seeds.first + place); !given[0].has_level())
            return copy_of(given);

    // Short runs that end well cost less than one that hangs, so the search widens from the front.
    if (mishap.fault != Fault::unreadable) seeds.first = seed_at(seeds, first_guess);
    for (std::uint64_t length = most_guesses; seeds.first < seeds.last;) {
        const SeedRange front{seeds.first, std::min(seed_at(seeds, length - 1), middle_of(seeds))};
        if (batch_.run(front)) {
            seeds = front;
            length = 1;
        } else {
            seeds.first = front.last + 1;
            length = 2 * (front.last - front.first + 1);
        }
    }
    const SeedOutcomes given = alone_.run_alone(seeds.first);
    return given[0].has_level() ? std::vector<Outcome>() : copy_of(given);
}

/// For a batch that fails although its seeds do not: the last seed of its shortest front part that fails.
std::vector<Outcome> ProgramMaker::blame_history(SeedRange seeds, const Mishap& mishap) {
    if (mishap.fault == Fault::unreadable && batch_.run({seeds.first, seeds.first + 1}) && mishap.levels <= 1)
        throw Error(concat("the command gives a level for one seed, but not ", seeds.last - seeds.first + 1,
                           " for the seeds ", seeds.first, "..", seeds.last, ": ", mishap.cause,
                           "\nPrint an empty line after each text map, or JSON a line. Other formats need {seed}."));
    SeedRange suspects{seed_at(seeds, std::max<std::uint64_t>(mishap.levels, 1) - 1), seeds.last};
    if (!batch_.run(seeds)) suspects.first = suspects.last = seed_at(seeds, mishap.levels); // it failed by chance
    while (suspects.first < suspects.last) {
        if (const std::uint64_t middle = middle_of(suspects); batch_.run({seeds.first, middle}))
            suspects.last = middle;
        else
            suspects.first = middle + 1;
    }
    const SeedOutcomes given = alone_.run_alone(suspects.first);
    if (!given[0].has_level()) return copy_of(given);
    return not_reproducible(
        given, concat("it has a level alone, but not in a batch from seed ", seeds.first, ": ", mishap.cause));
}

void ProgramMaker::split_batch(SeedRange seeds, const Mishap& mishap) {
    std::vector<Outcome> culprit = find_culprit(seeds, mishap);
    if (culprit.empty() && mishap.fault == Fault::hung) { // slow seeds behind a buffer, unless the parts are quick
        constexpr std::uint64_t most_parts = 32;
        tasks_.push_back({{seeds.last, seeds.last}, {}, std::chrono::steady_clock::now()});
        const SeedSet all({{seeds.first, seeds.last - 1}});
        const std::uint64_t parts = std::min(most_parts, all.size());
        for (std::uint64_t part = parts; part-- > 0;) tasks_.push_back({all.shard(part, parts).ranges().front()});
        return;
    }
    if (culprit.empty()) culprit = blame_history(seeds, mishap);
    const std::uint64_t seed = culprit[0].seed;
    if (seed < seeds.last) tasks_.push_back({{seed + 1, seeds.last}});
    tasks_.push_back({{seed, seed}, std::move(culprit)});
    if (seed > seeds.first) tasks_.push_back({{seeds.first, seed - 1}});
}

void ProgramMaker::make(const SeedSet& seeds, Ledger& ledger, std::uint64_t most_accepted) {
    tasks_.clear();
    settled_ = {};
    for (auto range = seeds.ranges().rbegin(); range != seeds.ranges().rend(); ++range) tasks_.push_back({*range});
    while (!tasks_.empty() && ledger.tally.accepted < most_accepted) {
        const Task task = std::move(tasks_.back());
        tasks_.pop_back();
        if (!task.known.empty()) {
            record(task.known, ledger);
        } else if (task.seeds.first == task.seeds.last || !program_.takes_batches()) {
            if (task.seeds.first < task.seeds.last) tasks_.push_back({{task.seeds.first + 1, task.seeds.last}});
            enter_alone(task, ledger);
        } else if (const std::optional<Mishap> mishap = try_batch(task.seeds, ledger, most_accepted)) {
            split_batch(task.seeds, *mishap);
        }
    }
}

} // namespace karst
