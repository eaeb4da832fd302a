#pragma once

#include "engine/sweep/seeded_source.hpp"

namespace karst {

/// The source of `sweep --world`. Each thread builds whole worlds in a temporary folder, judges them and deletes them.
/// Its outcomes have no level.
SourcePointer world_seeds();

} // namespace karst
