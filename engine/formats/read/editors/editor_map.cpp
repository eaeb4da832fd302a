// From an editor's map to a level.

#include "engine/formats/read/editors/editor_map.hpp"

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/formats/read/editors/advice.hpp"
#include "engine/formats/read/editors/layer_painter.hpp"

#include <algorithm>
#include <cmath>

namespace karst {
namespace {

/// An infinite map is padded to whole chunks, so its level is the rectangle round the tiles of all layers, and round
/// the chosen shapes.
Rect painted_area(const EditorMap& map, const Layers& chosen, const Projection& projection, MapDraft& draft) {
    Point low{INT32_MAX, INT32_MAX};
    Point high{INT32_MIN, INT32_MIN};
    const auto include = [&](Point begin, Point end) {
        low = {std::min(low.x, begin.x), std::min(low.y, begin.y)};
        high = {std::max(high.x, end.x), std::max(high.y, end.y)};
    };
    for (const EditorLayer& layer : map.layers)
        for_each_tile(map, layer, draft, [&](Point cell, std::uint32_t tile) {
            if ((tile & without_flips) != 0) include(cell, cell + Point{1, 1});
        });
    WorkLimit limit;
    for (const EditorLayer* layer : chosen)
        for (const MapObject& object : layer->objects)
            for (const Spot spot : PlacedObject(object, map.tilesets).outline(projection)) {
                limit.spend(64);
                const Spot at = projection.cell_of(spot + layer->offset);
                const Point corner{static_cast<int>(std::lround(at.x)), static_cast<int>(std::lround(at.y))};
                include(corner, corner);
            }
    if (low.x > high.x) throw Error("the map is empty");
    return {low.x, low.y, high.x - low.x, high.y - low.y};
}

/// The chosen tile layer with the finest grid, and of those the lowest. Null if there is none.
const EditorLayer* grid_layer(const Layers& chosen) {
    const EditorLayer* grid = nullptr;
    for (const EditorLayer* layer : chosen)
        if (layer->has_tiles && (grid == nullptr || (layer->cell_size && layer->cell_size->x < grid->cell_size->x)))
            grid = layer;
    return grid;
}

/// A word that no tile or object of the map has is a slip, and would leave a level without walls.
void require_known_words(const EditorMap& map, const Layers& chosen, MapDraft& draft) {
    std::set<std::string> wanted;
    for (const std::string& word : draft.decoder().words())
        if (!whole_number(word.substr(0, word.find("..")))) wanted.insert(lower_case(word));
    wanted.erase(shapes_word);
    if (map.project_has) std::erase_if(wanted, map.project_has);
    std::set<const void*> seen;
    const auto strike = [&](std::vector<std::string> words, const Properties& properties) {
        add_property_words(properties, words);
        for (const std::string& word : words) wanted.erase(lower_case(word));
    };
    std::string fault;
    const auto strike_tiles = [&](const std::vector<TilesetUse>& tilesets) {
        for (const TilesetUse& use : tilesets) {
            if (fault.empty() && !use.set->fault.empty()) fault = "; " + use.set->fault;
            if (!seen.insert(use.set.get()).second) continue;
            for (const auto& [id, tile] : use.set->tiles) strike({tile.type}, tile.properties);
        }
    };
    if (wanted.empty()) return;
    strike_tiles(map.tilesets);
    for (const EditorLayer& layer : map.layers) {
        strike_tiles(layer.values);
        for (const MapObject& object : layer.objects) {
            const PlacedObject placed(object, map.tilesets);
            const bool name_counts = placed.type().empty() || std::ranges::binary_search(chosen, &layer);
            strike({object.type, name_counts ? placed.name() : ""}, object.properties);
            if (!object.base || !seen.insert(object.base.get()).second) continue;
            strike({object.base->object.type}, object.base->object.properties);
            strike_tiles(object.base->tilesets);
        }
    }
    if (wanted.empty()) return;
    throw Error(concat(map.is_ldtk ? "no value, group or entity has the identifier " : "no tile has the class ",
                       in_quotes(*wanted.begin()), map.is_ldtk ? "" : ", nor such a property, and no object either",
                       fault.empty() ? advice_for(map, draft) : fault));
}

} // namespace

LayerPlace LayerPlace::inner(std::string_view inner_name, Spot inner_offset) const {
    constexpr std::size_t longest_path = 256;
    if (depth > max_group_depth) throw Error(concat("groups of layers nest more than ", max_group_depth, " deep"));
    return {std::string(inner_name), concat(path, depth > 0 ? "/" : "", inner_name).substr(0, longest_path),
            offset + inner_offset, depth + 1};
}

void require_modest_layers(const EditorMap& map) {
    constexpr std::int64_t max_tiles = 4 * max_map_cells;
    std::int64_t tiles = 0;
    for (const EditorLayer& layer : map.layers)
        for (const TileChunk& chunk : layer.chunks) {
            tiles += std::abs(chunk.area.area());
            if (tiles > max_tiles)
                throw Error(concat("the map is too large: the limit is ", max_tiles, " tiles in all layers"));
        }
}

void for_each_tile(const EditorMap& map, const EditorLayer& layer, MapDraft& draft,
                   const std::function<void(Point, std::uint32_t)>& visit) {
    for (const TileChunk& chunk : layer.chunks) {
        try {
            const std::vector<std::uint32_t> tiles = decode_tiles(layer, chunk);
            auto tile = tiles.begin();
            for (int y = chunk.area.y; y < chunk.area.bottom(); ++y)
                for (int x = chunk.area.x; x < chunk.area.right(); ++x) visit({x, y}, *tile++);
        } catch (const Error&) {
            draft.move_to_offset(map.text, chunk.offset);
            throw;
        }
    }
}

void draw_editor_map(const EditorMap& map, MapDraft& draft) {
    require_modest_layers(map);
    const Layers chosen = chosen_layers(map, draft);
    require_known_words(map, chosen, draft);
    for (const EditorLayer* layer : chosen)
        if (layer->has_tiles && !map.is_infinite && layer->chunks.size() != 1)
            throw Error(concat("layer ", in_quotes(layer->path), " has chunks, but the map is not infinite"));

    const EditorLayer* grid = grid_layer(chosen);
    Projection projection{map.tile_size, map.is_isometric};
    if (grid != nullptr) projection = {grid->cell_size.value_or(map.tile_size), map.is_isometric, grid->offset};
    Rect area{0, 0, map.size.x, map.size.y};
    if (map.is_infinite)
        area = painted_area(map, chosen, projection, draft);
    else if (grid != nullptr)
        area = grid->chunks[0].area;
    draft.start(area.width - map.margin, area.height - map.margin);
    const Spot unit = map.is_isometric ? Spot{projection.cell_size.y, projection.cell_size.y} : projection.cell_size;
    projection.origin = projection.origin + projection.screen_of_object(Spot{1.0 * area.x, 1.0 * area.y} * unit);

    LayerPainter painter(map, draft, projection);
    const auto is_chosen = [&](const EditorLayer& layer) { return std::ranges::binary_search(chosen, &layer); };
    for (const EditorLayer* layer : chosen)
        layer->has_tiles ? painter.paint_tiles(*layer, chosen.size() == 1) : painter.paint_objects(*layer, true);
    for (const EditorLayer& layer : map.layers)
        if (!is_chosen(layer)) painter.paint_objects(layer, false);
    painter.finish(chosen);
}

} // namespace karst
