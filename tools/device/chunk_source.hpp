#pragma once

#include "engine/sweep/seeded_source.hpp"

namespace karst::device {

/// The chunks of one world, as a game keeps asking for them. Where other sources take a seed, this takes any number,
/// which picks a place.
struct Chunks {
    std::uint64_t world_seed = 1;
    Point size;

    /// Scattered over the world, on the grid that a game would cut it by.
    [[nodiscard]] Rect window(const Recipe& recipe, std::uint64_t number) const;
};

/// Its try_out() refuses a recipe without chunks, and a size that does not fit.
SourcePointer chunk_source(Chunks chunks);

} // namespace karst::device
