#include "engine/formats/legend_json.hpp"

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/formats/draw/image.hpp"
#include "engine/formats/legend_text.hpp"
#include "engine/formats/read/draft.hpp"
#include "engine/formats/read/json_values.hpp"
#include "engine/json/setting_json.hpp"
#include "engine/play/legend_tables.hpp"

namespace karst {

// Kinds of item are a list, because those that come from a map may have any name.
Json legend_json(const Legend& legend) {
    Json kinds = Json::array();
    for (const ItemKind& kind : legend.items)
        kinds.push_back({{"name", kind.name},
                         {"letter", kind.symbol()},
                         {"colour", colour_code(kind.colour)},
                         {"blocks", kind.blocks}});
    return {{"tiles", setting_json(tile_tables(legend))}, {"item_kinds", std::move(kinds)}};
}

Legend legend_from_json(const Json& json) {
    Legend legend;
    if (const Json& tiles = member(json, "tiles"); !tiles.is_null() && !tiles.empty()) {
        const Setting tables = setting_from_json(tiles, "\"tiles\"");
        legend = read_legend(&tables, nullptr);
    }
    for (const Json& kind : list_at(json, "item_kinds")) {
        require_room_for_item_kind(legend);
        const std::optional<Colour> colour = colour_of_code(text_at(kind, "colour"));
        const Look look{std::string(text_at(kind, "name")), std::string(text_at(kind, "letter")),
                        colour ? *colour : legend.unused_item_colour()};
        legend.items.push_back({look, member(kind, "blocks") == true});
    }
    return legend;
}

std::string legend_text(const Legend& legend) {
    return legend_json(legend).dump(-1, ' ', true, Json::error_handler_t::replace);
}

Legend legend_from_text(std::string_view text) {
    try {
        return legend_from_json(parse_json(text));
    } catch (const Json::exception&) {
        throw Error("the legend that karst wrote into the file is no longer valid JSON");
    }
}

} // namespace karst
