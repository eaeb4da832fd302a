#pragma once

#include "engine/formats/level_document.hpp"

namespace karst {

enum class LevelFormat : std::uint8_t { text, json, png, csv, tmx, tmj, json_lines, npy };

inline bool is_json(LevelFormat format) { return format == LevelFormat::json || format == LevelFormat::json_lines; }

/// For help texts.
inline constexpr std::string_view level_format_names = "text, json, jsonl, png, csv, tmx, tmj or npy";

/// The format called `name`, or if that is empty, the one of the path's extension; text if there is none. Throws Error.
LevelFormat choose_level_format(std::string_view name, const std::string& path);

/// Throws the Error that write_level() would for a level of this size, so that it can come before the work.
void require_level_output(Point size, LevelFormat format, const std::string& path, int scale);

/// Writes to `path`, or to standard output for "-". `scale` is a picture's pixels a cell, 0 for the default.
/// A Tiled map gets its tileset image beside it, unless that is there already.
void write_level(const LevelDocument& document, LevelFormat format, const std::string& path, int scale = 0);

/// Whether levels of this format can follow each other in a file, as `check` reads them.
bool is_serial(LevelFormat format);
/// What comes before levels of one size in such a file. `counts` are an array's first axes, such as seeds and floors.
std::string series_head(LevelFormat format, std::vector<std::uint64_t> counts, Point size);
void append_to_series(std::string& bytes, const LevelDocument& document, LevelFormat format, bool is_first);

} // namespace karst
