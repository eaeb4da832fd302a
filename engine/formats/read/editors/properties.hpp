#pragma once
// The properties of an editor's tiles and objects.

#include "engine/formats/read/cell_decoder.hpp"

#include <map>
#include <string>
#include <vector>

namespace karst {

/// Values as text, by names in lower case. A list has an entry for each of its values. A property that is a class has
/// its members as "body.solid", and the name of the class under "body.".
using Properties = std::multimap<std::string, std::string, std::less<>>;

/// Members of classes that nest deeper have no use in a map.
inline constexpr std::size_t longest_property_name = 128;

/// The first of that name.
std::optional<std::string_view> find_property(const Properties& properties, std::string_view name);

/// Adds those of `fallbacks`, with a prefix, whose names are missing.
void inherit(Properties& properties, const Properties& fallbacks, std::string_view prefix = "");

/// What `values` and the options may call it, in lower case: "name=value", and "name" alone for a true one.
void add_property_words(const Properties& properties, std::vector<std::string>& words);

/// What the legend makes of a tile or an object.
struct CellContent {
    Meaning tile{};
    std::vector<Mark> things{}; ///< items and stairs

    [[nodiscard]] bool empty() const { return !tile && things.empty(); }
};

/// A property says more than a class: a door that is locked is a lock. `words` come from add_property_words().
/// Throws Error if they name two tiles with equal right.
CellContent content_of(Meaning by_class, const std::vector<std::string>& words, const CellDecoder& decoder);

} // namespace karst
