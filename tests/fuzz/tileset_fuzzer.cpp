// Any bytes are refused with an Error, or give a tileset in which a level can be exported.

#include "engine/core/error.hpp"
#include "engine/formats/read/editors/tiled_files.hpp"
#include "engine/formats/write/terrain_art.hpp"
#include "engine/formats/write/tiled_export.hpp"
#include "engine/level/rows.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace karst;
    const MapOptions options{
        .read_linked = [&](const std::string& /*path*/) { return std::string(data, data + size); }};
    LinkedFiles files(options);
    const Level level = level_from_rows({"##.#", "#%..", "<.#>"});
    try {
        const TerrainArt art = TerrainArtist(load_tileset("t", files), {"t"}, level.legend()).paint(level, size);
        const LevelDocument document{.level = level, .art = &art};
        static_cast<void>(tmx_text({document, "-"}));
    } catch (const Error&) {
        return 0;
    }
    return 0;
}
