#include "engine/study/tuning.hpp"

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/io/input.hpp"
#include "engine/io/paths.hpp"
#include "engine/study/recipe_values.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <set>

namespace karst {
namespace {

std::optional<double> number_in(std::string_view text) {
    double number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc{} || end != text.data() + text.size() || !std::isfinite(number)) return std::nullopt;
    return number;
}

/// How far each value of a variation is from the recipe's own, the farthest counting as 1.
std::vector<double> changes(const Variation& variation, const RecipeValue* own) {
    std::vector<double> distances(variation.values.size());
    if (own == nullptr) return distances;
    for (std::size_t i = 0; i < distances.size(); ++i) {
        const auto from = number_in(own->text);
        const auto to = number_in(variation.values[i]);
        distances[i] = from && to ? std::abs(*to - *from) : static_cast<double>(variation.values[i] != own->text);
    }
    const double farthest = *std::max_element(distances.begin(), distances.end());
    for (double& distance : distances) distance = farthest > 0 ? distance / farthest : 0;
    return distances;
}

/// As many seeds as `used` has, or all that are left: those above it, and then the lowest others.
SeedSet fresh_seeds(const SeedSet& used, Rng rng) {
    const RngInfo& limits = rng_table[static_cast<std::size_t>(rng)];
    std::vector<SeedRange> fresh;
    std::uint64_t wanted = used.size();
    const auto take = [&](std::uint64_t first, std::uint64_t available) {
        const std::uint64_t count = std::min(wanted, available);
        if (count > 0) fresh.push_back({first, first + count - 1});
        wanted -= count;
    };
    take(used.ranges().back().last + 1, limits.last_seed - used.ranges().back().last);
    std::uint64_t gap = limits.first_seed;
    for (const SeedRange range : used.ranges()) {
        take(gap, range.first - gap);
        gap = range.last + 1;
    }
    return SeedSet(std::move(fresh));
}

class Search {
public:
    Search(Tuning& tuning, const SweepOptions& options, const TuningProgress& progress)
        : tuning_(tuning), options_(options), settings_(count_settings(tuning.variations)),
          unchanged_(tuning.source.load()), own_values_(recipe_values(unchanged_)), progress_(progress) {}

    void run() {
        refuse_pointless_keys();
        tuning_.is_of_runs = unchanged_.floors > 1;
        for (std::size_t number = 0; number < settings_ && !tuning_.interrupted; ++number) try_setting(number);
        rank();
        if (tuning_.interrupted) return;
        if (tuning_.ranking.empty()) throw Error(tuning_.trials[0].refusal);
        if (Trial trial; score(unchanged_, trial, "the recipe as it is")) tuning_.unchanged = trial;
        if (tuning_.interrupted || tuning_.best() == nullptr) return;
        const Recipe best = load(*tuning_.best());
        tuning_.confirmation = sweep(best, fresh_seeds(tuning_.seeds, best.rng), "fresh seeds");
    }

private:
    [[nodiscard]] bool is_stopped() const { return options_.backend.stop != nullptr && *options_.backend.stop; }

    void refuse_pointless_keys() const {
        std::set<std::string> keys;
        for (const Variation& variation : tuning_.variations) {
            const RecipeValue* own = find_value(own_values_, variation.key);
            if (!keys.insert(own != nullptr ? own->key : variation.key).second)
                throw Error(concat("--vary: ", in_quotes(variation.key), " is varied twice"));
        }
        if (keys.contains("attempts"))
            throw Error("--vary: settings are compared by their first attempts, which attempts does not change");
    }

    [[nodiscard]] Recipe load(const Trial& trial) const { return tuning_.source_of(trial).load(); }

    /// Nothing if interrupted.
    std::optional<SweepResult> sweep(const Recipe& recipe, const SeedSet& seeds, const std::string& note) {
        SweepResult result = run_sweep(recipe, seeds, options_, [&](const SweepResult& so_far, const LogRows&) {
            progress_(done_ + so_far.covered.size(), note);
            return !is_stopped();
        });
        done_ += seeds.size();
        tuning_.interrupted = is_stopped();
        if (tuning_.interrupted) return std::nullopt;
        return result;
    }

    bool score(Recipe recipe, Trial& trial, const std::string& note) {
        recipe.attempts = 1;
        const std::optional<SweepResult> result = sweep(recipe, tuning_.seeds, note);
        if (!result) return false;
        trial.accepted = result->tally.accepted;
        for (const auto& [reason, failure] : result->tally.failures)
            if (failure.rejected_seeds > 0) trial.failures.emplace_back(recipe.name_of(reason), failure.rejected_seeds);
        return true;
    }

    void try_setting(std::size_t number) {
        Trial trial{choices_of(tuning_.variations, number)};
        try {
            if (!score(load(trial), trial, tuning_.name(trial))) return;
        } catch (const Error& error) {
            trial.refusal = error.what();
            done_ += tuning_.seeds.size();
            tuning_.interrupted = is_stopped();
        }
        tuning_.trials.push_back(std::move(trial));
    }

