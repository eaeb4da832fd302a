#pragma once

#include "engine/formats/draw/level_picture.hpp"

namespace karst {

/// Levels side by side and captioned, such as one level after each of its steps.
class StageSheet {
public:
    /// Throws Error, before any stage is made, if the sheet would be too large.
    static void require_size(int level_width, int level_height, int stages, int scale);

    /// `scale` is pixels a cell, 0 for the default. Captions are cut to `letters`.
    StageSheet(int level_width, int level_height, int stages, int scale, int letters = 16);

    /// Stages count from 0.
    void draw(int stage, std::string_view caption, const Level& level);
    /// Writes only the caption, and returns the place for the level.
    CellCanvas panel(int stage, std::string_view caption);

    [[nodiscard]] const Image& image() const { return image_; }

private:
    int letters_;
    int columns_;
    int scale_;
    Point panel_; ///< the size of one, with caption and margin
    Image image_;
};

} // namespace karst
