// The painter's object layers.

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/formats/read/editors/advice.hpp"
#include "engine/formats/read/editors/layer_painter.hpp"

#include <algorithm>
#include <cmath>

namespace karst {

namespace {

bool is_stair(Mark mark) { return mark == Mark::entrance() || mark == Mark::exit(); }

bool is_item(Mark mark) { return mark.kind == Mark::Kind::item; }

} // namespace

// An object is known by its class, its tile's id, a property or its name. In an object of a class that means nothing,
// the name counts only for stairs and in a chosen layer: a sound called "water" is no lake, and nor is one with a flag
// of that name.
LayerPainter::ObjectWords LayerPainter::words_of(const PlacedObject& object, bool is_chosen) {
    limit_.spend(256 * static_cast<std::int64_t>(object.property_count()) + std::ssize(object.name()) +
                 std::ssize(object.type()));
    const std::string type = lower_case(object.type());
    const std::string name = lower_case(object.name());
    std::vector<std::string> all;
    add_property_words(object.properties(), all);
    std::vector<std::string> listed = all;
    std::erase_if(listed, [&](const std::string& word) {
        const Meaning meaning = decoder_.stated_word(word);
        return !meaning || !std::ranges::binary_search(decoder_.legend()[*meaning].values, word);
    });

    Meaning by_class = decoder_.stated_word(type);
    if (!by_class && object.tile_id() != 0) by_class = decoder_.stated_id(object.tile_id());
    if (by_class == floor_mark) by_class.reset();
    if (const Meaning by_name = decoder_.stated_word(name);
        !by_class && by_name && (type.empty() || is_stair(*by_name)))
        by_class = by_name;
    all.push_back(type);
    if (is_chosen || (type.empty() && !whole_number(name))) all.push_back(name);
    return {type, std::move(all), content_of(by_class, listed, decoder_)};
}

Point LayerPainter::cell_under(const EditorLayer& layer, const PlacedObject& object) {
    limit_.spend(64 * static_cast<std::int64_t>(object.point_count()));
    const Spot centre = projection_.cell_of(object.centre(projection_) + layer.offset);
    return {static_cast<int>(std::floor(centre.x)), static_cast<int>(std::floor(centre.y))};
}

// A way out is often drawn just beyond the edge. An item out there is no part of the level.
void LayerPainter::add_thing(const EditorLayer& layer, const PlacedObject& object, Mark thing) {
    const Point cell = cell_under(layer, object);
    if (!is_stair(thing) && !bounds_.contains(cell)) return;
    if (!bounds_.grown(1).contains(cell))
        throw Error(concat("the object ", in_quotes(object.name().empty() ? object.type() : object.name()),
                           " lies outside the map"));
    draft_.add({std::clamp(cell.x, 0, bounds_.width - 1), std::clamp(cell.y, 0, bounds_.height - 1)}, thing);
}

void LayerPainter::add_room(const EditorLayer& layer, const PlacedObject& object) {
    const Point centre = cell_under(layer, object);
    if (!bounds_.contains(centre)) return;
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

void LayerPainter::paint_named_object(const EditorLayer& layer, const PlacedObject& object, Tile tile) {
    if (object.shows_tile()) tile = turned(tile, object.turn());
    if (paint_outline(object.outline(projection_), layer.offset, tile)) return;
    if (const Point cell = cell_under(layer, object); bounds_.contains(cell))
        paint_run(cell.y, cell.x, cell.x + 1, tile);
}

// Without --layer, an object layer has its say like the tile layers, as far as its objects are plainly walls.
void LayerPainter::paint_unknown_object(const EditorLayer& layer, const PlacedObject& object, const ObjectWords& words,
                                        bool is_chosen, bool only_named) {
    if (!is_chosen && !draft_.options.layer.empty()) return;
    if (decoder_.names_as_floor({.words = words.all}) || words.type == "floor") return;
    const Tile tile = words.type == "rubble" ? Tile::rubble : Tile::wall;
    const bool has_wall_class = words.type == "wall" || words.type == "rubble";
    if (shapes_mean_ && object.shows_tile()) {
        for (Outline& shape : object.tile_shapes(projection_))
            paint_outline(std::move(shape), layer.offset, shapes_mean_->tile());
    } else if (has_wall_class && (is_chosen ? !only_named : !decoder_.is_given())) {
        paint_named_object(layer, object, tile);
    } else if (is_chosen && !only_named) {
        paint_outline(object.outline(projection_), layer.offset, tile);
    } else if (!only_named && !map_.is_ldtk && sounds_like_wall(layer.name)) {
        throw Error(concat("layer ", in_quotes(layer.path),
                           " has objects that could be wall; say which layers have the ",
                           "walls with --layer (in a map step, layer)", layer_list(map_)));
    }
}

void LayerPainter::paint_object(const EditorLayer& layer, const PlacedObject& object, bool is_chosen, bool only_named) {
    const ObjectWords words = words_of(object, is_chosen);
    const auto& [type, all, stated] = words;
    const bool has_stair = std::ranges::any_of(stated.things, is_stair);
    if (has_stair && draft_.options.ignores_stairs && type != "item" && type != "room") return;

    const bool is_wall = decoder_.names_as_wall({.words = all}) && (is_chosen || !map_.is_exported());
    const bool counts = is_chosen || is_wall || !stated.empty() || type == "item" || type == "room";
    const bool class_counts = type.empty() && decoder_.states_words();
    pass_over(object.template_fault(), counts || class_counts);
    pass_over(object.tileset_fault(), is_chosen || class_counts);
    if (type.empty() && !counts && unknown_object_.empty())
        unknown_object_ = concat(object.template_fault(), object.tileset_fault());

    if (is_wall) return paint_named_object(layer, object, Tile::wall);
    if (type == "room" && (stated.empty() || has_stair)) return add_room(layer, object);
    if (type == "item" && std::ranges::none_of(stated.things, is_item)) {
        const Properties properties = object.properties();
        const std::optional<std::string_view> blocks = find_property(properties, "blocks");
        return add_thing(layer, object,
                         draft_.item_kind(object.name(), find_property(properties, "letter").value_or(""),
                                          blocks ? std::optional(whole_number(*blocks) == 1) : std::nullopt));
    }
    if (stated.tile) paint_named_object(layer, object, stated.tile->tile());
    for (const Mark thing : stated.things) add_thing(layer, object, thing);
    if (stated.empty()) paint_unknown_object(layer, object, words, is_chosen, only_named);
}

void LayerPainter::paint_objects(const EditorLayer& layer, bool is_chosen) {
    const auto is_named = [&](const MapObject& object) {
        const ObjectWords words = words_of({object, map_.tilesets}, is_chosen);
        return decoder_.names_as_wall({.words = words.all}) || (!is_chosen && words.stated.tile == wall_mark);
    };
    const bool only_named = std::ranges::any_of(layer.objects, is_named);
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
