#pragma once

#include "kernels/kernels.hpp"

#include <vector>

namespace karst::kernels {

/// The tables that this build holds and this CPU can run, best first. The last is always "scalar".
std::vector<const Table*> available_tables();

} // namespace karst::kernels
