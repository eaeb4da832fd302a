#pragma once
// The table `symbols`, in a recipe or a level's file: symbols."*" = ["crate", "plate"].

#include "engine/level/legend.hpp"
#include "engine/settings/setting.hpp"

namespace karst {

/// Sets the legend's stacks, in the order of their symbols. `table` may be null. Throws an Error that names the key.
void read_stacks(const Setting* table, Legend& legend);

/// The table that reads back as them.
Setting stack_table(const Legend& legend);

} // namespace karst
