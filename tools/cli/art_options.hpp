#pragma once
// --tileset and its companions, for the commands that write a level.

#include "engine/formats/write/level_writer.hpp"
#include "engine/formats/write/terrain_art.hpp"
#include "tools/cli/command.hpp"

namespace karst::cli {

Options art_options();

/// Nothing without --tileset. Throws Error, so that a wrong tileset is refused before the work.
std::optional<TerrainArtist> chosen_artist(const Arguments& arguments, LevelFormat format, const Legend& legend);

/// write_level(), in the artist's tiles if there is one. Tells the user where none fitted.
void write_level_with(const std::optional<TerrainArtist>& artist, LevelDocument document, LevelFormat format,
                      const std::string& path, int scale);

} // namespace karst::cli
