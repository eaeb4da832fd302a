#include "engine/formats/read/editors/layer_choice.hpp"

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"

#include <algorithm>
#include <set>
#include <utility>

namespace karst {
namespace {

template <class Test> Layers layers_where(const EditorMap& map, Test test) {
    Layers found;
    for (const EditorLayer& layer : map.layers)
        if (test(layer)) found.push_back(&layer);
    return found;
}

/// By path, by name, or by a group's path. A tile layer goes before an object layer of the same name.
Layers layers_named(const EditorMap& map, std::string_view written) {
    const std::string name = lower_case(written);
    for (const bool has_tiles : {true, false})
        for (const auto key : {&EditorLayer::path, &EditorLayer::name}) {
            const Layers found = layers_where(map, [&](const EditorLayer& layer) {
                return layer.has_tiles == has_tiles && lower_case(layer.*key) == name;
            });
            if (found.empty()) continue;
            if (std::ranges::all_of(found, [&](const EditorLayer* layer) { return layer->path == found[0]->path; }))
                return found;
            throw Error(concat("several layers are named ", in_quotes(written), layer_list(map)));
        }
    return layers_where(map, [&](const EditorLayer& layer) { return lower_case(layer.path).starts_with(name + '/'); });
}

/// The lower, the surer; nothing if it does not sound like that at all.
std::optional<int> sounds_like_wall(std::string_view name) {
    const std::string lower = lower_case(name);
    if (lower == "walkable=false" || lower == "passable=false") return 0;
    if (lower.find('=') != std::string::npos) return std::nullopt;
    int rank = 0;
    for (const char* part : {"colli", "solid", "obstacle", "impassable", "block", "wall"}) {
        if (lower.find(part) != std::string::npos) return rank;
        ++rank;
    }
    return std::nullopt;
}

/// Names from a map stay text in the command that is suggested.
std::string advised_word(std::string_view word) {
    constexpr std::string_view plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-=.,/";
    if (!word.empty() && word.find_first_not_of(plain) == std::string_view::npos) return std::string(word);
    std::string quoted = "'";
    for (const char c : printable(word)) quoted += c == '\'' ? "'\\''" : std::string(1, c);
    return quoted + '\'';
}

/// What the tiles in some layers are like.
struct TileSurvey {
    std::map<std::uint32_t, std::int64_t> counts;
    std::set<std::pair<int, std::string>> wall_words; ///< surest first
    bool has_shapes = false;

    void add(const EditorMap& map, const EditorLayer& layer, MapDraft& draft) {
        std::map<std::uint32_t, std::int64_t> own;
        for_each_tile(map, layer, draft, [&](Point /*cell*/, std::uint32_t tile) { ++own[tile & without_flips]; });
        for (const auto& [tile, count] : own) {
            const TileInfo* info = find_tile(map.tilesets_of(layer), tile).info;
            const bool is_new = std::exchange(counts[tile], counts[tile] + count) == 0;
            if (info == nullptr || (!is_new && !map.is_ldtk)) continue;
            has_shapes = has_shapes || !info->shapes.empty();
            std::vector<std::string> words{info->type};
            add_property_words(info->properties, words);
            for (const std::string& word : words)
                if (const auto rank = sounds_like_wall(word)) wall_words.emplace(*rank, word);
        }
    }

    [[nodiscard]] std::string wall_option() const {
        if (!wall_words.empty()) return " --wall " + advised_word(wall_words.begin()->second);
        return has_shapes ? concat(" --wall ", shapes_word) : "";
    }

    /// Empty cells if there are any, or else the commonest tile.
    [[nodiscard]] std::string floor_option() const {
        const auto commonest = std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; });
        return concat(" --floor ", counts.empty() || counts.contains(0) ? 0 : commonest->first);
    }
};

const EditorLayer* likeliest_layer(const EditorMap& map) {
    const Layers named = layers_where(map, [](const EditorLayer& layer) { return sounds_like_wall(layer.name); });
    const auto rank = [](const EditorLayer* layer) { return sounds_like_wall(layer->name); };
    return named.empty() ? nullptr : *std::ranges::min_element(named, {}, rank);
}

std::string advised_options(const EditorMap& map, MapDraft& draft, bool keeps_layer) {
    const EditorLayer* likely = keeps_layer ? nullptr : likeliest_layer(map);
    const std::string layer = keeps_layer ? draft.options.layer : likely != nullptr ? likely->path : "";
    std::string layer_option = layer.empty() ? "" : " --layer " + advised_word(layer);
    const Layers tiled = layers_where(map, [](const EditorLayer& one) { return one.has_tiles; });
    if (likely != nullptr && !likely->has_tiles) return layer_option;
    if (tiled.empty()) return " --layer NAME";
    TileSurvey survey;
    for (const EditorLayer* one : keeps_layer ? chosen_layers(map, draft) : likely != nullptr ? Layers{likely} : tiled)
        survey.add(map, *one, draft);
    if (const std::string wall = survey.wall_option(); !wall.empty()) return layer_option + wall;
    if (!layer.empty() || tiled.size() == 1) return layer_option + survey.floor_option();
    return concat(" --layer ", advised_word(tiled[1]->path), " --floor 0"); // the first is mostly the ground
}

std::string advice(const EditorMap& map, MapDraft& draft, bool keeps_layer) {
    const std::string file = concat(draft.file.starts_with('-') ? "./" : "", draft.file);
    return concat("; try: karst check ", file == "stdin" ? "-" : advised_word(file),
                  advised_options(map, draft, keeps_layer));
}

} // namespace

std::string layer_list(const EditorMap& map) {
    constexpr std::size_t most_listed = 16;
    std::string names;
    for (std::size_t i = 0; i < std::min(map.layers.size(), most_listed); ++i)
        names += (i > 0 ? ", " : "") + in_quotes(map.layers[i].path);
    return concat("; the map has ", names, map.layers.size() > most_listed ? " and more" : "");
}

std::string advice_for(const EditorMap& map, MapDraft& draft) {
    return advice(map, draft, !draft.options.layer.empty());
}

Layers chosen_layers(const EditorMap& map, MapDraft& draft) {
    if (map.layers.empty()) throw Error(map.is_ldtk ? "the level has no IntGrid layer" : "the map has no tile layer");
    Layers tiled = layers_where(map, [](const EditorLayer& layer) { return layer.has_tiles; });
    const std::string& names = draft.options.layer.empty() && tiled.size() != 1 ? map.usual_layer : draft.options.layer;
    if (names.empty()) {
        // Numbers alone are mostly meant for one layer, as in --floor 0.
        const bool gives_numbers = draft.decoder().is_given() && draft.decoder().is_numeric();
        if (tiled.size() == 1 || (!tiled.empty() && !gives_numbers)) return tiled;
        throw Error(concat("say which layer has the walls with --layer (in a map step, layer)", layer_list(map),
                           advice(map, draft, false)));
    }
    if (Layers whole = layers_named(map, names); !whole.empty()) return whole;
    std::set<const EditorLayer*> chosen;
    for (const std::string_view name : split(names, ",")) {
        const Layers found = layers_named(map, trim(name));
        if (found.empty())
            throw Error(
                concat("there is no layer ", in_quotes(trim(name)), layer_list(map), advice(map, draft, false)));
        chosen.insert(found.begin(), found.end());
    }
    return {chosen.begin(), chosen.end()};
}

} // namespace karst
