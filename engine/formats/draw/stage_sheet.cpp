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

} // namespace

StageSheet::StageSheet(int level_width, int level_height, int stages, int scale, int letters)
    : letters_(letters), columns_(columns_for(stages)),
      scale_(scale > 0 ? scale
                       : std::max(1, default_scale(level_width, level_height) / (stages > most_large_panels ? 4 : 2))),
      panel_{std::max(level_width * scale_, letters * letter_width * dot) + margin,
             level_height * scale_ + caption_height + margin},
      image_(std::int64_t{panel_.x} * columns_ + margin,
             std::int64_t{panel_.y} * ((stages + columns_ - 1) / columns_) + margin, colours::paper) {}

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
