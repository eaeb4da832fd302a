#include "engine/formats/write/level_png.hpp"

#include "engine/core/text.hpp"
#include "engine/formats/draw/explained_picture.hpp"
#include "engine/formats/own_formats.hpp"
#include "engine/formats/read/map_options.hpp"
#include "engine/formats/write/level_json.hpp"

#include <zstd.h>

namespace karst {
namespace {

std::string packed(std::string_view text) {
    std::string bytes(ZSTD_compressBound(text.size()), '\0');
    const std::size_t size = ZSTD_compress(bytes.data(), bytes.size(), text.data(), text.size(), ZSTD_CLEVEL_DEFAULT);
    if (ZSTD_isError(size) != 0) throw std::bad_alloc();
    bytes.resize(size);
    return bytes;
}

} // namespace

std::string level_png(const LevelDocument& document, int scale) {
    const Level& level = document.level;
    PngNotes notes{
        concat("version ", png_note_version, ", scale ", scale, ", cells ", level.width(), 'x', level.height())};
    if (level.floor().bounds().area() <= max_map_cells) // no reader takes more
        notes.level = packed(level_json({.level = level,
                                         .seed = document.seed,
                                         .attempt = document.attempt,
                                         .verdict = document.verdict,
                                         .floor = document.floor,
                                         .origin = document.origin}));
    return explained_picture(document, scale).png(notes);
}

} // namespace karst
