#include "engine/formats/read/map_options.hpp"

#include "engine/core/text.hpp"

namespace karst {

std::optional<MapFormat> map_format_named(std::string_view name) {
    const std::string lower = lower_case(name);
    if (lower == "text" || lower == "txt") return MapFormat::text;
    if (lower == "csv" || lower == "tsv") return MapFormat::csv;
    if (lower == "json" || lower == "tmj") return MapFormat::json;
    if (lower == "jsonl" || lower == "ndjson") return MapFormat::json_lines;
    if (lower == "png") return MapFormat::png;
    if (lower == "map") return MapFormat::moving_ai;
    if (lower == "tmx") return MapFormat::tmx;
    if (lower == "ldtk") return MapFormat::ldtk;
    if (lower == "npy") return MapFormat::npy;
    return std::nullopt;
}

std::optional<MapFormat> map_format_of_path(std::string_view path) {
    const std::size_t dot = path.rfind('.');
    return dot == std::string_view::npos ? std::nullopt : map_format_named(path.substr(dot + 1));
}

} // namespace karst
