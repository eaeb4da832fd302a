#include "engine/formats/read/png_file.hpp"

#include "engine/core/error.hpp"
#include "engine/formats/read/draft.hpp"

#include <algorithm>
#include <png.h>

namespace karst {
namespace {

/// libpng's classic interface, which gives the values as stored. The simple one converts gamma, and misreads
/// interlaced files of 16 bits. An error jumps out of libpng, so the functions that call it own nothing.
class PngDecoder {
public:
    explicit PngDecoder(std::string_view bytes)
        : rest_(bytes), png_(png_create_read_struct(PNG_LIBPNG_VER_STRING, this, on_error, on_warning)),
          info_(png_create_info_struct(png_)) {}
    PngDecoder(const PngDecoder&) = delete;
    PngDecoder& operator=(const PngDecoder&) = delete;
    ~PngDecoder() { png_destroy_read_struct(&png_, &info_, nullptr); }

    /// Width and height.
    std::array<png_uint_32, 2> read_header() {
        if (info_ == nullptr) throw std::bad_alloc();
        if (setjmp(png_jmpbuf(png_)) != 0) fail();
        png_set_read_fn(png_, this, on_read);
        png_set_benign_errors(png_, 1);
        png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_ALWAYS,
                                    reinterpret_cast<png_const_bytep>(png_level_chunk.data()), 1);
        png_set_chunk_malloc_max(png_, std::max<std::size_t>(rest_.size(), 1 << 16));
        png_read_info(png_, info_);
        return {png_get_image_width(png_, info_), png_get_image_height(png_, info_)};
    }

    /// Four bytes a pixel.
    void read_rgba(png_bytepp rows) {
        if (setjmp(png_jmpbuf(png_)) != 0) fail();
        png_set_expand(png_);
        png_set_scale_16(png_);
        png_set_gray_to_rgb(png_);
        png_set_add_alpha(png_, 0xffff, PNG_FILLER_AFTER);
        png_set_interlace_handling(png_);
        png_read_update_info(png_, info_);
        png_read_image(png_, rows);
    }

    /// The pixels are whole by now, so a damaged end only loses its notes.
    void read_end() {
        if (setjmp(png_jmpbuf(png_)) == 0) png_read_end(png_, info_);
    }

    /// Of the chunks read so far.
    [[nodiscard]] PngNotes notes() const {
        PngNotes notes;
        png_textp texts = nullptr;
        for (int i = png_get_text(png_, info_, &texts, nullptr); i-- > 0;)
            if (texts[i].key == std::string_view(png_note_keyword)) notes.text = texts[i].text;
        png_unknown_chunkp chunks = nullptr;
        if (png_get_unknown_chunks(png_, info_, &chunks) > 0 && !is_level_damaged_)
            notes.level.assign(chunks->data, chunks->data + chunks->size);
        return notes;
    }

private:
    [[noreturn]] void fail() const { throw Error("not a valid PNG: " + cause_); }

    /// libpng keeps a chunk of karst's whose checksum is wrong, and only warns.
    static void on_warning(png_structp png, png_const_charp message) {
        if (std::string_view(message).starts_with(png_level_chunk))
            static_cast<PngDecoder*>(png_get_error_ptr(png))->is_level_damaged_ = true;
    }

    static void on_error(png_structp png, png_const_charp message) {
        static_cast<PngDecoder*>(png_get_error_ptr(png))->cause_ = message;
        png_longjmp(png, 1);
    }

    static void on_read(png_structp png, png_bytep buffer, std::size_t size) {
        std::string_view& rest = static_cast<PngDecoder*>(png_get_io_ptr(png))->rest_;
        if (size > rest.size()) png_error(png, "it is cut short");
        rest.remove_prefix(rest.copy(reinterpret_cast<char*>(buffer), size));
    }

    std::string_view rest_;
    std::string cause_;
    bool is_level_damaged_ = false;
    png_structp png_;
    png_infop info_;
};

} // namespace

PngNotes notes_before_pixels(std::string_view bytes) {
    PngDecoder decoder(bytes);
    decoder.read_header();
    return decoder.notes();
}

PngPixels::PngPixels(std::string_view bytes) {
    PngDecoder decoder(bytes);
    const auto [columns, rows] = decoder.read_header();
    require_map_size(columns, rows);
    width = static_cast<int>(columns);
    height = static_cast<int>(rows);
    rgba_ = std::make_unique_for_overwrite<std::uint8_t[]>(std::size_t{4} * width * height);
    std::vector<png_bytep> row_starts(rows);
    for (std::size_t y = 0; y < rows; ++y) row_starts[y] = &rgba_[4 * y * columns];
    decoder.read_rgba(row_starts.data());
    decoder.read_end();
    note = decoder.notes().text;
}

} // namespace karst
