#pragma once
// Levels as arrays of numbers.

#include "engine/formats/npy.hpp"
#include "engine/formats/read/draft.hpp"

namespace karst {

/// One level in memory. The steps are in bytes, and may be negative.
struct NumberArray {
    const char* first = nullptr;
    NumberType type;
    std::int64_t width = 0;
    std::int64_t height = 0;
    std::ptrdiff_t x_step = 0;
    std::ptrdiff_t y_step = 0;
};

/// What the options or the legend's `values` say. Failing that, 0 is floor, 1 wall, and a higher number the tile at
/// that place in the legend, unless the tile has a number of its own.
Meaning meaning_of_array_number(std::int64_t number, const CellDecoder& decoder);

/// The other way round: the byte that stands for each tile of a legend in an array.
class ArrayNumbers {
public:
    explicit ArrayNumbers(const Legend& legend);

    /// The tile's place in the legend if that reads back as it, or else the lowest byte that does. Failing that, a byte
    /// that means nothing, so that reading it is refused. Nothing if every byte means something else.
    [[nodiscard]] const std::vector<std::optional<std::uint8_t>>& by_place() const { return by_place_; }

    /// A byte a cell, row by row. Throws Error if the level has a tile without a number.
    void write(const Level& level, void* cells) const;

private:
    std::vector<std::optional<std::uint8_t>> by_place_;
    bool are_places_ = true;
};

/// Throws an Error that names the cell.
void draw_array(const NumberArray& array, MapDraft& draft);

/// A .npy file of one level.
void parse_npy_map(std::string_view bytes, MapDraft& draft);

/// Where the levels of a .npy file lie. Its last two axes are rows and columns, apart from a last one of size 1.
/// Any before them count the levels.
class NpyLevels {
public:
    /// Throws Error unless the array holds levels within the limits.
    explicit NpyLevels(NpyHeader header);

    [[nodiscard]] bool at_end() const { return next_ == count_; }
    /// How many bytes next() needs. In Fortran order the levels are interleaved, so that is all of them.
    [[nodiscard]] std::size_t bytes_needed() const;
    /// Takes a level off the front of the numbers, and gives it as a file of its own, valid until the next call.
    std::string_view next(std::string_view& numbers);

private:
    NpyHeader header_;
    std::size_t level_bytes_ = 0;
    std::uint64_t count_ = 1;
    std::uint64_t next_ = 0;
    std::string file_;
    std::size_t header_bytes_ = 0;
};

} // namespace karst
