// Lots of consecutive seeds are judged in parallel and joined in seed order.
// So at any moment the result is exactly that of a sweep over the first so many seeds.

#include "engine/sweep/sweep.hpp"

#include "engine/sweep/source.hpp"

#include <chrono>

namespace karst {
namespace {

using Clock = std::chrono::steady_clock;

double seconds_since(Clock::time_point start) { return std::chrono::duration<double>(Clock::now() - start).count(); }

MetricSet measured_metrics(const Recipe& recipe, const SweepOptions& options) {
    MetricSet metrics = recipe.reported_metrics() | options.extra_metrics;
    if (options.heat_map) metrics.set(index_of(options.heat_map->first)).set(index_of(options.heat_map->second));
    if (options.top) metrics.set(index_of(options.top->metric));
    return metrics;
}

/// A seeded source as the pipeline sees it: it deals seeds in lots whose size follows the speed so far.
class SeedDealer {
public:
    struct Lot {
        SeedSet seeds;
        double seconds = 0;
    };

    struct LotMaker {
        std::unique_ptr<Maker> maker;

        void make(Lot& lot, Ledger& ledger, std::uint64_t most_accepted = UINT64_MAX) const {
            const Clock::time_point start = Clock::now();
            maker->make(lot.seeds, ledger, most_accepted);
            lot.seconds = seconds_since(start);
        }
    };

    SeedDealer(const SweepResult& start, const SeedSet& seeds, const SweepOptions& options)
        : recipe_(start.recipe), options_(options), cursor_(seeds),
          most_lot_seeds_(std::max<std::uint64_t>(1, seeds.size() / 2 / options.threads)) {
        cursor_.take(start.covered.size());
    }

    /// Throws Error if the source is of no use.
    void try_out(const SeedSet& seeds, const SampleLevels& known) {
        if (options_.tries_out_source) try_out_ = options_.source->try_out(recipe_, seeds, options_.backend);
        try_out_.levels.insert(known.begin(), known.end());
        if (try_out_.seed_seconds == 0) return;
        constexpr double most_on_a_guess = 256;
        const double seeds_per_start = try_out_.start_seconds / try_out_.seed_seconds;
        lot_seeds_ = static_cast<std::uint64_t>(std::clamp(starts_per_lot * seeds_per_start, 1.0, most_on_a_guess));
        // A further thread gains nothing by a lot that is done sooner than it is started.
        most_lot_seeds_ =
            std::max(most_lot_seeds_, static_cast<std::uint64_t>(std::min(seeds_per_start, most_on_a_guess)));
    }

    bool deal(Lot& lot) {
        lot.seeds = cursor_.take(std::min<std::uint64_t>(lot_seeds_, most_lot_seeds_));
        return lot.seeds.size() > 0;
    }

    [[nodiscard]] std::unique_ptr<LotMaker> new_maker() const {
        LotMaker lots{options_.source->new_maker(recipe_, options_.backend, measured_metrics(recipe_, options_))};
        lots.maker->learn(try_out_);
        return std::make_unique<LotMaker>(std::move(lots));
    }

    void learn_from(const Lot& lot, std::uint64_t levels, double sweep_seconds) {
        const double most_levels = try_out_.seed_seconds > 0 ? 1 << 18 : 1 << 13;
        const double most_growth = try_out_.start_seconds > 0 ? 64 : 4; // small lots are dear if each has a start
        const double seconds =
            std::max(starts_per_lot * try_out_.start_seconds, options_.source->lot_seconds(sweep_seconds));
        const double growth =
            std::min({most_growth, seconds / std::max(lot.seconds, 1e-9), most_levels / static_cast<double>(levels)});
        lot_seeds_ =
            std::max<std::uint64_t>(1, static_cast<std::uint64_t>(growth * static_cast<double>(lot.seeds.size())));
    }

private:
    static constexpr double starts_per_lot = 10; ///< a lot lasts at least as long as so many starts

