#include "engine/formats/read/editors/layer_choice.hpp"

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/formats/read/editors/advice.hpp"

#include <algorithm>
#include <set>

namespace karst {
namespace {

template <class Test> Layers layers_where(const EditorMap& map, Test test) {
    Layers found;
    for (const EditorLayer& layer : map.layers)
        if (test(layer)) found.push_back(&layer);
    return found;
}

/// By path, by name, or by a group's path. Layers of one path cannot be told apart, so all of them count.
Layers layers_named(const EditorMap& map, std::string_view written) {
    const std::string name = lower_case(written);
    for (const auto key : {&EditorLayer::path, &EditorLayer::name}) {
        const Layers found =
            layers_where(map, [&](const EditorLayer& layer) { return lower_case(layer.*key) == name; });
        if (found.empty()) continue;
        const auto is_alike = [&](const EditorLayer* layer) {
            return lower_case(layer->path) == lower_case(found[0]->path);
        };
        if (std::ranges::all_of(found, is_alike)) return found;
        throw Error(concat("several layers are named ", in_quotes(written), layer_list(map)));
    }
    return layers_where(map, [&](const EditorLayer& layer) { return lower_case(layer.path).starts_with(name + '/'); });
}

/// Each IntGrid layer numbers its values from 1, so a number in the recipe can be meant for only one of them.
bool has_ambiguous_value(const EditorMap& map, const CellDecoder& decoder) {
    std::map<std::uint32_t, std::string> names;
    for (const EditorLayer& layer : map.layers)
        for (const TilesetUse& values : layer.values)
            for (const auto& [value, info] : values.set->tiles) {
                const auto [known, is_new] = names.try_emplace(value, info.type);
                const bool is_other = !is_new && (info.type.empty() || known->second != info.type);
                if (is_other && decoder.stated_id(value).value_or(floor_mark) != floor_mark) return true;
            }
    return false;
}

} // namespace

Layers tile_layers(const EditorMap& map) {
    return layers_where(map, [](const EditorLayer& layer) { return layer.has_tiles; });
}

std::string layer_list(const EditorMap& map) {
    constexpr std::size_t most_listed = 16;
    std::string names;
    for (std::size_t i = 0; i < std::min(map.layers.size(), most_listed); ++i)
        names += (i > 0 ? ", " : "") + in_quotes(map.layers[i].path);
    return concat("; the map has ", names, map.layers.size() > most_listed ? " and more" : "");
}

Layers chosen_layers(const EditorMap& map, MapDraft& draft) {
    if (map.layers.empty()) throw Error(map.is_ldtk ? "the level has no IntGrid layer" : "the map has no tile layer");
    Layers tiled = tile_layers(map);
    const std::string& names = draft.options.layer.empty() && tiled.size() != 1 ? map.usual_layer : draft.options.layer;
    if (names.empty()) {
        // Numbers alone are mostly meant for one layer, as in --floor 0.
        const bool gives_numbers =
            (draft.decoder().is_given() && draft.decoder().is_numeric()) || has_ambiguous_value(map, draft.decoder());
        if (tiled.size() == 1 || (!tiled.empty() && !gives_numbers)) return tiled;
        throw Error(concat("say which layer has the walls with --layer (in a map step, layer)", layer_list(map),
                           advice_on_layers(map, draft)));
    }
    if (Layers whole = layers_named(map, names); !whole.empty()) return whole;
    std::set<const EditorLayer*> chosen;
    for (const std::string_view name : split(names, ",")) {
        const Layers found = layers_named(map, trim(name));
        if (found.empty())
            throw Error(
                concat("there is no layer ", in_quotes(trim(name)), layer_list(map), advice_on_layers(map, draft)));
        chosen.insert(found.begin(), found.end());
    }
    return {chosen.begin(), chosen.end()};
}

} // namespace karst
