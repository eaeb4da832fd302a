#include "engine/formats/write/level_writer.hpp"

#include "engine/core/error.hpp"
#include "engine/core/path.hpp"
#include "engine/core/text.hpp"
#include "engine/formats/draw/level_picture.hpp"
#include "engine/formats/npy.hpp"
#include "engine/formats/read/array_map.hpp"
#include "engine/formats/read/draft.hpp"
#include "engine/formats/write/level_csv.hpp"
#include "engine/formats/write/level_json.hpp"
#include "engine/formats/write/level_png.hpp"
#include "engine/formats/write/tiled_export.hpp"
#include "engine/io/output.hpp"
#include "engine/level/rows.hpp"

#include <algorithm>
#include <filesystem>
#include <span>

namespace karst {
namespace {

void write_serial(const LevelDocument& document, LevelFormat format, const std::string& path) {
    std::string bytes = series_head(format, {}, {document.level.width(), document.level.height()});
    append_to_series(bytes, document, format, true);
    write_file(path, bytes);
}

void write_csv(const LevelDocument& document, const std::string& path) {
    OutputFile file(path);
    write_csv_rows(document, [&](std::string_view row) { file.write(row); });
    file.commit();
}

// The image is the same for every map with these tiles, and one that is there may have been repainted.
void write_tiled(const LevelDocument& document, LevelFormat format, const std::string& path) {
    namespace fs = std::filesystem;
    require_map_size(document.level.width(), document.level.height());
    OutputFile file(path);
    const TiledExport map(document, path);
    file.write(format == LevelFormat::tmx ? tmx_text(map) : tmj_text(map));
    file.flush();
    const fs::path image = path_of(path).replace_filename(map.image_name);
    if (!file.is_stream() && !fs::exists(image)) write_file(image.string(), map.tileset_png());
    file.commit();
}

} // namespace

LevelFormat choose_level_format(std::string_view name, const std::string& path) {
    const std::string extension = path_of(path).extension().string();
    const std::string wanted = lower_case(name.empty() ? extension.substr(extension.empty() ? 0 : 1) : name);
    if (wanted.empty() || wanted == "text" || wanted == "txt") return LevelFormat::text;
    if (wanted == "json") return LevelFormat::json;
    if (wanted == "jsonl" || wanted == "ndjson") return LevelFormat::json_lines;
    if (wanted == "npy") return LevelFormat::npy;
    if (wanted == "png") return LevelFormat::png;
    if (wanted == "csv") return LevelFormat::csv;
    if (wanted == "tmx") return LevelFormat::tmx;
    if (wanted == "tmj") return LevelFormat::tmj;
    throw Error(concat("unknown format ", in_quotes(wanted), "; give --format ", level_format_names));
}

void require_level_output(Point size, LevelFormat format, const std::string& path, int scale) {
    if (format == LevelFormat::tmx || format == LevelFormat::tmj) require_map_size(size.x, size.y);
    const std::int64_t pixels = scale > 0 ? scale : default_scale(size.x, size.y);
    if (format == LevelFormat::png) require_picture_size(size.x * pixels, size.y * pixels);
    require_output_place(path);
}

void write_level(const LevelDocument& document, LevelFormat format, const std::string& path, int scale) {
    const Level& level = document.level;
    switch (format) {
    case LevelFormat::text:
    case LevelFormat::json:
    case LevelFormat::json_lines:
    case LevelFormat::npy: return write_serial(document, format, path);
    case LevelFormat::png:
        return write_file(path, level_png(document, scale > 0 ? scale : default_scale(level.width(), level.height())));
    case LevelFormat::csv: return write_csv(document, path);
    case LevelFormat::tmx:
    case LevelFormat::tmj: return write_tiled(document, format, path);
    }
}

bool is_serial(LevelFormat format) {
    using enum LevelFormat;
    return format == text || format == json || format == json_lines || format == npy;
}

std::string series_head(LevelFormat format, std::vector<std::uint64_t> counts, Point size) {
    if (format != LevelFormat::npy) return "";
    counts.insert(counts.end(), {static_cast<std::uint64_t>(size.y), static_cast<std::uint64_t>(size.x)});
    return NpyHeader{.shape = std::move(counts)}.text();
}

void append_to_series(std::string& bytes, const LevelDocument& document, LevelFormat format, bool is_first) {
    const Level& level = document.level;
    if (format == LevelFormat::npy) {
        const std::size_t at = bytes.size();
        bytes.resize(at + static_cast<std::size_t>(level.floor().bounds().area()));
        ArrayNumbers(level.legend()).write(level, &bytes[at]);
    } else if (format == LevelFormat::text) {
        if (!is_first) bytes += '\n';
        for (const std::string& row : marked_rows(level)) bytes.append(row) += '\n';
    } else {
        bytes += level_json(document, format == LevelFormat::json_lines);
    }
}

} // namespace karst
