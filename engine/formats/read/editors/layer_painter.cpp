// The painter's cells and tile layers. Objects are in layer_painter_objects.cpp.

#include "engine/formats/read/editors/layer_painter.hpp"

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/formats/read/editors/advice.hpp"
#include "engine/play/mechanic.hpp"

#include <algorithm>
#include <cmath>

namespace karst {
namespace {

constexpr std::uint8_t unspoken = 0;

constexpr std::uint8_t code_of(Tile tile) { return 1 + static_cast<std::uint8_t>(tile); }

} // namespace

LayerPainter::LayerPainter(const EditorMap& map, MapDraft& draft, const Projection& projection)
    : map_(map), draft_(draft), decoder_(draft.decoder()), projection_(projection),
      bounds_(draft.level.floor().bounds()), cells_(static_cast<std::size_t>(bounds_.area())) {
    const CellDecoder::Aliases shapes{.words = {shapes_word}};
    const Meaning meaning = decoder_.of(shapes);
    const bool is_named = decoder_.names_as_wall(shapes) || decoder_.stated_word(shapes_word);
    if (is_named && meaning && meaning->kind == Mark::Kind::tile) shapes_mean_ = meaning;
}

void LayerPainter::paint_run(int y, int begin, int end, Tile tile) {
    const auto row = cells_.begin() + std::ptrdiff_t{y} * bounds_.width;
    if (tile == Tile::floor)
        std::replace(row + begin, row + end, unspoken, code_of(tile));
    else
        std::fill(row + begin, row + end, code_of(tile));
}

bool LayerPainter::paint_outline(Outline outline, Spot offset, Tile tile) {
    for (Spot& spot : outline) spot = projection_.cell_of(spot + offset);
    bool covers = false;
    for_each_covered_run(outline, bounds_, limit_, [&](int y, int begin, int end) {
        paint_run(y, begin, end, tile);
        covers = true;
    });
    const bool is_wall = !draft_.level.legend()[tile].walk;
    if (covers && !is_wall) return true;
    const std::vector<CutStep> cuts = steps_cut_by(std::move(outline), bounds_, limit_);
    for (const auto& [from, step, nearest] : cuts)
        is_wall ? fences_.add(from, step) : paint_run(nearest.y, nearest.x, nearest.x + 1, tile);
    return covers || !cuts.empty();
}

Tile LayerPainter::turned(Tile tile, Turn turn) {
    const bool stays =
        !draft_.level.legend()[tile].has_rule() || (turn.right == Point{1, 0} && turn.down == Point{0, 1});
    return stays ? tile : turned_tile(draft_.level.edit_legend(), tile, turn);
}

void LayerPainter::paint_cell(Point cell, const Brush& brush) {
    const bool is_tile = brush.meaning->kind == Mark::Kind::tile;
    paint_run(cell.y, cell.x, cell.x + 1, is_tile ? brush.meaning->tile() : Tile::floor);
    if (!is_tile) draft_.add(cell, *brush.meaning);
    limit_.spend(16 * std::ssize(brush.things) + 4 * std::ssize(brush.fences));
    for (const Mark thing : brush.things) draft_.add(cell, thing);
    for (const CutStep& fence : brush.fences) fences_.add(cell + fence.from, fence.step);
    for (const Run& run : brush.shapes) {
        const int begin = std::max(cell.x + run.begin, 0);
        const int end = std::min(cell.x + run.end, bounds_.width);
        limit_.spend(4 + run.end - run.begin);
        if (begin < end && bounds_.contains({begin, cell.y + run.y}))
            paint_run(cell.y + run.y, begin, end, brush.under_shapes->tile());
    }
}

void LayerPainter::pass_over(std::string_view fault, bool is_needed) {
    if (fault.empty()) return;
    if (is_needed) throw Error(std::string(fault));
    draft_.assume(Convention::missing_files_do_not_matter);
}

// Where floor has a value, an empty cell is more likely the void round the level.
Meaning LayerPainter::usual_ldtk_value(const EditorLayer& layer, const CellDecoder::Aliases& value) {
    if (value.number == 0) {
        const auto is_floor = [](const auto& entry) {
            const TileInfo& info = entry.second;
            return lower_case(info.type).starts_with("floor") ||
                   (!info.properties.empty() && info.properties.begin()->first.starts_with("floor"));
        };
        return std::ranges::any_of(layer.values[0].set->tiles, is_floor) ? std::nullopt : Meaning(floor_mark);
    }
    for (const std::string& name : value.words) // its own, then its group's
        if (name == "walls" || name == "floors") return name == "walls" ? wall_mark : floor_mark;
    if (value.number != 1 || value.words != std::vector<std::string>{""}) return std::nullopt;
    if (!decoder_.is_given() && !decoder_.stated_id(1)) draft_.assume(Convention::one_is_wall);
    return wall_mark;
}

LayerPainter::Brush LayerPainter::meaning_of_tile(const EditorLayer& layer, std::uint32_t id) {
    const FoundTile tile = find_tile(map_.tilesets_of(layer), id);
    const std::string name = tile.info != nullptr ? lower_case(tile.info->type) : "";
    CellDecoder::Aliases value{id};
    if (tile.info != nullptr) add_property_words(tile.info->properties, value.words);
    limit_.spend(64 * std::ssize(value.words) + 64);
    // The recipe's values are ids in the user's tileset, not in karst's.
    Meaning by_class = map_.is_exported() && !decoder_.is_given() ? decoder_.legend().named(name) : std::nullopt;
    if (!by_class) by_class = decoder_.stated_exactly(id);
    CellContent content = content_of(by_class ? by_class : decoder_.stated_word(name), value.words, decoder_);
    value.words.insert(value.words.begin(), name);
    value.stated = content.tile;
    if (!content.tile && !content.things.empty()) {
        value.stated = content.things.back();
        content.things.pop_back();
    }
    if (map_.is_ldtk) value.usual = usual_ldtk_value(layer, value);
    if (shapes_mean_ && !value.usual) value.usual = floor_mark;
    const Meaning meaning = decoder_.of(value);
    if (meaning != value.stated) content.things.clear();

    if (tile.set != nullptr && !tile.set->fault.empty()) {
        const bool is_named = decoder_.names_as_wall(value) || decoder_.stated_id(id);
        const bool words_count = !decoder_.is_numeric() || decoder_.states_words();
        pass_over(meaning ? tile.set->fault : tile.set->fault + advice_for(map_, draft_),
                  !meaning || shapes_mean_ || (words_count && !is_named));
    }
    return {meaning, std::move(content.things)};
}

LayerPainter::Brush LayerPainter::brush_for(const EditorLayer& layer, std::uint32_t tile, Spot shift) {
    constexpr int reach = 1024; // cells from its own that a tile's shapes may cover
    Brush brush = meaning_of_tile(layer, tile & without_flips);
    if (brush.meaning && brush.meaning->kind == Mark::Kind::tile)
        brush.meaning = Mark::of(turned(brush.meaning->tile(), turn_of_flips(tile)));
    if (!shapes_mean_ || !brush.meaning) return brush;
    // A door's shape is the door, not a wall.
    if (brush.meaning->kind != Mark::Kind::tile) return brush;
    brush.under_shapes = brush.meaning->number >= built_in_tiles ? brush.meaning : shapes_mean_;
    const Projection at_zero{projection_.cell_size, projection_.is_isometric};
    for (Outline& outline : shapes_in_cell(find_tile(map_.tilesets_of(layer), tile), tile, at_zero)) {
        for (Spot& spot : outline) spot = at_zero.cell_of(spot) + shift;
        for_each_covered_run(outline, Rect{}.grown(reach), limit_,
                             [&](int y, int begin, int end) { brush.shapes.push_back({y, begin, end}); });
        if (draft_.level.legend()[brush.under_shapes->tile()].walk) continue;
        for (const CutStep& cut : steps_cut_by(outline, Rect{}.grown(reach), limit_)) brush.fences.push_back(cut);
    }
    return brush;
}

void LayerPainter::refuse_tiles(const EditorLayer& layer, const std::set<std::uint32_t>& tiles, bool is_alone) {
    std::string ids;
    for (const std::uint32_t tile : tiles) {
        const TileInfo* info = find_tile(map_.tilesets_of(layer), tile).info;
        ids += concat(ids.empty() ? "" : ", ", tile, tile == 0 ? " (empty)" : "");
        if (info != nullptr && !info->type.empty()) ids += ' ' + in_quotes(info->type);
    }
    const bool could_choose = !is_alone && draft_.options.layer.empty();
    const std::string remedy = decoder_.is_given()
                                   ? ""
                                   : concat("; say which are wall with --wall (in a map step, wall)",
                                            could_choose ? ", or choose layers with --layer" + layer_list(map_) : "",
                                            advice_for(map_, draft_));
    draft_.move_to_offset(map_.text, layer.chunks.empty() ? 0 : layer.chunks[0].offset);
    throw Error(concat("layer ", in_quotes(layer.path), " has tiles that could be wall or floor: ", ids, remedy));
}

// A tile counts for the cells whose centres it covers. That is one, unless LDtk's layer has a coarser grid.
void LayerPainter::paint_tiles(const EditorLayer& layer, bool is_alone) {
    constexpr std::size_t most_listed = 12;
    const Spot corner = projection_.cell_of(layer.offset);
    const Spot step = layer.cell_size ? *layer.cell_size / projection_.cell_size : Spot{1, 1};
    const auto first_cell = [&](Point tile) {
        const auto from = [](double at, int most) {
            return static_cast<int>(std::clamp<double>(std::ceil(at - 0.5), 0, most));
        };
        return Point{from(corner.x + tile.x * step.x, bounds_.width), from(corner.y + tile.y * step.y, bounds_.height)};
    };
    const Spot shift = corner - Spot{std::ceil(corner.x - 0.5), std::ceil(corner.y - 0.5)};
    std::set<std::uint32_t> unknown;
    std::map<std::uint32_t, Brush> brushes;
    limit_.spend(bounds_.area() / 64);
    Grid covered(bounds_.width, bounds_.height);
    for_each_tile(map_, layer, draft_, [&](Point at, std::uint32_t tile) {
        const Point begin = first_cell(at);
        const Point end = first_cell(at + Point{1, 1});
        if (begin.x == end.x || begin.y == end.y) return;
        if (covered.at(begin)) throw Error(concat("layer ", in_quotes(layer.path), " has chunks that overlap"));
        covered.set(begin);
        if ((tile & without_flips) == 0) return;
        auto brush = brushes.find(tile);
        if (brush == brushes.end()) brush = brushes.emplace(tile, brush_for(layer, tile, shift)).first;
        if (!brush->second.meaning && unknown.size() < most_listed) unknown.insert(tile & without_flips);
        limit_.spend(std::int64_t{end.x - begin.x} * (end.y - begin.y));
        for (int y = begin.y; y < end.y && brush->second.meaning; ++y)
            for (int x = begin.x; x < end.x; ++x) paint_cell({x, y}, brush->second);
    });
    if (!unknown.empty()) refuse_tiles(layer, unknown, is_alone);
}

// Among shapes the rest is floor. Among tiles it means what an empty cell does.
void LayerPainter::finish(const Layers& chosen) {
    const auto tiled = std::ranges::find_if(chosen, &EditorLayer::has_tiles);
    Meaning rest = tiled == chosen.end() ? floor_mark : meaning_of_tile(**tiled, 0).meaning;
    if (!rest && !std::ranges::all_of(chosen, &EditorLayer::has_tiles)) rest = floor_mark;
    if (!rest && std::ranges::count(cells_, unspoken) > 0) refuse_tiles(**tiled, {0}, chosen.size() == 1);
    auto code = cells_.begin();
    for (int y = 0; y < bounds_.height; ++y)
        for (int x = 0; x < bounds_.width; ++x, ++code)
            draft_.put({x, y}, *code == unspoken ? rest : Mark::of(static_cast<Tile>(*code - 1)), "");
    fences_.put_into(draft_.level);

    const Level& level = draft_.level;
    if (!unknown_object_.empty() && level.entrances.empty() != level.exits.empty())
        throw Error(concat("the map lacks an ", level.exits.empty() ? "exit" : "entrance",
                           ", which may be an object whose class is unknown: ", unknown_object_));
}

} // namespace karst
