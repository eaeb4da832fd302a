#include "engine/world/builder/world_seeds.hpp"

#include "engine/core/error.hpp"
#include "engine/core/hash.hpp"
#include "engine/core/text.hpp"
#include "engine/world/builder/builder.hpp"

#include <filesystem>
#include <random>

namespace karst {
namespace {

/// Only its owner can enter it, and it goes with all that it holds.
class TemporaryFolder {
public:
    TemporaryFolder() {
        std::random_device entropy;
        std::error_code error;
        const std::filesystem::path parent = std::filesystem::temp_directory_path(error);
        path_ = parent / ("karst-worlds-" + hash_text(std::uint64_t{entropy()} << 32 | entropy()));
        if (error || !std::filesystem::create_directory(path_, error))
            throw Error(concat("cannot make a temporary folder for the worlds: ", error.message()));
        std::filesystem::permissions(path_, std::filesystem::perms::owner_all, error);
    }
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;
    ~TemporaryFolder() {
        std::error_code ignored;
        std::filesystem::remove_all(path_, ignored);
    }

    [[nodiscard]] std::string file(const std::string& name) const { return (path_ / name).string(); }

private:
    std::filesystem::path path_;
};

class WorldMaker : public Maker {
public:
    WorldMaker(const Recipe& recipe, Backend backend, const MetricSet& extra)
        : recipe_(recipe), options_{.backend = std::move(backend), .extra_metrics = extra} {
        // A recipe with stairs reports these of its levels.
        options_.extra_metrics.reset(index_of(Metric::exit_distance)).reset(index_of(Metric::exit_ratio));
    }

    void make(const SeedSet& seeds, Ledger& ledger, std::uint64_t most_accepted) override {
        for (const SeedRange range : seeds.ranges())
            for (std::uint64_t offset = 0; offset <= range.last - range.first; ++offset) {
                if (ledger.tally.accepted >= most_accepted) return;
                for (int attempt = 0; attempt == 0 || !settles(); ++attempt) {
                    make_again({range.first + offset, attempt}, nullptr);
                    ledger.add(outcome_, settles(), {}, Point{recipe_.width, recipe_.height});
                }
            }
    }

    const Outcome& settle(LevelId level, const StageObserver* /*observer*/) override { return build(level.seed, {}); }
    const Outcome& make_again(LevelId level, const StageObserver* /*observer*/) override {
        return build(level.seed, level.attempt);
    }
    Explanation explain(bool /*with_solution*/) override { return {}; }
    void show_stages(const StageVisitor& /*visit*/) override {}

private:
    [[nodiscard]] bool settles() const {
        return outcome_.verdict.accepted() || outcome_.attempt + 1 == recipe_.attempts;
    }

    const Outcome& build(std::uint64_t seed, std::optional<int> attempt) {
        options_.seed = outcome_.seed = seed;
        options_.attempt = attempt;
        const TemporaryFolder folder;
        const BuiltWorld built = WorldBuilder(recipe_, options_).build(folder.file("world"), [&](const WorldProgress&) {
            options_.backend.heed_stop();
        });
        outcome_.attempt = built.attempt;
        outcome_.verdict = built.verdict;
        return outcome_;
    }

    const Recipe& recipe_;
    WorldOptions options_;
    Outcome outcome_;
};

class WorldSeeds : public SeededSource {
public:
    WorldSeeds() : SeededSource(SourceId::of_worlds()) {}

    [[nodiscard]] bool is_at_hand() const override { return false; } // so no page draws one

    [[nodiscard]] std::unique_ptr<Maker> new_maker(const Recipe& recipe, const Backend& backend,
                                                   const MetricSet& extra) const override {
        return std::make_unique<WorldMaker>(recipe, backend, extra);
    }
};

} // namespace

SourcePointer world_seeds() { return std::make_shared<WorldSeeds>(); }

} // namespace karst
