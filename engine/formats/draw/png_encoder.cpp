#include "engine/formats/draw/png_encoder.hpp"

#include "engine/core/error.hpp"

#include <png.h>
#include <zlib.h>

namespace karst {
namespace {

/// libpng's classic interface, as the simple one writes no further chunks. An error jumps out of libpng, so the
/// function that calls it owns nothing.
class PngEncoder {
public:
    PngEncoder()
        : png_(png_create_write_struct(PNG_LIBPNG_VER_STRING, this, on_error, nullptr)),
          info_(png_create_info_struct(png_)) {}
    PngEncoder(const PngEncoder&) = delete;
    PngEncoder& operator=(const PngEncoder&) = delete;
    ~PngEncoder() { png_destroy_write_struct(&png_, &info_); }

    void write(std::size_t width, std::span<const png_color> palette, std::span<const std::uint8_t> pixels,
               const PngNotes& notes, bool is_grainy) {
        constexpr std::size_t many_pixels = 1U << 24;
        if (info_ == nullptr) throw std::bad_alloc();
        if (setjmp(png_jmpbuf(png_)) != 0) throw Error("cannot make the PNG: " + cause_);
        png_set_write_fn(png_, this, on_write, [](png_structp) {});
        png_set_IHDR(png_, info_, static_cast<png_uint_32>(width), static_cast<png_uint_32>(pixels.size() / width),
                     bits_for(palette.size()), PNG_COLOR_TYPE_PALETTE, PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT,
                     PNG_FILTER_TYPE_DEFAULT);
        png_set_PLTE(png_, info_, palette.data(), static_cast<int>(palette.size()));
        png_set_sRGB(png_, info_, PNG_sRGB_INTENT_PERCEPTUAL);
        if (pixels.size() > many_pixels) png_set_compression_level(png_, 3);
        if (is_grainy) png_set_compression_strategy(png_, Z_RLE);
        if (!notes.text.empty()) add_text(notes.text);
        png_write_info(png_, info_);
        if (!notes.level.empty())
            png_write_chunk(png_, as_png_bytes(png_level_chunk), as_png_bytes(notes.level), notes.level.size());
        png_set_packing(png_);
        for (std::size_t row = 0; row < pixels.size(); row += width) png_write_row(png_, &pixels[row]);
        png_write_end(png_, info_);
    }

    std::string bytes;

private:
    static int bits_for(std::size_t colours) { return colours > 16 ? 8 : colours > 4 ? 4 : colours > 2 ? 2 : 1; }
    static png_const_bytep as_png_bytes(std::string_view text) {
        return reinterpret_cast<png_const_bytep>(text.data());
    }

    void add_text(const std::string& text) {
        png_text entry{}; // libpng only copies from it
        entry.compression = PNG_TEXT_COMPRESSION_NONE;
        entry.key = const_cast<char*>(png_note_keyword);
        entry.text = const_cast<char*>(text.c_str());
        png_set_text(png_, info_, &entry, 1);
    }

    static void on_error(png_structp png, png_const_charp message) {
        static_cast<PngEncoder*>(png_get_error_ptr(png))->cause_ = message;
        png_longjmp(png, 1);
    }

    static void on_write(png_structp png, png_bytep data, std::size_t size) {
        if (!static_cast<PngEncoder*>(png_get_io_ptr(png))->append(data, size)) png_error(png, "out of memory");
    }

    /// No exception may pass through libpng.
    bool append(png_const_bytep data, std::size_t size) try {
        bytes.append(reinterpret_cast<const char*>(data), size);
        return true;
    } catch (const std::bad_alloc&) {
        return false;
    }

    std::string cause_;
    png_structp png_;
    png_infop info_;
};

} // namespace

std::string encode_png(int width, std::span<const Colour> palette, std::span<const std::uint8_t> pixels,
                       const PngNotes& notes, bool is_grainy) {
    std::vector<png_color> colours;
    colours.reserve(palette.size());
    for (const Colour colour : palette)
        colours.push_back(
            {static_cast<png_byte>(colour >> 16), static_cast<png_byte>(colour >> 8), static_cast<png_byte>(colour)});
    PngEncoder encoder;
    encoder.write(static_cast<std::size_t>(width), colours, pixels, notes, is_grainy);
    return std::move(encoder.bytes);
}

} // namespace karst
