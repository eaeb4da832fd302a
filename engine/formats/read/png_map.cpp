// Maps as pictures: a pixel a cell, or karst's own picture by the notes that it holds.

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/formats/colours.hpp"
#include "engine/formats/read/draft.hpp"
#include "engine/formats/read/png_file.hpp"

#include <algorithm>
#include <zstd.h>

namespace karst {
namespace {

/// Where the cells are in a picture that karst drew.
struct PictureLayout {
    int scale = 1;
    Point cells{};
};

std::optional<PictureLayout> layout_of(const PngPixels& pixels) {
    std::vector<int> numbers;
    for (const std::string_view word : split(std::string_view(pixels.note).substr(0, 64), " ,x"))
        if (const auto number = parse_unsigned(word); number > 0U && number <= std::uint64_t{max_grid_side})
            numbers.push_back(static_cast<int>(*number));
    if (!numbers.empty() && numbers[0] > png_note_version)
        throw Error(concat("this karst reads its pictures up to version ", png_note_version));
    if (numbers.size() < 2 || numbers.size() != (numbers[0] == 1 ? 2U : 4U)) return std::nullopt;
    const Point room{pixels.width / numbers[1], pixels.height / numbers[1]};
    const Point cells = numbers[0] == 1 ? room : Point{numbers[2], numbers[3]};
    if (cells.x > room.x || cells.y > room.y) throw Error("the picture is smaller than when karst drew it");
    return PictureLayout{numbers[1], cells};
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

/// A picture without a strip of names below it has the built-in colours, whatever the recipe's are.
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

void parse_png_map(std::string_view bytes, MapDraft& draft) {
    require_colours(draft.decoder());
    if (const PngNotes notes = notes_before_pixels(bytes); !notes.level.empty())
        return parse_packed_level(notes.level, draft);
    const PngPixels pixels(bytes);
    const std::optional<PictureLayout> own = layout_of(pixels);
    const auto [scale, size] = own.value_or(PictureLayout{1, {pixels.width, pixels.height}});
    const bool is_bare = own && std::int64_t{size.y} * scale == pixels.height;
    draft.start(size.x, size.y);

    std::array<std::optional<std::pair<Colour, Meaning>>, 251> known; // a cache by colour
    for (int y = 0; y < size.y; ++y)
        for (int x = 0; x < size.x; ++x) {
            const Colour colour = pixels.at(x * scale + scale / 2, y * scale + scale / 2);
            auto& entry = known[colour % known.size()];
            if (!entry || entry->first != colour)
                entry = {colour,
                         is_bare ? bare_meaning(colour, draft) : painted_meaning(colour, own.has_value(), draft)};
            if (!entry->second) draft.refuse_value({x, y}, colour_names(colour).back());
            draft.put({x, y}, entry->second, "");
        }
}

} // namespace karst
