#include "tools/device/chunk_source.hpp"

#include "engine/core/hash.hpp"
#include "engine/core/text.hpp"
#include "engine/recipe/chunks.hpp"
#include "tools/device/job.hpp"

#include <algorithm>

namespace karst::device {
namespace {

class NumberedChunks : public Maker {
public:
    NumberedChunks(const Recipe& recipe, Chunks chunks, const Backend& backend)
        : recipe_(recipe), chunks_(chunks), maker_(recipe, chunks.world_seed, backend) {}

    void make(const SeedSet& numbers, Ledger& ledger, std::uint64_t most_accepted) override {
        for_seeds(numbers, [&](std::uint64_t number) {
            ledger.add(settle({number}, nullptr), true);
            return ledger.tally.accepted < most_accepted;
        });
    }
    const Outcome& settle(LevelId level, const StageObserver* /*observer*/) override {
        outcome_.seed = level.seed;
        outcome_.level = maker_.make(chunks_.window(recipe_, level.seed));
        return outcome_;
    }
    const Outcome& make_again(LevelId level, const StageObserver* observer) override { return settle(level, observer); }
    Explanation explain(bool /*with_solution*/) override { return {}; }
    void show_stages(const StageVisitor& /*visit*/) override {}

private:
    const Recipe& recipe_;
    Chunks chunks_;
    ChunkMaker maker_;
    Outcome outcome_;
};

class ChunkSource : public SeededSource {
public:
    explicit ChunkSource(Chunks chunks)
        : SeededSource({"chunks", concat(chunks.size.x, 'x', chunks.size.y)}), chunks_(chunks) {}

    [[nodiscard]] std::unique_ptr<Maker> new_maker(const Recipe& recipe, const Backend& backend,
                                                   const MetricSet& /*extra*/) const override {
        return std::make_unique<NumberedChunks>(recipe, chunks_, backend);
    }
    [[nodiscard]] TryOut try_out(const Recipe& recipe, const SeedSet& /*seeds*/,
                                 const Backend& backend) const override {
        ChunkMaker(recipe, chunks_.world_seed, backend).make({0, 0, chunks_.size.x, chunks_.size.y});
        return {};
    }

private:
    Chunks chunks_;
};

} // namespace

Rect Chunks::window(const Recipe& recipe, std::uint64_t number) const {
    const auto place = [&](int side, int world, std::uint64_t axis) {
        return static_cast<int>(hash_bytes(&number, sizeof number, axis) % std::max(world / side, 1)) * side;
    };
    return {place(size.x, recipe.width, 0), place(size.y, recipe.height, 1), size.x, size.y};
}

SourcePointer chunk_source(Chunks chunks) { return std::make_shared<ChunkSource>(chunks); }

} // namespace karst::device
