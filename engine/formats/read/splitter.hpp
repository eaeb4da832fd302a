#pragma once

#include "engine/core/buffer.hpp"
#include "engine/formats/read/array_map.hpp"
#include "engine/formats/read/editors/ldtk.hpp"
#include "engine/io/input.hpp"

namespace karst {

/// The bytes of one level.
struct MapText {
    MapFormat format = MapFormat::text;
    std::string_view bytes;
    std::uint64_t line = 1;   ///< on which they start in their file; in an array, the level's number from 1
    std::string_view title{}; ///< the level's name in an LDtk project

    /// A line among JSON values that is none, such as a generator's log message.
    [[nodiscard]] bool is_stray() const;
};

/// Cuts a file into its levels without parsing them, holding little more than one at a time. Blank lines and comments
/// separate text maps, JSON values follow each other on new lines, an LDtk project is read whole, an array has a shape,
/// and every other format has one level a file.
class MapSplitter {
public:
    /// Reads the first bytes. The format is that of the options, or else follows from them and from the extension of
    /// `name`. Throws an Error that starts with `name`, as next() does. The decoder must outlive it.
    MapSplitter(ByteSource source, std::string name, const MapOptions& options, const CellDecoder& decoder);

    /// Valid until the next call. Throws Error for a level over max_map_bytes, and if the file has none at all.
    std::optional<MapText> next();

private:
    [[noreturn]] void refuse(std::string_view cause) const;
    bool read_more();
    /// The line after the level so far, with its end; empty at the end of the file.
    std::string_view peek_line();
    void take(std::string_view line);
    [[nodiscard]] std::string_view taken() const { return buffer_.substr(begin_, size_); }
    /// Starts the level after what has been taken.
    void restart();

    void cut_text();
    void cut_json();
    std::optional<MapText> next_of_project();
    std::optional<MapText> next_of_array();

    ByteSource source_;
    std::string name_;
    std::string wanted_level_;
    const CellDecoder* decoder_;
    std::vector<LdtkLevel> project_; ///< in reverse, ending with the current level
    std::optional<NpyLevels> array_;
    MapFormat format_ = MapFormat::text;
    bool lines_end_in_return_ = false;
    bool is_exhausted_ = false;
    bool has_level_ = false;
    bool last_was_one_line_ = false;
    Buffer<char> memory_;
    std::size_t capacity_ = 0;
    std::string_view buffer_; ///< the part of the memory that has been read into
    std::size_t begin_ = 0;   ///< the level so far is buffer_[begin_, begin_ + size_)
    std::size_t size_ = 0;
    std::uint64_t first_line_ = 1;
    std::uint64_t lines_ = 0;
};

} // namespace karst
