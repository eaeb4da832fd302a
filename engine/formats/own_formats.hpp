#pragma once
// The names and versions by which karst knows its own files. Writers give the newest version; readers take them all.

#include "engine/core/geometry.hpp"
#include "engine/core/hash.hpp"

#include <string>
#include <string_view>

namespace karst {

inline constexpr std::string_view level_format = "karst-level";
inline constexpr int level_format_version = 2;

/// A picture has a text "version 2, scale S, cells WxH" under this keyword. Version 1 had no "cells".
inline constexpr const char* png_note_keyword = "karst";
inline constexpr int png_note_version = 2;
/// The level's JSON as a zstd frame. The capital T tells editors to drop the chunk if they change pixels.
inline constexpr std::string_view png_level_chunk = "krST";

/// What a picture holds in those two places. Each may be empty.
struct PngNotes {
    std::string text{};
    std::string level{};
};

/// The properties and layers of a Tiled export.
inline constexpr const char* tiled_version_property = "karst_version";
inline constexpr const char* tiled_legend_property = "karst_legend";
inline constexpr const char* tiled_margin_property = "karst_margin";
inline constexpr int tiled_export_version = 2;
inline constexpr const char* terrain_layer_name = "terrain";
inline constexpr const char* object_layer_name = "objects";
inline constexpr const char* art_layer_name = "art";
inline constexpr const char* tiled_art_property = "karst_art";

/// The sum of these over the art layer is that property, by which an edit is noticed.
inline std::uint64_t hash_of_art_tile(Point cell, std::uint32_t tile) {
    return tile == 0 ? 0 : hash_bytes(&cell, sizeof cell, tile);
}

} // namespace karst