    const Recipe& recipe_;
    const SweepOptions& options_;
    SeedCursor cursor_;
    std::uint64_t most_lot_seeds_; ///< so that a short sweep has work for every thread
    TryOut try_out_;
    std::atomic<std::uint64_t> lot_seeds_ = 1;
};

class Sweep {
public:
    Sweep(const SweepResult& start, const SeedSet& seeds, const SweepOptions& options, const SweepListener& listener)
        : listener_(listener), dealer_(start, seeds, options),
          plan_{start.recipe,
                options,
                VerdictColumns(start.recipe, measured_metrics(start.recipe, options)),
                blank_result(start.recipe, options).tally,
                !options.source->id().is_steps(),
                options.source->id().floors_of(start.recipe)},
          result_(start), earlier_seconds_(start.timing.seconds) {
        result_.source = options.source;
        result_.timing.threads = options.threads;
        result_.timing.isa = options.backend.kernels->name;
    }

    SweepResult run(const SeedSet& seeds) {
        if (result_.has_enough() || result_.covered.size() == seeds.size()) return std::move(result_);
        try {
            dealer_.try_out(seeds, result_.timing.generator.levels);
        } catch (const Stopped&) {
            return std::move(result_);
        }
        judge_in_order(dealer_, plan_, result_.timing.threads,
                       [this](Lot& lot, Ledger& ledger) { return cut_to_first(lot, ledger) && join(lot, ledger); });
        return std::move(result_);
    }

private:
    using Lot = SeedDealer::Lot;

    /// Only now is it known where in the lot the last wanted seed lies, so it is judged again up to there.
    /// False if that is stopped.
    bool cut_to_first(Lot& lot, Ledger& ledger) {
        if (!result_.first || result_.tally.accepted + ledger.tally.accepted < result_.first->wanted) return true;
        // The proof that a program does not repeat itself may lie past the cut, and must not be lost.
        if (ledger.tally.of(Reason(Fault::not_reproducible)).levels > 0) return true;
        ledger.open(plan_);
        try {
            dealer_.new_maker()->make(lot, ledger, result_.first->wanted - result_.tally.accepted);
        } catch (const Stopped&) {
            return false;
        }
        lot.seeds = SeedCursor(lot.seeds).take(ledger.tally.seeds());
        return true;
    }

    bool join(const Lot& lot, const Ledger& ledger) {
        if (result_.first) result_.first->add(ledger.accepted);
        if (result_.top) result_.top->add(ledger.ranked);
        for (const SeedRange range : lot.seeds.ranges()) result_.covered.append(range);
        result_.tally.merge(ledger.tally);
        result_.timing.witnesses.merge(ledger.witnesses);
        for (std::size_t i = 0; i < ledger.stage_seconds.size(); ++i)
            result_.timing.stage_seconds[i] += ledger.stage_seconds[i];
        const double seconds = seconds_since(start_);
        result_.timing.seconds = earlier_seconds_ + seconds;
        dealer_.learn_from(lot, ledger.tally.levels, seconds);
        return (!listener_ || listener_(result_, ledger.rows)) && !result_.has_enough();
    }

    const SweepListener& listener_;
    SeedDealer dealer_;
    LedgerPlan plan_;
    SweepResult result_;
    double earlier_seconds_;
    Clock::time_point start_ = Clock::now();
};

} // namespace

SweepResult blank_result(const Recipe& recipe, const SweepOptions& options) {
    SweepResult result{
        recipe,
        {},
        {},
        {0, options.threads, options.backend.kernels->name, 0, std::vector<double>(recipe.steps.size() + 1)},
        measured_metrics(recipe, options)};
    std::tie(result.tally.heat_x, result.tally.heat_y) =
        options.heat_map.value_or(std::pair(Metric::open, recipe.has_stairs ? Metric::exit_distance : Metric::regions));
    result.source = options.source;
    if (options.top) result.top = TopLevels{*options.top};
    if (options.first) result.first = FirstLevels{*options.first};
    return result;
}

void require_seeds(const Recipe& recipe, const SeedSet& seeds) {
    if (seeds.size() == 0) return;
    require_seed(recipe.rng, seeds.ranges().front().first);
    require_seed(recipe.rng, seeds.ranges().back().last);
}

SweepResult continue_sweep(const SweepResult& start, const SeedSet& seeds, const SweepOptions& options,
                           const SweepListener& listener) {
    require_seeds(start.recipe, seeds);
    return Sweep(start, seeds, options, listener).run(seeds);
}

SweepResult run_sweep(const Recipe& recipe, const SeedSet& seeds, const SweepOptions& options,
                      const SweepListener& listener) {
    return continue_sweep(blank_result(recipe, options), seeds, options, listener);
}

} // namespace karst
