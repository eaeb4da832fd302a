#pragma once
// The search behind `karst tune`. A setting is scored by how many seeds pass on their first attempt: retries would
// hide a poor setting behind a seed acceptance of 100%, and would make the hopeless settings the slowest to try.

#include "engine/store/recipe_source.hpp"
#include "engine/study/variation.hpp"
#include "engine/sweep/sweep.hpp"

namespace karst {

struct Trial {
    std::vector<std::size_t> choices; ///< see choices_of()
    std::string refusal{};            ///< why the recipe does not allow this setting; empty if it does
    std::uint64_t accepted = 0;
    std::vector<std::pair<std::string, std::uint64_t>> failures{}; ///< by reason, the seeds that it rejects

    [[nodiscard]] bool was_swept() const { return refusal.empty(); }
    [[nodiscard]] std::uint64_t failures_of(std::string_view reason) const;
    /// The commonest reason's name; empty if nothing failed.
    [[nodiscard]] std::string main_failure() const;
};

struct Tuning {
    RecipeSource source;
    std::vector<Variation> variations;
    SeedSet seeds;
    std::optional<Trial> unchanged{};   ///< the recipe as it is
    std::vector<Trial> trials{};        ///< in the order of choices_of(), and fewer if interrupted
    std::vector<std::size_t> ranking{}; ///< the swept trials, best first; of equals, the least changed first
    /// The best setting with its retries, on as many seeds that the trials did not use.
    std::optional<SweepResult> confirmation{};
    bool interrupted = false;
    bool is_of_runs = false; ///< a seed has several floors, and counts as the first that fails

    [[nodiscard]] std::string_view noun() const { return is_of_runs ? "run" : "level"; }
    /// Null if no setting passed a level.
    [[nodiscard]] const Trial* best() const;
    [[nodiscard]] double share(const Trial& trial) const;
    [[nodiscard]] Interval interval(const Trial& trial) const {
        return confidence_interval(trial.accepted, seeds.size());
    }
    /// Whether its interval overlaps that of the best.
    [[nodiscard]] bool rivals_best(const Trial& trial) const;
    [[nodiscard]] const std::string& value(const Trial& trial, std::size_t variation) const {
        return variations[variation].values[trial.choices[variation]];
    }
    /// KEY=VALUE for each variation, with spaces between.
    [[nodiscard]] std::string name(const Trial& trial) const;
    [[nodiscard]] RecipeSource source_of(const Trial& trial) const;
};

/// The seeds of a sweep that passed without a retry.
std::uint64_t first_attempt_passes(const Tally& tally);

/// Hears how many of all the seeds are done, and which setting is being tried.
using TuningProgress = std::function<void(std::uint64_t done, const std::string& note)>;

/// How many seeds a tuning judges at most.
std::uint64_t tuning_work(const std::vector<Variation>& variations, const SeedSet& seeds);

/// Backend::stop ends it early. Throws Error if the recipe refuses every setting.
Tuning run_tuning(RecipeSource source, std::vector<Variation> variations, SeedSet seeds, const SweepOptions& options,
                  const TuningProgress& progress);

/// See docs/reference/formats.md.
std::string tuning_json(const Tuning& tuning);

/// The trials laid out by the first two variations that have several values.
struct TuningMap {
    std::size_t across = 0;
    std::optional<std::size_t> down;             ///< nothing if only one varies
    bool hides_others = false;                   ///< more vary, and each cell holds the best over them
    std::vector<std::vector<const Trial*>> rows; ///< null where nothing was swept
};

TuningMap tuning_map(const Tuning& tuning);

/// What a table lists: all trials in order if they are few and one key varies, and otherwise the best `most`.
std::vector<const Trial*> listed_trials(const Tuning& tuning, std::size_t most);

} // namespace karst
