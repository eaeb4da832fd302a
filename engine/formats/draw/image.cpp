#include "engine/formats/draw/image.hpp"

#include "engine/core/error.hpp"
#include "engine/core/hash.hpp"
#include "engine/core/text.hpp"

#include <algorithm>
#include <cassert>
#include <charconv>
#include <png.h>

namespace karst {

void require_picture_size(std::int64_t width, std::int64_t height) {
    constexpr std::int64_t max_side = 1'000'000; // libpng's
    constexpr std::int64_t max_pixels = std::int64_t{1} << 30;
    if (std::max(width, height) > max_side || width * height > max_pixels)
        throw Error(concat("a picture of ", width, 'x', height, " pixels is too large: the limit is ", max_side,
                           " a side and ", max_pixels, " pixels"));
}

std::string colour_code(Colour colour) { return '#' + hash_text(colour).substr(10); }

std::optional<Colour> colour_of_code(std::string_view code) {
    Colour colour = 0;
    const char* end = code.data() + code.size();
    const bool is_code = code.size() == 7 && code[0] == '#' && std::from_chars(&code[1], end, colour, 16).ptr == end;
    return is_code ? std::optional(colour) : std::nullopt;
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

std::string Image::png() const {
    std::vector<std::uint8_t> colours;
    for (const Colour colour : palette_)
        for (const int shift : {16, 8, 0}) colours.push_back(static_cast<std::uint8_t>(colour >> shift));
    png_image image{};
    image.version = PNG_IMAGE_VERSION;
    image.width = width_;
    image.height = height_;
    image.format = PNG_FORMAT_RGB_COLORMAP;
    image.colormap_entries = static_cast<png_uint_32>(palette_.size());
    image.flags = pixels_.size() > (1U << 24) ? PNG_IMAGE_FLAG_FAST : 0;
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    std::string bytes(size, '\0');
    if (png_image_write_to_memory(&image, bytes.data(), &size, 0, pixels_.data(), 0, colours.data()) == 0)
        throw Error(concat("cannot make the PNG: ", image.message));
    bytes.resize(size);
    return bytes;
}

} // namespace karst
