#include "engine/api/legend_view.hpp"

#include <cstring>
#include <span>

namespace karst::api {
namespace {

karst_point way_of(const TileKind& tile) {
    for (std::size_t i = 0; i < directions.size(); ++i)
        if (tile.text("way") == direction_names[i]) return {directions[i].x, directions[i].y};
    return {0, 0};
}

/// `spends` may also be a word that says how.
bool spends(const TileKind& tile) { return tile.flag("spends") || !tile.text("spends").empty(); }

} // namespace

LegendView::LegendView(const Legend& legend) {
    for (const TileKind& tile : legend.tiles) {
        tile_kinds.push_back({keep(tile.name), keep(tile.symbol()), keep(tile.text("needs")), tile.colour, tile.walk,
                              spends(tile), way_of(tile)});
        tile_properties.push_back(keep(properties_of(tile)));
    }
    for (const ItemKind& item : legend.items) {
        item_kinds.push_back({keep(item.name), keep(item.symbol()), item.colour, item.blocks});
        item_properties.push_back(keep(properties_of(item)));
    }
}

karst_property LegendView::keep(const Property& property) {
    const char* name = keep(property.name);
    if (const auto* flag = std::get_if<bool>(&property.value)) return {KARST_FLAG, name, "", *flag};
    if (const auto* number = std::get_if<std::int64_t>(&property.value)) return {KARST_NUMBER, name, "", *number};
    return {KARST_TEXT, name, keep(std::get<std::string>(property.value)), 0};
}

karst_properties LegendView::keep(const std::vector<Property>& properties) {
    std::vector<karst_property>& list = lists_.emplace_back();
    for (const Property& property : properties) list.push_back(keep(property));
    return {static_cast<std::int32_t>(list.size()), list.data()};
}

} // namespace karst::api

const karst_property* karst_find_property(const karst_properties* properties, const char* name) {
    if (properties == nullptr || name == nullptr) return nullptr;
    for (const karst_property& property : std::span(properties->list, properties->count))
        if (std::strcmp(property.name, name) == 0) return &property;
    return nullptr;
}
