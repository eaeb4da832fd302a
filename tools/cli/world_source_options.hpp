#pragma once
// The world that `crop`, `find` and `view` look at: a file, or a recipe and a seed.

#include "engine/world/atlas/source.hpp"
#include "tools/cli/command.hpp"

namespace karst::cli {

/// FILE, --seed, --seed-text, --set and --attempt
Options world_source_options();
WorldSource chosen_world(const Arguments& arguments);

/// Throws Error unless the window has cells and lies within the world.
void require_in_world(const WorldSource& world, Rect window);

} // namespace karst::cli
