#pragma once

#include "tools/bindings/godot/native/variant.hpp"

namespace karst::godot {

/// The TOML of a recipe with the overrides applied and the maps and recipes that it names embedded, as `karst recipes
/// FILE` prints it. `files` is a karst_files.gd, since an exported game's files are not on the disk. Throws what karst
/// does.
std::string with_maps_embedded(const std::string& toml, const std::string& path, const std::string& overrides,
                               const Variant& files, bool is_world);

} // namespace karst::godot
