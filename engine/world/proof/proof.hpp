#pragma once
// Whether a world can be played. docs/worlds.md has the rules, and docs/internals/solver.md the method.

#include "engine/world/atlas/things.hpp"
#include "engine/world/proof/inventory.hpp"

namespace karst {

struct WorldProof {
    Fault fault = Fault::none;
    std::string why{};
    std::optional<std::vector<std::int64_t>> unreachable_items{}; ///< by kind
};

/// What is known of a built world before its proof.
struct WorldFacts {
    const WorldSource& world;
    WorldTotals totals;
    const std::vector<Places>& things; ///< as in its summary
};

/// The inventory may be null if the legend knows no obstacles.
WorldProof prove_world(const WorldFacts& facts, const Inventory* inventory, const Rules& rules, int threads,
                       const Backend& backend);

} // namespace karst
