#pragma once
// Sources that make the levels of any seed on demand. Implementing these two classes is all it takes to get
// checkpoints, shards, searches, packs and pages.

#include "engine/recipe/source_id.hpp"
#include "engine/sweep/imprint.hpp"
#include "engine/sweep/ledger.hpp"

namespace karst {

/// What a source finds out about itself before a sweep.
struct TryOut {
    double start_seconds = 0; ///< what each lot costs, however small it is
    double seed_seconds = 0;  ///< what each seed adds; measured only where a start is dear
    SampleLevels levels{};    ///< which the sweep must give again
};

/// Sees a level as it was after a step, which has a name such as "step 3 (link)" or "stage doors".
using StageVisitor = std::function<void(const std::string& name, const Level& level)>;

/// Makes and judges a source's levels. It belongs to one thread. Its functions may throw Stopped and Error.
class Maker {
public:
    Maker() = default;
    Maker(const Maker&) = delete;
    Maker& operator=(const Maker&) = delete;
    virtual ~Maker() = default;

    /// Comes before make(), if at all.
    virtual void learn(const TryOut& /*try_out*/) {}

    /// Adds every level of the seeds to the ledger, in order. It ends early with the seed that brings the ledger's
    /// accepted ones to `most_accepted`.
    virtual void make(const SeedSet& seeds, Ledger& ledger, std::uint64_t most_accepted) = 0;

    /// The attempt that settles this seed and floor. Like the next, it is valid until another is made.
    virtual const Outcome& settle(LevelId level, const StageObserver* observer) = 0;
    /// Exactly this level. In both, a source without steps shows the observer nothing.
    virtual const Outcome& make_again(LevelId level, const StageObserver* observer) = 0;
    /// For the level that one of those two made last.
    virtual Explanation explain(bool with_solution) = 0;
    /// Likewise. The last stage is the level as its steps left it. A program that prints no stages shows none.
    virtual void show_stages(const StageVisitor& visit) = 0;
};

/// It never changes, so threads may share it.
class SeededSource : public std::enable_shared_from_this<SeededSource> {
public:
    explicit SeededSource(SourceId id) : id_(std::move(id)) {}
    SeededSource(const SeededSource&) = delete;
    SeededSource& operator=(const SeededSource&) = delete;
    virtual ~SeededSource() = default;

    [[nodiscard]] const SourceId& id() const { return id_; }
    /// False for a source that is only known from a file, and for worlds, which have no level to show.
    [[nodiscard]] virtual bool is_at_hand() const { return true; }

    /// The same source, with as many levels a seed as the one that a file records.
    [[nodiscard]] virtual std::shared_ptr<const SeededSource> printing_as(const SourceId& /*recorded*/) const {
        return shared_from_this();
    }

    /// The recipe and this source must outlive the maker. Throws Error if it is only known from a file.
    [[nodiscard]] virtual std::unique_ptr<Maker> new_maker(const Recipe& recipe, const Backend& backend,
                                                           const MetricSet& extra) const = 0;

    /// Comes before a sweep, and throws Error if the source gives no levels at all.
    [[nodiscard]] virtual TryOut try_out(const Recipe& /*recipe*/, const SeedSet& /*seeds*/,
                                         const Backend& /*backend*/) const {
        return {};
    }

    /// For a source that can change while its id stays. It makes the levels of these few seeds.
    [[nodiscard]] virtual Imprint imprint(const Recipe& /*recipe*/, const SeedSet& /*seeds*/,
                                          const Backend& /*backend*/) const {
        return {};
    }

    /// For such a source, what SampleLevels holds of one seed. Nothing if it hangs, which may be the machine's doing.
    [[nodiscard]] virtual std::optional<std::uint64_t> hash_of_seed(const Recipe& /*recipe*/, std::uint64_t /*seed*/,
                                                                    const Backend& /*backend*/) const {
        return std::nullopt;
    }

    /// How long a lot of seeds should take, so far into a sweep: long enough that joining it costs little, and a small
    /// part of the time so far, so that the threads of a short sweep end together.
    [[nodiscard]] virtual double lot_seconds(double sweep_seconds) const;

private:
    SourceId id_;
};

using SourcePointer = std::shared_ptr<const SeededSource>;

/// The recipe's own steps.
SourcePointer step_source();

/// The source that a file names. Only a recipe's steps are at hand.
SourcePointer recorded_source(SourceId id);

} // namespace karst
