#include "engine/formats/read/editors/advice.hpp"

#include "engine/core/text.hpp"

#include <algorithm>
#include <set>

namespace karst {
namespace {

constexpr std::size_t most_candidates = 12;

/// Names from a map stay text in the command that is suggested.
std::string advised_word(std::string_view word) {
    constexpr std::string_view plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-=.,/";
    if (!word.empty() && word.find_first_not_of(plain) == std::string_view::npos) return std::string(word);
    std::string quoted = "'";
    for (const char c : printable(word)) quoted += c == '\'' ? "'\\''" : std::string(1, c);
    return quoted + '\'';
}

/// Keeps the words that sound most like wall.
class SurestWords {
public:
    void add(const std::string& word, std::optional<int> rank) {
        if (!rank || *rank > rank_) return;
        if (*rank < rank_) words_.clear();
        rank_ = *rank;
        if (words_.size() < most_candidates) words_.insert(word);
    }

    /// With commas between.
    [[nodiscard]] std::string list() const {
        std::string text;
        for (const std::string& word : words_) text += (text.empty() ? "" : ",") + word;
        return text;
    }

private:
    int rank_ = INT32_MAX;
    std::set<std::string> words_;
};

/// What the tiles in some layers are like.
struct TileSurvey {
    SurestWords wall_words;
    std::set<std::string> kinds; ///< the classes of tiles, and the numbers of LDtk's values that have none
    Layers sparse;               ///< with empty cells, so that they are not the ground
    bool has_shapes = false;
    bool lacks_shapes = false; ///< in most tiles of a sparse layer

    void add(const EditorMap& map, const EditorLayer& layer, MapDraft& draft) {
        std::map<std::uint32_t, std::int64_t> counts;
        for_each_tile(map, layer, draft, [&](Point /*cell*/, std::uint32_t tile) { ++counts[tile & without_flips]; });
        const bool is_sparse = counts.erase(0) > 0;
        std::int64_t shaped_less_bare = 0;
        for (const auto& [tile, count] : counts) {
            const TileInfo* info = find_tile(map.tilesets_of(layer), tile).info;
            const bool is_shaped = info != nullptr && !info->shapes.empty();
            has_shapes = has_shapes || is_shaped;
            shaped_less_bare += is_shaped ? count : -count;
            if (info != nullptr && seen_.insert(info).second) add_words(*info);
            const std::string kind = info != nullptr ? info->type : "";
            if (kinds.size() < most_candidates && (map.is_ldtk || !kind.empty()))
                kinds.insert(kind.empty() ? std::to_string(tile) : kind);
        }
        if (is_sparse && !counts.empty()) sparse.push_back(&layer);
        lacks_shapes = lacks_shapes || (is_sparse && shaped_less_bare < 0);
    }

private:
    void add_words(const TileInfo& info) {
        std::vector<std::string> words{info.type};
        add_property_words(info.properties, words);
        for (const std::string& word : words) wall_words.add(word, sounds_like_wall(word));
    }

    std::set<const TileInfo*> seen_;
};

/// With commas between; empty if no name tells.
std::string likeliest_layers(const EditorMap& map) {
    constexpr int least_sure = 100;
    SurestWords paths;
    for (const EditorLayer& layer : map.layers) {
        const bool is_platforms = lower_case(layer.name).starts_with("platform");
        paths.add(layer.path, is_platforms ? least_sure : sounds_like_wall(layer.name));
    }
    return paths.list();
}

struct Advice {
    std::string options;
    std::string candidates{};
};

/// `layer` names the layers, or is empty if they are all.
Advice advice_within(const EditorMap& map, const Layers& layers, const std::string& layer, MapDraft& draft) {
    const std::string layer_option = layer.empty() ? "" : " --layer " + advised_word(layer);
    if (std::ranges::none_of(layers, &EditorLayer::has_tiles)) return {layer.empty() ? " --layer NAME" : layer_option};
    TileSurvey survey;
    for (const EditorLayer* one : layers) survey.add(map, *one, draft);
    if (const std::string words = survey.wall_words.list(); !words.empty())
        return {layer_option + " --wall " + advised_word(words)};
    if (survey.has_shapes && !survey.lacks_shapes) return {concat(layer_option, " --wall ", shapes_word)};
    if (survey.kinds.size() > 1 && (layers.size() == 1 || !layer.empty())) {
        std::string kinds;
        for (const std::string& kind : survey.kinds) kinds += (kinds.empty() ? "" : ", ") + in_quotes(kind);
        return {layer_option + " --wall NAMES", "; for NAMES, choose among " + kinds};
    }
    const std::string shapes = survey.has_shapes ? "; some tiles have collision shapes, which --wall shapes reads" : "";
    if (survey.sparse.empty()) return {layer_option + " --wall IDS", shapes};
    if (layers.size() == 1 || !layer.empty()) return {layer_option + " --floor 0", shapes};
    return {
        concat(" --layer ", survey.sparse.size() == 1 ? advised_word(survey.sparse[0]->path) : "NAME", " --floor 0"),
        shapes};
}

std::string advice_text(const Advice& advice, const MapDraft& draft) {
    const std::string file = concat(draft.file.starts_with('-') ? "./" : "", draft.file);
    return concat(advice.candidates, "; try: karst check ", file == "stdin" ? "-" : advised_word(file), advice.options);
}

} // namespace

std::optional<int> sounds_like_wall(std::string_view name) {
    const std::string lower = lower_case(name);
    if (lower == "walkable=false" || lower == "passable=false") return 0;
    if (lower.find('=') != std::string::npos || lower.starts_with("non") || lower.starts_with("no_"))
        return std::nullopt;
    int rank = 0;
    for (const char* part : {"colli", "solid", "obstacle", "impassable", "block", "wall"}) {
        if (lower.find(part) != std::string::npos) return rank;
        ++rank;
    }
    return std::nullopt;
}

std::string advice_on_layers(const EditorMap& map, MapDraft& draft) {
    const std::string likely = likeliest_layers(map);
    Layers layers = likely.empty() ? tile_layers(map) : Layers{};
    for (const EditorLayer& layer : map.layers)
        if (!likely.empty() && concat(',', likely, ',').find(concat(',', layer.path, ',')) != std::string::npos)
            layers.push_back(&layer);
    return advice_text(advice_within(map, layers, likely, draft), draft);
}

std::string advice_for(const EditorMap& map, MapDraft& draft) {
    if (draft.options.layer.empty()) return advice_on_layers(map, draft);
    return advice_text(advice_within(map, chosen_layers(map, draft), draft.options.layer, draft), draft);
}

} // namespace karst
