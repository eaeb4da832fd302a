// Maps as pictures: a pixel a cell, or karst's own picture by the notes that it holds.

#include "engine/formats/read/png_map.hpp"

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/formats/draw/explained_picture.hpp"
#include "engine/formats/draw/level_picture.hpp"
#include "engine/formats/read/draft.hpp"
#include "engine/formats/read/png_pixels.hpp"
#include "engine/formats/write/level_json.hpp"

#include <algorithm>
#include <zlib.h>
#include <zstd.h>

namespace karst {
namespace {

using namespace std::string_view_literals;

// libpng's simple interface, which writes the file, has no further chunks. karst's directly follow the header.
// The note is "version 1, scale S" for a bare level, or "version 2, scale S, cells WxH" for one with a legend below.
// After the latter comes the level's JSON, compressed. Its chunk is of a kind that an editor drops if it changes
// pixels.
constexpr std::size_t header_end = 33;
constexpr std::string_view note_start = "tEXtkarst\0"sv;
constexpr std::string_view level_chunk_type = "krST";

std::string big_endian(std::uint32_t number) {
    std::string bytes;
    for (const int shift : {24, 16, 8, 0}) bytes += static_cast<char>(number >> shift);
    return bytes;
}

std::string png_chunk(std::string_view type_and_data) {
    const auto size = static_cast<std::uint32_t>(type_and_data.size());
    const auto check = static_cast<std::uint32_t>(crc32(0, reinterpret_cast<const Bytef*>(type_and_data.data()), size));
    return concat(big_endian(size - 4), type_and_data, big_endian(check));
}

/// What follows `start` in the first whole and undamaged chunk that starts so.
std::optional<std::string_view> find_chunk(std::string_view bytes, std::string_view start) {
    constexpr std::size_t frame = 12;
    for (bytes.remove_prefix(std::min(header_end, bytes.size())); bytes.size() >= frame;) {
        std::size_t size = 0;
        for (const unsigned char byte : bytes.substr(0, 4)) size = size << 8 | byte;
        if (size > bytes.size() - frame) break;
        const std::string_view content = bytes.substr(4, size + 4);
        if (content.starts_with(start) && bytes.starts_with(png_chunk(content))) return content.substr(start.size());
        bytes.remove_prefix(size + frame);
    }
    return std::nullopt;
}

struct PictureNote {
    bool is_bare = true;
    int scale = 1;
    Point cells{}; ///< unless it is bare
};

std::optional<PictureNote> read_note(std::string_view bytes) {
    std::vector<int> numbers;
    for (const std::string_view word : split(find_chunk(bytes, note_start).value_or("").substr(0, 64), " ,x"))
        if (const auto number = parse_unsigned(word); number > 0U && number <= std::uint64_t{max_grid_side})
            numbers.push_back(static_cast<int>(*number));
    if (!numbers.empty() && numbers[0] > 2) throw Error("this karst reads its pictures up to version 2");
    if (numbers.size() == 2 && numbers[0] == 1) return PictureNote{true, numbers[1]};
    if (numbers.size() == 4 && numbers[0] == 2) return PictureNote{false, numbers[1], {numbers[2], numbers[3]}};
    return std::nullopt;
}

std::string packed(std::string_view text) {
    std::string bytes(ZSTD_compressBound(text.size()), '\0');
    const std::size_t size = ZSTD_compress(bytes.data(), bytes.size(), text.data(), text.size(), ZSTD_CLEVEL_DEFAULT);
    if (ZSTD_isError(size) != 0) throw std::bad_alloc();
    bytes.resize(size);
    return bytes;
}

void parse_packed_level(std::string_view bytes, MapDraft& draft) {
    const auto size = ZSTD_getFrameContentSize(bytes.data(), bytes.size());
    if (size > max_map_bytes) throw Error("the level in the picture is damaged or too large");
    const auto text = std::make_unique_for_overwrite<char[]>(size);
    if (ZSTD_decompress(text.get(), size, bytes.data(), bytes.size()) != size)
        throw Error("the level in the picture is damaged");
    parse_json_map({text.get(), static_cast<std::size_t>(size)}, draft);
}

/// The last is the one for messages.
std::vector<std::string> colour_names(Colour colour) {
    if (colour == PngPixels::transparent) return {"transparent"};
    if (colour == 0 || colour == 0xffffff) return {colour_code(colour), colour == 0 ? "black" : "white"};
    return {colour_code(colour)};
}

void require_colours(const CellDecoder& decoder) {
    for (const std::string& word : decoder.words()) {
        const std::string name = lower_case(word);
        if (!colour_of_code(name) && name != "black" && name != "white" && name != "transparent")
            throw Error(
                concat("in a PNG, wall and floor are black, white, transparent or a colour such as #23202b, not ",
                       in_quotes(word)));
    }
}

/// A bare picture has the built-in colours, whatever the recipe's are.
Meaning bare_meaning(Colour colour, MapDraft& draft) {
    CellDecoder::Aliases value{.words = colour_names(colour), .usual = floor_mark};
    if (colour == colours::wall) value.usual = wall_mark;
    if (colour == colours::rubble) value.usual = Mark::of(Tile::rubble);
    if (colour == colours::entrance) value.stated = Mark::entrance();
    if (colour == colours::exit) value.stated = Mark::exit();
    const auto kind = std::find(colours::items.begin(), colours::items.end(), colour) - colours::items.begin();
    if (kind < std::ssize(colours::items)) {
        const std::vector<ItemKind>& known = draft.options.legend->items;
        const bool is_known = kind < std::ssize(known) && known[kind].colour == colour;
        value.stated = draft.item_kind(is_known ? known[kind].name : concat("item", kind + 1), "", std::nullopt);
    }
    return draft.decoder().of(value);
}

/// `values` come first, and then the colours in which karst draws what the recipe adds or changes.
Meaning painted_meaning(Colour colour, bool is_own, MapDraft& draft) {
    const CellDecoder& decoder = draft.decoder();
    const Legend& legend = decoder.legend();
    CellDecoder::Aliases value{.words = colour_names(colour)};
    for (const std::string& word : value.words)
        if (!value.stated) value.stated = decoder.stated_word(word);
    for (const Mark mark : legend.marks()) {
        if (value.stated || legend[mark].colour != colour) continue;
        const bool is_built_in = Legend::built_in()->named(legend[mark].name) == mark;
        const bool is_unchanged = is_built_in && (*Legend::built_in())[mark].colour == colour;
        if (!is_unchanged || (is_own && mark.kind != Mark::Kind::tile)) value.stated = mark;
        if (is_own || has_own_tiles(legend) || !legend.items.empty()) value.usual = mark;
    }
    if (is_own && (colour == colours::room || colour == colours::link)) value.usual = floor_mark;
    if (colour == 0 || colour == 0xffffff) {
        value.usual = colour == 0 ? wall_mark : floor_mark;
        if (!value.stated && !decoder.is_given()) draft.assume(Convention::black_is_wall);
    }
    return decoder.of(value);
}

} // namespace

std::string level_png(const LevelDocument& document, int scale) {
    const Level& level = document.level;
    std::string file = explained_picture(document, scale).png();
    if (!has_picture_legend(document)) {
        constexpr std::size_t scale_digits = 4;
        std::string digits = std::to_string(scale);
        digits.resize(scale_digits, ' ');
        return file.insert(header_end, png_chunk(concat(note_start, "version 1, scale ", digits)));
    }
    const std::string note = concat("version 2, scale ", scale, ", cells ", level.width(), 'x', level.height());
    const std::string json = level_json({level, document.seed, document.attempt});
    return file.insert(header_end,
                       png_chunk(concat(note_start, note)) + png_chunk(concat(level_chunk_type, packed(json))));
}

void parse_png_map(std::string_view bytes, MapDraft& draft) {
    require_colours(draft.decoder());
    if (const auto level = find_chunk(bytes, level_chunk_type)) return parse_packed_level(*level, draft);
    const PngPixels pixels(bytes);
    const std::optional<PictureNote> note = read_note(bytes);
    const int scale = note ? note->scale : 1;
    const Point room{pixels.width / scale, pixels.height / scale};
    const Point size = note && !note->is_bare ? note->cells : room;
    if (size.x > room.x || size.y > room.y) throw Error("the picture is smaller than when karst drew it");
    draft.start(size.x, size.y);

    std::array<std::optional<std::pair<Colour, Meaning>>, 251> known; // a cache by colour
    for (int y = 0; y < size.y; ++y)
        for (int x = 0; x < size.x; ++x) {
            const Colour colour = pixels.at(x * scale + scale / 2, y * scale + scale / 2);
            auto& entry = known[colour % known.size()];
            if (!entry || entry->first != colour)
                entry = {colour, note && note->is_bare ? bare_meaning(colour, draft)
                                                       : painted_meaning(colour, note.has_value(), draft)};
            if (!entry->second) draft.refuse_value({x, y}, colour_names(colour).back());
            draft.put({x, y}, entry->second, "");
        }
}

} // namespace karst
