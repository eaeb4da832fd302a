#pragma once

#include "engine/formats/draw/image.hpp"
#include "engine/formats/level_document.hpp"

namespace karst {

/// Whether the document's picture has more than level_picture() draws.
bool has_picture_legend(const LevelDocument& document);

/// The level at the top left, with the cells at fault and the plays of its explanation, and a legend below.
/// Without has_picture_legend() it is level_picture().
Image explained_picture(const LevelDocument& document, int scale);

/// Levels side by side, captioned by their floors and, if `names_seeds`, their seeds. `scale` 0 is the default.
Image level_sheet(const std::vector<LevelDocument>& levels, bool names_seeds, int scale);
/// The same with any captions, one for each level.
Image captioned_sheet(const std::vector<LevelDocument>& levels, const std::vector<std::string>& captions, int scale);

} // namespace karst
