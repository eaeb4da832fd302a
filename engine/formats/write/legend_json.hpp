#pragma once
// The legend that a level's file carries, so that it can be judged without its recipe.

#include "engine/json/json.hpp"
#include "engine/level/legend.hpp"

namespace karst {

/// An object with the keys "tiles", "item_kinds" and perhaps "symbols" and "play". See docs/reference/formats.md.
Json legend_json(const Legend& legend);
/// The same on one line, in ASCII.
std::string legend_text(const Legend& legend);

} // namespace karst
