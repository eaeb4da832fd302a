#pragma once

#include "engine/level/legend.hpp"

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace karst {

/// Limits on one level in a map file.
inline constexpr std::int64_t max_map_cells = std::int64_t{1} << 26;
inline constexpr std::size_t max_map_bytes = std::size_t{256} << 20;

/// `json` covers arrays of rows, karst's levels and Tiled's .tmj.
enum class MapFormat : std::uint8_t { text, csv, json, json_lines, png, moving_ai, tmx, ldtk, npy };

/// For help texts.
inline constexpr std::string_view map_format_names = "text, csv, json, jsonl, png, map, tmx, tmj, ldtk or npy";

/// The format of this name or extension, in any letter case.
std::optional<MapFormat> map_format_named(std::string_view name);
std::optional<MapFormat> map_format_of_path(std::string_view path);

/// Texts are empty unless given. See docs/reference/map-files.md.
struct MapOptions {
    std::string layer{};
    std::string wall{};
    std::string floor{};
    std::optional<MapFormat> format{};
    bool ignores_stairs = false;
    std::shared_ptr<const Legend> legend = Legend::built_in(); ///< which a file may add to
    std::string level{};                                       ///< the one to take from an LDtk project
    /// If set, it stands in for the disk when a map refers to a file, and in read_map_file(). Throws Error.
    std::function<std::string(const std::string& path)> read_linked{};
    /// The same for the names of a folder's files, among which a Tiled project is looked for.
    std::function<std::vector<std::string>(const std::string& folder)> list_folder{};
};

} // namespace karst
