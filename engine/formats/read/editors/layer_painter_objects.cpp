// The painter's object layers.

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/formats/read/editors/layer_painter.hpp"

#include <algorithm>
#include <cmath>

namespace karst {

// An object is known by its class, its tile's id, a property or its name. In an object of a class that means nothing,
// the name counts only for stairs: a sound called "water" is no lake.
LayerPainter::ObjectWords LayerPainter::words_of(const PlacedObject& object) {
    limit_.spend(256 * static_cast<std::int64_t>(object.property_count()) + std::ssize(object.name()) +
                 std::ssize(object.type()));
    const std::string type = lower_case(object.type());
    const std::string name = lower_case(object.name());
    ObjectWords words{{type, name}, decoder_.stated_word(type)};
    add_property_words(object.properties(), words.all);
    if (!words.stated && object.tile_id() != 0) words.stated = decoder_.stated_id(object.tile_id());
    if (words.stated == floor_mark) words.stated.reset();
    for (const std::string& word : words.all)
        if (!words.stated && word.find('=') != std::string::npos) words.stated = decoder_.stated_word(word);
    const Meaning by_name = decoder_.stated_word(name);
    if (!words.stated && (type.empty() || by_name == Mark::entrance() || by_name == Mark::exit()))
        words.stated = by_name;
    return words;
}

Point LayerPainter::cell_under(const EditorLayer& layer, const PlacedObject& object) {
    limit_.spend(64 * static_cast<std::int64_t>(object.point_count()));
    const Spot centre = projection_.cell_of(object.centre(projection_) + layer.offset);
    const Point cell{static_cast<int>(std::floor(centre.x)), static_cast<int>(std::floor(centre.y))};
    if (bounds_.contains(cell)) return cell;
    throw Error(concat("the object ", in_quotes(object.name().empty() ? object.type() : object.name()),
                       " lies outside the map"));
}

void LayerPainter::add_room(const EditorLayer& layer, const PlacedObject& object) {
    const Point centre = cell_under(layer, object);
    Point low = centre;
    Point high = centre + Point{1, 1};
    for (const Spot spot : object.outline(projection_)) {
        const Spot at = projection_.cell_of(spot + layer.offset);
        const Point corner{static_cast<int>(std::lround(std::clamp<double>(at.x, 0, bounds_.width))),
                           static_cast<int>(std::lround(std::clamp<double>(at.y, 0, bounds_.height)))};
        low = {std::min(low.x, corner.x), std::min(low.y, corner.y)};
        high = {std::max(high.x, corner.x), std::max(high.y, corner.y)};
    }
    draft_.level.rooms.push_back({low.x, low.y, high.x - low.x, high.y - low.y});
}

void LayerPainter::paint_wall_object(const EditorLayer& layer, const PlacedObject& object, const ObjectWords& words,
                                     bool only_named) {
    const CellDecoder::Aliases value{.words = words.all};
    if (decoder_.names_as_floor(value) || words.all[0] == "floor") return;
    if (shapes_mean_ && object.shows_tile() && !decoder_.names_as_wall(value)) {
        for (Outline& shape : object.tile_shapes(projection_))
            paint_outline(std::move(shape), layer.offset, shapes_mean_->tile());
    } else if (!only_named || decoder_.names_as_wall(value)) {
        if (object.is_open_line()) draft_.assume(Convention::lines_are_no_walls);
        paint_outline(object.outline(projection_), layer.offset, words.all[0] == "rubble" ? Tile::rubble : Tile::wall);
    }
}

void LayerPainter::paint_object(const EditorLayer& layer, const PlacedObject& object, bool is_chosen, bool only_named) {
    const ObjectWords words = words_of(object);
    const std::string& type = words.all[0];
    const bool is_stair = words.stated == Mark::entrance() || words.stated == Mark::exit();
    if (is_stair && draft_.options.ignores_stairs && type != "item" && type != "room") return;

    const bool counts = is_chosen || words.stated || type == "item" || type == "room";
    const bool class_counts = type.empty() && decoder_.states_words();
    pass_over(object.template_fault(), counts || class_counts);
    pass_over(object.tileset_fault(), is_chosen || class_counts);
    if (type.empty() && !counts && unknown_object_.empty())
        unknown_object_ = concat(object.template_fault(), object.tileset_fault());

    if (type == "room" && !(words.stated && !is_stair)) return add_room(layer, object);
    if (type == "item" && !(words.stated && words.stated->kind == Mark::Kind::item)) {
        const Properties properties = object.properties();
        const auto letter = properties.find("letter");
        const auto blocks = properties.find("blocks");
        return draft_.add(cell_under(layer, object),
                          draft_.item_kind(object.name(), letter == properties.end() ? "" : letter->second,
                                           blocks == properties.end()
                                               ? std::nullopt
                                               : std::optional(whole_number(blocks->second) == 1)));
    }
    const bool is_wall = is_chosen && decoder_.names_as_wall({.words = words.all});
    if (!words.stated || is_wall) return is_chosen ? paint_wall_object(layer, object, words, only_named) : void();
    if (words.stated->kind != Mark::Kind::tile) return draft_.add(cell_under(layer, object), *words.stated);
    // A door may be thinner than a cell, or a mere point.
    if (paint_outline(object.outline(projection_), layer.offset, words.stated->tile())) return;
    if (words.stated->number < built_in_tiles) return;
    const Point cell = cell_under(layer, object);
    paint_run(cell.y, cell.x, cell.x + 1, words.stated->tile());
}

void LayerPainter::paint_objects(const EditorLayer& layer, bool is_chosen) {
    const auto is_named = [&](const MapObject& object) {
        return decoder_.names_as_wall({.words = words_of({object, map_.tilesets}).all});
    };
    const bool only_named = is_chosen && std::ranges::any_of(layer.objects, is_named);
    for (const MapObject& object : layer.objects) {
        try {
            paint_object(layer, {object, map_.tilesets}, is_chosen, only_named);
        } catch (const Error&) {
            draft_.move_to_offset(map_.text, object.offset);
            throw;
        }
    }
}

} // namespace karst
