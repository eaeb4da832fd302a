#pragma once

#include "kernels/kernels.hpp"

#include <vector>

namespace karst::kernels {

/// The tables that this build holds and this CPU can run, best first. The last is always "scalar".
std::vector<const Table*> available_tables();

/// The first of those. The plain operations of a grid always use it, as memcpy uses the CPU's best instructions.
inline const Table& best_table() {
    static const Table* const best = available_tables().front();
    return *best;
}

} // namespace karst::kernels
