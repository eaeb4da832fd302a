#pragma once

#include "engine/json/json.hpp"

namespace karst {

/// A list of objects that are made as they are written, so that many thousands need not be held as JSON.
struct LongList {
    const Json* place = nullptr; ///< the empty list in the document that stands for it
    std::size_t size = 0;
    std::function<const Json&(std::size_t index)> item{};
};

/// The text that json_text() would give with the items in their place.
std::string json_text(const Json& json, const LongList& list);

} // namespace karst
