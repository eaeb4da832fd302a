#include "engine/formats/write/tiled_export.hpp"

#include "engine/core/hash.hpp"
#include "engine/core/text.hpp"
#include "engine/formats/draw/level_picture.hpp"
#include "engine/formats/write/legend_json.hpp"
#include "engine/formats/write/terrain_art.hpp"
#include "engine/io/paths.hpp"

namespace karst {
namespace {

constexpr int usual_square = 16;

std::string tileset_image_name(const Legend& legend, int square) {
    const auto looks = [](const Legend& of) {
        std::string text;
        for (const TileKind& tile : of.tiles) {
            text += concat(tile.name, ' ', tile.colour, ' ');
            for (const Property& property : tile.properties)
                text += std::visit([&](const auto& value) { return concat(property.name, ' ', value, ' '); },
                                   property.value);
        }
        return text;
    };
    const std::string text = looks(legend);
    const bool is_built_in = text == looks(*Legend::built_in());
    return concat("karst-tiles", is_built_in ? "" : '-' + hash_text(hash_bytes(text.data(), text.size())).substr(8),
                  square == usual_square ? "" : concat('-', square), ".png");
}

} // namespace

// g++ 12 takes the string of a moved Property for a number that was never set.
#pragma GCC diagnostic push
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif

TiledExport::TiledExport(const LevelDocument& document, const std::string& path)
    : legend(document.level.legend()), size{document.level.width(), document.level.height()} {
    constexpr int largest_square = 128;
    const Level& level = document.level;
    const TerrainArt* art = document.art;
    properties.push_back({"attempt", document.attempt});
    properties.push_back({tiled_legend_property, legend_text(legend)});
    if (art != nullptr && art->is_on_corners) properties.push_back({tiled_margin_property, 1});
    properties.push_back({tiled_version_property, tiled_export_version});
    if (document.origin) {
        properties.push_back({"origin_x", document.origin->x});
        properties.push_back({"origin_y", document.origin->y});
    }
    properties.push_back({"seed", std::to_string(document.seed)});

    if (art != nullptr) {
        art_source = seen_from(path, art->tileset);
        add_art(level, *art);
    }
    const auto terrain = [&level](Point cell) {
        return level.floor().bounds().contains(cell) ? 1 + static_cast<std::uint32_t>(level.tile_at(cell)) : 0;
    };
    layers.push_back({terrain_layer_name, terrain, offset, art == nullptr});
    add_objects(level);
    square = std::min({tile_size.x, tile_size.y, largest_square});
    image_name = tileset_image_name(legend, square);
}

void TiledExport::add_art(const Level& level, const TerrainArt& art) {
    tile_size = art.tile_size;
    if (art.is_on_corners) {
        size = size + Point{1, 1};
        offset = {tile_size.x / 2, tile_size.y / 2};
    }
    const auto global_id = [own = static_cast<std::uint32_t>(legend.tiles.size())](std::uint32_t tile) {
        return tile == 0 ? 0 : tile + own;
    };
    layers.push_back({art_layer_name, [&art, global_id, width = size.x](Point at) {
                          return global_id(art.tiles[static_cast<std::size_t>(at.y) * width + at.x]);
                      }});
    std::uint64_t sum = 0;
    for (int y = 0; y < size.y; ++y)
        for (int x = 0; x < size.x; ++x) sum += hash_of_art_tile({x, y}, layers.back().tile_at({x, y}));
    properties.insert(properties.begin() + 1, {tiled_art_property, hash_text(sum)});
    const auto detail = [&art, &level, global_id](Point cell) -> std::uint32_t {
        if (!art.details.bounds().contains(cell) || !art.details.at(cell)) return 0;
        const auto tile = static_cast<std::uint32_t>(level.tile_at(cell));
        return art.tile_of_class[tile] != 0 ? global_id(art.tile_of_class[tile]) : 1 + tile;
    };
    if (art.details.first_from({})) layers.push_back({"details", detail, offset});
}

#pragma GCC diagnostic pop

void TiledExport::add_objects(const Level& level) {
    const auto add = [&](std::string name, const char* type, Rect cells) {
        objects.push_back(
            {std::move(name),
             type,
             {cells.x * tile_size.x, cells.y * tile_size.y, cells.width * tile_size.x, cells.height * tile_size.y}});
    };
    for (const Rect room : level.rooms) add(concat("room ", objects.size() + 1), "room", room);
    for (const Item& item : level.items) {
        const ItemKind& kind = legend.items[item.kind];
        add(kind.name, "item", {item.at.x, item.at.y, 1, 1});
        objects.back().properties = {{"blocks", kind.blocks}, {"letter", std::string(kind.symbol())}};
    }
    for (const Point cell : level.entrances) add("entrance", "entrance", {cell.x, cell.y, 1, 1});
    for (const Point cell : level.exits) add("exit", "exit", {cell.x, cell.y, 1, 1});
}

std::string TiledExport::tileset_png() const {
    Image image(square * std::ssize(legend.tiles), square, legend[Tile::floor].colour);
    const CellCanvas canvas{image, {}, square};
    for (int tile = 0; tile < std::ssize(legend.tiles); ++tile)
        canvas.mark({tile, 0}, legend, Mark::of(static_cast<Tile>(tile)));
    return image.png();
}

bool is_tileset_image_name(std::string_view name) { return name.starts_with("karst-tiles") && name.ends_with(".png"); }

} // namespace karst
