#include "engine/formats/draw/image.hpp"

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/formats/draw/png_encoder.hpp"

#include <algorithm>
#include <cassert>

namespace karst {

void require_picture_size(std::int64_t width, std::int64_t height) {
    constexpr std::int64_t max_side = 1'000'000; // libpng's
    constexpr std::int64_t max_pixels = std::int64_t{1} << 30;
    if (std::max(width, height) > max_side || width * height > max_pixels)
        throw Error(concat("a picture of ", width, 'x', height, " pixels is too large: the limit is ", max_side,
                           " a side and ", max_pixels, " pixels"));
}

Image::Image(std::int64_t width, std::int64_t height, Colour background)
    : width_(static_cast<int>(width)), height_(static_cast<int>(height)), palette_{background} {
    require_picture_size(width, height);
    pixels_.resize(static_cast<std::size_t>(width * height));
}

void Image::fill(Rect area, Colour colour) {
    const auto number =
        static_cast<std::size_t>(std::find(palette_.begin(), palette_.end(), colour) - palette_.begin());
    if (number == palette_.size()) palette_.push_back(colour);
    assert(palette_.size() <= 256);
    const int left = std::max(area.x, 0);
    const int count = std::min(area.right(), width_) - left;
    for (int y = std::max(area.y, 0); count > 0 && y < std::min(area.bottom(), height_); ++y)
        std::fill_n(&pixels_[index({left, y})], count, static_cast<std::uint8_t>(number));
}

std::string Image::png(const PngNotes& notes, bool is_grainy) const {
    return encode_png(width_, palette_, pixels_, notes, is_grainy);
}

} // namespace karst
