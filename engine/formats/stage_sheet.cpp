#include "engine/formats/stage_sheet.hpp"

#include "engine/formats/level_picture.hpp"

#include <algorithm>

namespace karst {
namespace {

constexpr Colour paper = 0xffffff;
constexpr int margin = 12;
constexpr int dot = 3;
constexpr int letter_width = 4 * dot;
constexpr int caption_height = 7 * dot;
constexpr int longest_caption = 16;

/// Three dots by five, an octal digit a row from the top.
unsigned glyph(char c) {
    constexpr std::array<unsigned, 10> digits{075557, 026227, 071747, 071317, 055711,
                                              074717, 074757, 071122, 075757, 075717};
    constexpr std::array<unsigned, 26> letters{025755, 065656, 034443, 065556, 074647, 074644, 034553, 055755, 072227,
                                               011152, 055655, 044447, 057755, 065555, 025552, 065644, 025573, 065655,
                                               034216, 072222, 055557, 055552, 055775, 055255, 055222, 071247};
    if (c >= '0' && c <= '9') return digits[c - '0'];
    return c >= 'a' && c <= 'z' ? letters[c - 'a'] : 0;
}

void draw_text(Image& image, Point corner, std::string_view text) {
    for (const char c : text) {
        for (int i = 0; i < 15; ++i)
            if (((glyph(c) >> (14 - i)) & 1) != 0)
                image.fill({corner.x + i % 3 * dot, corner.y + i / 3 * dot, dot, dot}, colours::wall);
        corner.x += letter_width;
    }
}

} // namespace

StageSheet::StageSheet(int level_width, int level_height, int stages, int scale)
    : columns_(stages == 4 ? 2 : std::min(stages, 3)),
      scale_(scale > 0 ? scale : std::max(1, default_scale(level_width, level_height) / 2)),
      panel_{std::max(level_width * scale_, longest_caption * letter_width) + margin,
             level_height * scale_ + caption_height + margin},
      image_(std::int64_t{panel_.x} * columns_ + margin,
             std::int64_t{panel_.y} * ((stages + columns_ - 1) / columns_) + margin, paper) {}

void StageSheet::draw(int stage, std::string_view caption, const Level& level) {
    const Point corner{margin + stage % columns_ * panel_.x, margin + stage / columns_ * panel_.y};
    draw_text(image_, corner, caption.substr(0, longest_caption));
    draw_level(image_, level, corner + Point{0, caption_height}, scale_);
}

} // namespace karst
