#include "engine/formats/read/editors/properties.hpp"

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"

#include <algorithm>

namespace karst {
namespace {

/// A gate stays a gate, even if it also has the property that makes other things wall or wood.
int weight_of(Mark tile, const Legend& legend) {
    return legend[tile.tile()].has_rule() ? 2 : tile.number >= built_in_tiles ? 1 : 0;
}

Meaning tile_named_by(const std::vector<std::string>& words, const CellDecoder& decoder) {
    const Legend& legend = decoder.legend();
    Meaning best;
    Meaning rival;
    for (const std::string& word : words) {
        const Meaning tile = decoder.stated_word(word);
        if (!tile || tile->kind != Mark::Kind::tile || tile == best) continue;
        if (!best || weight_of(*tile, legend) > weight_of(*best, legend)) {
            best = tile;
            rival.reset();
        } else if (weight_of(*tile, legend) == weight_of(*best, legend) && tile->number >= built_in_tiles) {
            rival = tile;
        }
    }
    if (rival)
        throw Error(concat("by its properties, a tile or an object is both ", in_quotes(legend[*best].name), " and ",
                           in_quotes(legend[*rival].name), "; narrow the values of one"));
    return best;
}

/// A list that names a key twice holds two keys. Two properties that both mean the key are one.
std::vector<Mark> things_named_by(const std::vector<std::string>& words, const CellDecoder& decoder) {
    std::map<std::string_view, int> times;
    std::map<std::pair<Mark::Kind, int>, int> added;
    std::vector<Mark> things;
    for (const std::string& word : words) {
        const Meaning thing = decoder.stated_word(word);
        if (!thing || thing->kind == Mark::Kind::tile) continue;
        int& count = added[{thing->kind, thing->number}];
        if (++times[word] <= count) continue;
        ++count;
        things.push_back(*thing);
    }
    return things;
}

} // namespace

std::optional<std::string_view> find_property(const Properties& properties, std::string_view name) {
    const auto first = properties.lower_bound(name);
    if (first == properties.end() || first->first != name) return std::nullopt;
    return first->second;
}

void inherit(Properties& properties, const Properties& fallbacks, std::string_view prefix) {
    Properties missing;
    for (const auto& [name, value] : fallbacks)
        if (std::string whole = concat(prefix, name); !properties.contains(whole))
            missing.emplace(std::move(whole), value);
    properties.merge(missing);
}

void add_property_words(const Properties& properties, std::vector<std::string>& words) {
    constexpr std::size_t longest = 256; // such as a script, which nobody names
    for (const auto& [name, value] : properties) {
        if (name.size() + value.size() > longest || name.ends_with('.')) continue;
        words.push_back(concat(name, '=', lower_case(value)));
        if (words.back().ends_with("=true")) words.push_back(name);
    }
}

CellContent content_of(Meaning by_class, const std::vector<std::string>& words, const CellDecoder& decoder) {
    const Legend& legend = decoder.legend();
    CellContent content{tile_named_by(words, decoder), things_named_by(words, decoder)};
    if (by_class && by_class->kind == Mark::Kind::tile) {
        if (!content.tile || weight_of(*content.tile, legend) < std::max(weight_of(*by_class, legend), 1))
            content.tile = by_class;
        content.things.clear(); // the key that a door names is the one that it needs
        return content;
    }
    if (by_class && (by_class->kind != Mark::Kind::item || content.things.empty())) content.things = {*by_class};
    if (content.tile && content.tile->number < built_in_tiles && !content.things.empty()) content.tile.reset();
    return content;
}

} // namespace karst
