#include "engine/formats/draw/lettering.hpp"

#include "engine/core/text.hpp"

namespace karst {
namespace {

/// Three dots by five, an octal digit a row from the top.
unsigned glyph(char c) {
    constexpr std::array<unsigned, 10> digits{075557, 026227, 071747, 071317, 055711,
                                              074717, 074757, 071122, 075757, 075717};
    constexpr std::array<unsigned, 26> letters{025755, 065656, 034443, 065556, 074647, 074644, 034553, 055755, 072227,
                                               011152, 055655, 044447, 057755, 065555, 025552, 065644, 025573, 065655,
                                               034216, 072222, 055557, 055552, 055775, 055255, 055222, 071247};
    if (c >= '0' && c <= '9') return digits[c - '0'];
    if (c == '.') return 000002;
    if (c == '-') return 000700;
    if (c == '_') return 000007;
    return c >= 'a' && c <= 'z' ? letters[c - 'a'] : 0;
}

} // namespace

void draw_text(Image& image, Point corner, std::string_view text, int dot, Colour ink) {
    for (const char c : lower_case(text)) {
        for (int i = 0; i < 15; ++i)
            if (((glyph(c) >> (14 - i)) & 1) != 0)
                image.fill({corner.x + i % 3 * dot, corner.y + i / 3 * dot, dot, dot}, ink);
        corner.x += letter_width * dot;
    }
}

} // namespace karst
