#include "engine/formats/draw/stage_sheet.hpp"

#include "engine/formats/draw/lettering.hpp"
#include "engine/formats/draw/level_picture.hpp"

#include <algorithm>
#include <cmath>

namespace karst {
namespace {

constexpr int margin = 12;
constexpr int dot = 3;
constexpr int caption_height = 7 * dot;
constexpr int most_large_panels = 24;

int columns_for(int panels) {
    if (panels > most_large_panels) return static_cast<int>(std::ceil(std::sqrt(panels)));
    return panels == 4 ? 2 : std::min(panels, 3);
}

int scale_for(int level_width, int level_height, int stages, int scale) {
    if (scale > 0) return scale;
    return std::max(1, default_scale(level_width, level_height) / (stages > most_large_panels ? 4 : 2));
}

Point panel_for(int level_width, int level_height, int scale, int letters) {
    return {std::max(level_width * scale, letters * letter_width * dot) + margin,
            level_height * scale + caption_height + margin};
}

std::int64_t sheet_width(Point panel, int stages) { return std::int64_t{panel.x} * columns_for(stages) + margin; }
std::int64_t sheet_height(Point panel, int stages) {
    return std::int64_t{panel.y} * ((stages + columns_for(stages) - 1) / columns_for(stages)) + margin;
}

} // namespace

void StageSheet::require_size(int level_width, int level_height, int stages, int scale) {
    const Point panel = panel_for(level_width, level_height, scale_for(level_width, level_height, stages, scale), 0);
    require_picture_size(sheet_width(panel, stages), sheet_height(panel, stages));
}

StageSheet::StageSheet(int level_width, int level_height, int stages, int scale, int letters)
    : letters_(letters), columns_(columns_for(stages)), scale_(scale_for(level_width, level_height, stages, scale)),
      panel_(panel_for(level_width, level_height, scale_, letters)),
      image_(sheet_width(panel_, stages), sheet_height(panel_, stages), colours::paper) {}

CellCanvas StageSheet::panel(int stage, std::string_view caption) {
    const Point corner{margin + stage % columns_ * panel_.x, margin + stage / columns_ * panel_.y};
    std::string words(caption.substr(0, letters_));
    std::replace(words.begin(), words.end(), '_', ' ');
    draw_text(image_, corner, words, dot, colours::wall);
    return {image_, corner + Point{0, caption_height}, scale_};
}

void StageSheet::draw(int stage, std::string_view caption, const Level& level) {
    draw_level(image_, level, panel(stage, caption).corner, scale_);
}

} // namespace karst
