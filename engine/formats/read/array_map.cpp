#include "engine/formats/read/array_map.hpp"

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/level/cell_bytes.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <span>

namespace karst {
namespace {

template <class Number> Number number_in_memory(const char* place, bool is_big_endian) {
    std::array<char, sizeof(Number)> bytes{};
    std::memcpy(bytes.data(), place, bytes.size());
    if (is_big_endian) std::reverse(bytes.begin(), bytes.end());
    return std::bit_cast<Number>(bytes);
}

template <class Number> Meaning meaning_in_array(Number value, MapDraft& draft) {
    const auto number = static_cast<double>(value);
    if (!(std::abs(number) < 1e15) || number != std::floor(number)) return std::nullopt;
    const auto whole = static_cast<std::int64_t>(number);
    const CellDecoder& decoder = draft.decoder();
    const Meaning meaning = meaning_of_array_number(whole, decoder);
    if (meaning && whole > 1 && !decoder.is_given() && !decoder.stated_number(whole))
        draft.assume(Convention::numbers_are_tiles);
    return meaning;
}

/// Bit i is the lowest of byte i: the product gathers them in its top byte.
Word low_bits_of(const std::array<std::uint8_t, 64>& bytes, int count, int shift) {
    Word bits = 0;
    for (int at = 0; at < count; at += 8) {
        Word eight = 0;
        std::memcpy(&eight, &bytes[at], sizeof eight);
        bits |= ((eight >> shift) & 0x0101010101010101) * 0x0102040810204080 >> 56 << at;
    }
    return count == 64 ? bits : bits & ((Word{1} << count) - 1);
}

/// Plain floor is set a word at a time, and only the cells that are neither that nor wall are looked up.
template <class Number> void draw_numbers(const NumberArray& array, MapDraft& draft) {
    const bool looks_up_all = meaning_of_array_number(0, draft.decoder()) != floor_mark ||
                              meaning_of_array_number(1, draft.decoder()) != wall_mark || array.type.is_big_endian;
    const auto sort_of = [](Number value) { return static_cast<std::uint8_t>(value == 0 ? 1 : value == 1 ? 0 : 2); };
    std::array<std::uint8_t, 64> sorts{};
    for (int y = 0; y < array.height; ++y) {
        for (int left = 0; left < array.width; left += 64) {
            const char* first = array.first + y * array.y_step + left * array.x_step;
            const int count = static_cast<int>(std::min<std::int64_t>(64, array.width - left));
            const auto sort_all = [&](auto step) {
                for (int i = 0; i < count; ++i) sorts[i] = sort_of(number_in_memory<Number>(first + i * step, false));
            };
            if (looks_up_all)
                sorts.fill(2);
            else if (array.x_step == sizeof(Number)) // a constant step lets the compiler use vectors
                sort_all(std::integral_constant<std::ptrdiff_t, sizeof(Number)>());
            else
                sort_all(array.x_step);
            draft.level.edit_floor().row(y)[left / 64] = low_bits_of(sorts, count, 0);
            for (Word others = low_bits_of(sorts, count, 1); others != 0; others &= others - 1) {
                const int i = std::countr_zero(others);
                const auto value = number_in_memory<Number>(first + i * array.x_step, array.type.is_big_endian);
                const Meaning meaning = meaning_in_array(value, draft);
                draft.put({left + i, y}, meaning, meaning ? "" : std::to_string(value));
            }
        }
    }
}

template <class... Numbers> void draw_as_one_of(const NumberArray& array, MapDraft& draft) {
    ((sizeof(Numbers) == static_cast<std::size_t>(array.type.bytes) ? draw_numbers<Numbers>(array, draft) : void()),
     ...);
}

} // namespace

Meaning meaning_of_array_number(std::int64_t number, const CellDecoder& decoder) {
    if (decoder.is_given()) return decoder.of_number(number);
    if (const Meaning stated = decoder.stated_id(number)) return stated;
    const std::vector<TileKind>& tiles = decoder.legend().tiles;
    const auto is_number = [](const std::string& value) {
        return whole_number(value.substr(0, value.find(".."))).has_value();
    };
    const bool is_place =
        number >= 0 && number < std::ssize(tiles) &&
        (number <= 1 || std::ranges::none_of(tiles[static_cast<std::size_t>(number)].values, is_number));
    return is_place ? Mark::of(static_cast<Tile>(number)) : decoder.stated_number(number);
}

ArrayNumbers::ArrayNumbers(const Legend& legend) {
    for (std::size_t place = 0; place < legend.tiles.size(); ++place) by_place_.emplace_back(place);
    if (std::ranges::all_of(legend.marks(), [&](Mark mark) { return legend[mark].values.empty(); })) return;
    const CellDecoder decoder({.legend = std::make_shared<Legend>(legend)});
    std::array<Meaning, 256> meanings;
    for (std::int64_t byte = 0; byte < std::ssize(meanings); ++byte)
        meanings[byte] = meaning_of_array_number(byte, decoder);
    for (std::size_t place = 0; place < by_place_.size(); ++place) {
        const Meaning tile = Mark::of(static_cast<Tile>(place));
        if (meanings[place] == tile) continue;
        are_places_ = false;
        auto* found = std::ranges::find(meanings, tile);
        if (found == meanings.end())
            found = meanings[place] ? std::ranges::find(meanings, Meaning()) : &meanings[place];
        by_place_[place].reset();
        if (found == meanings.end()) continue;
        *found = tile;
        by_place_[place] = found - meanings.begin();
    }
}

void ArrayNumbers::write(const Level& level, void* cells) const {
    write_tiles(level, cells);
    if (are_places_) return;
    for (std::uint8_t& cell : std::span(static_cast<std::uint8_t*>(cells), level.floor().bounds().area())) {
        const std::optional<std::uint8_t> number = by_place_[cell];
        if (!number)
            throw Error(
                concat("tile.", level.legend().tiles[cell].name,
                       ": an array needs a number up to 255 among its values, as all of those mean other things"));
        cell = *number;
    }
}

void draw_array(const NumberArray& array, MapDraft& draft) {
    draft.start(array.width, array.height);
    if (array.type.kind == 'f')
        draw_as_one_of<float, double>(array, draft);
    else if (array.type.kind == 'i')
        draw_as_one_of<std::int8_t, std::int16_t, std::int32_t, std::int64_t>(array, draft);
    else
        draw_as_one_of<std::uint8_t, std::uint16_t, std::uint32_t, std::uint64_t>(array, draft);
}

void parse_npy_map(std::string_view bytes, MapDraft& draft) {
    const NpyHeader header = take_npy_header(bytes);
    if (header.shape.size() != 2 || NpyLevels(header).bytes_needed() != bytes.size())
        throw Error("the array is not one whole level");
    const auto height = static_cast<std::ptrdiff_t>(header.shape[0]);
    const auto width = static_cast<std::ptrdiff_t>(header.shape[1]);
    const bool by_columns = header.is_in_fortran_order;
    if (!draft.decoder().is_given() && !draft.decoder().stated_id(1)) draft.assume(Convention::one_is_wall);
    draw_array({bytes.data(), header.type, width, height, header.type.bytes * (by_columns ? height : 1),
                header.type.bytes * (by_columns ? 1 : width)},
               draft);
}

NpyLevels::NpyLevels(NpyHeader header) : header_(std::move(header)) {
    constexpr std::uint64_t most_levels = std::uint64_t{1} << 48;
    std::vector<std::uint64_t>& shape = header_.shape;
    if (shape.size() > 2 && shape.back() == 1) shape.pop_back(); // the one channel of an image
    if (shape.size() > 2 && shape.back() == 3 && std::min(shape.end()[-2], shape.end()[-3]) > 4)
        throw Error("the array's last axis has 3 entries, like the channels of an image; save one, such as a[..., 0]");
    if (shape.size() < 2 || shape.size() > 4)
        throw Error(
            concat("the array has ", shape.size(), " axes; expected rows and columns, and up to two before them"));
    const NpyHeader level{header_.type, header_.is_in_fortran_order, {shape.end() - 2, shape.end()}};
    const auto side = [&](int axis) { return std::min<std::uint64_t>(level.shape[axis], max_coordinate); };
    require_map_size(static_cast<std::int64_t>(side(1)), static_cast<std::int64_t>(side(0)));
    level_bytes_ = static_cast<std::size_t>(side(0) * side(1) * header_.type.bytes);
    shape.resize(shape.size() - 2);
    for (const std::uint64_t levels : shape) {
        if (levels == 0 || levels > most_levels / count_) throw Error("the array has no level, or far too many");
        count_ *= levels;
    }
    if (header_.is_in_fortran_order && count_ > std::max<std::size_t>(1, max_map_bytes / 2 / level_bytes_))
        throw Error(concat("in Fortran order an array may have ", max_map_bytes >> 21,
                           " MiB; save numpy.ascontiguousarray() of it"));
    file_ = level.text();
    header_bytes_ = file_.size();
}

std::size_t NpyLevels::bytes_needed() const {
    return level_bytes_ * static_cast<std::size_t>(header_.is_in_fortran_order ? count_ : 1);
}

std::string_view NpyLevels::next(std::string_view& numbers) {
    file_.resize(header_bytes_);
    if (header_.is_in_fortran_order) {
        const std::vector<std::uint64_t>& shape = header_.shape;
        const std::uint64_t first = shape.size() < 2 ? next_ : next_ / shape[1] + next_ % shape[1] * shape[0];
        const auto size = static_cast<std::size_t>(header_.type.bytes);
        for (std::size_t cell = 0; cell < level_bytes_ / size; ++cell)
            file_ += numbers.substr(static_cast<std::size_t>(cell * count_ + first) * size, size);
    } else {
        file_ += numbers.substr(0, level_bytes_);
    }
    if (++next_ == count_ || !header_.is_in_fortran_order) numbers.remove_prefix(bytes_needed());
    return file_;
}

} // namespace karst
