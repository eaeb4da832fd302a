#pragma once
// How results and packs name their source. A recipe's steps go without saying.

#include "engine/json/json.hpp"
#include "engine/recipe/source_id.hpp"

namespace karst {

inline void add_source(Json& document, const SourceId& source, const Recipe& recipe) {
    if (source.is_steps()) return;
    document["source"] = {{"kind", source.kind}, {"detail", source.detail}};
    if (source.floors_of(recipe) > 1) document["source"]["runs"] = true;
}

inline SourceId source_from_json(const Json& source) {
    return {source.at("kind"), source.at("detail"), !source.value("runs", false)};
}

} // namespace karst