    void rank() {
        const std::vector<Trial>& trials = tuning_.trials;
        std::vector<double> change(trials.size());
        for (std::size_t v = 0; v < tuning_.variations.size(); ++v) {
            const Variation& variation = tuning_.variations[v];
            const std::vector<double> distances = changes(variation, find_value(own_values_, variation.key));
            for (std::size_t i = 0; i < trials.size(); ++i) change[i] += distances[trials[i].choices[v]];
        }
        for (std::size_t i = 0; i < trials.size(); ++i)
            if (trials[i].was_swept()) tuning_.ranking.push_back(i);
        std::sort(tuning_.ranking.begin(), tuning_.ranking.end(), [&](std::size_t a, std::size_t b) {
            return std::tuple(trials[b].accepted, change[a], a) < std::tuple(trials[a].accepted, change[b], b);
        });
    }

    Tuning& tuning_;
    const SweepOptions& options_;
    std::size_t settings_;
    Recipe unchanged_;
    std::vector<RecipeValue> own_values_;
    const TuningProgress& progress_;
    std::uint64_t done_ = 0;
};

} // namespace

std::uint64_t Trial::failures_of(std::string_view reason) const {
    const auto found =
        std::find_if(failures.begin(), failures.end(), [reason](const auto& entry) { return entry.first == reason; });
    return found != failures.end() ? found->second : 0;
}

std::string Trial::main_failure() const {
    const auto most = std::max_element(failures.begin(), failures.end(),
                                       [](const auto& a, const auto& b) { return a.second < b.second; });
    return most != failures.end() ? most->first : "";
}

const Trial* Tuning::best() const {
    return ranking.empty() || trials[ranking[0]].accepted == 0 ? nullptr : &trials[ranking[0]];
}

double Tuning::share(const Trial& trial) const { return ratio(trial.accepted, seeds.size()); }

bool Tuning::rivals_best(const Trial& trial) const {
    return best() != nullptr && trial.was_swept() && interval(trial).high >= interval(*best()).low;
}

std::string Tuning::name(const Trial& trial) const {
    std::string words;
    for (std::size_t i = 0; i < variations.size(); ++i)
        words += concat(i > 0 ? " " : "", variations[i].key, '=', value(trial, i));
    return words;
}

RecipeSource Tuning::source_of(const Trial& trial) const {
    RecipeSource changed = source;
    for (std::size_t i = 0; i < variations.size(); ++i)
        changed.varied.push_back(concat(variations[i].key, '=', value(trial, i)));
    return changed;
}

std::uint64_t first_attempt_passes(const Tally& tally) { return tally.attempts.empty() ? 0 : tally.attempts[0]; }

std::uint64_t tuning_work(const std::vector<Variation>& variations, const SeedSet& seeds) {
    return seeds.size() * (count_settings(variations) + 2); // with the recipe as it is, and the confirmation
}

Tuning run_tuning(RecipeSource source, std::vector<Variation> variations, SeedSet seeds, const SweepOptions& options,
                  const TuningProgress& progress) {
    if (seeds.size() == 0) throw Error("--seeds: there are no seeds to tune on");
    if (source.is_file() && is_stream(source.name) && !source.text) // a pipe cannot be read again
        source.text = read_file(source.name, max_result_bytes);
    Tuning tuning{std::move(source), std::move(variations), std::move(seeds)};
    Search(tuning, options, progress).run();
    return tuning;
}

TuningMap tuning_map(const Tuning& tuning) {
    std::vector<std::size_t> varied;
    for (std::size_t i = 0; i < tuning.variations.size(); ++i)
        if (tuning.variations[i].values.size() > 1) varied.push_back(i);
    TuningMap map{varied.empty() ? 0 : varied[0], {}, varied.size() > 2, {}};
    if (varied.size() > 1) map.down = varied[1];
    map.rows.assign(map.down ? tuning.variations[*map.down].values.size() : 1,
                    std::vector<const Trial*>(tuning.variations[map.across].values.size()));
    for (const std::size_t number : tuning.ranking) {
        const Trial& trial = tuning.trials[number];
        const Trial*& cell = map.rows[map.down ? trial.choices[*map.down] : 0][trial.choices[map.across]];
        if (cell == nullptr) cell = &trial;
    }
    return map;
}

std::vector<const Trial*> listed_trials(const Tuning& tuning, std::size_t most) {
    constexpr std::size_t few = 60;
    std::vector<const Trial*> listed;
    if (tuning.trials.size() <= few && !tuning_map(tuning).down)
        for (const Trial& trial : tuning.trials) listed.push_back(&trial);
    else
        for (std::size_t i = 0; i < std::min(most, tuning.ranking.size()); ++i)
            listed.push_back(&tuning.trials[tuning.ranking[i]]);
    return listed;
}

} // namespace karst
