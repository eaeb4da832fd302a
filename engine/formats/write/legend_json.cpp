#include "engine/formats/write/legend_json.hpp"

#include "engine/formats/colours.hpp"
#include "engine/json/setting_json.hpp"
#include "engine/play/legend_tables.hpp"
#include "engine/play/stack_table.hpp"
#include "engine/play/terms.hpp"

namespace karst {

// Kinds of item are a list, because those that come from a map may have any name.
Json legend_json(const Legend& legend) {
    Json kinds = Json::array();
    for (const ItemKind& kind : legend.items) {
        kinds.push_back({{"name", kind.name},
                         {"letter", kind.symbol()},
                         {"colour", colour_code(kind.colour)},
                         {"blocks", kind.blocks}});
        for (const Property& property : kind.properties)
            std::visit([&](const auto& value) { kinds.back()[property.name] = value; }, property.value);
    }
    Json json{{"tiles", setting_json(tile_tables(legend))}, {"item_kinds", std::move(kinds)}};
    if (!legend.stacks.empty()) json["symbols"] = setting_json(stack_table(legend));
    if (Json play = setting_json(terms_table(legend.terms)); !play.empty()) json["play"] = std::move(play);
    return json;
}

std::string legend_text(const Legend& legend) {
    return legend_json(legend).dump(-1, ' ', true, Json::error_handler_t::replace);
}

} // namespace karst
