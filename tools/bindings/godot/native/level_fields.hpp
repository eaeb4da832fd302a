#pragma once
// Levels and explanations as Dictionaries, in the shape of docs/library.md.

#include "tools/bindings/godot/native/variant.hpp"

#include <karst/karst.hpp>

namespace karst::godot {

/// All cells are moved by `corner`, which is a chunk's place in its world.
Variant fields_of(const Level& level, Point corner = {});
Variant fields_of(const Explanation& explanation);

} // namespace karst::godot
