#pragma once

#include "engine/formats/read/map_options.hpp"

#include <array>
#include <map>
#include <vector>

namespace karst {

/// What a value in a map stands for. Nothing if that is not settled.
using Meaning = std::optional<Mark>;
inline constexpr Mark wall_mark = Mark::of(Tile::wall);
inline constexpr Mark floor_mark = Mark::of(Tile::floor);
/// A letter that the legend lacks: an item of a kind of its own.
inline constexpr Mark letter_mark = Mark::item(UINT16_MAX);

/// A whole number, also if written as 1.0, 1e+00, true or false.
std::optional<std::int64_t> whole_number(std::string_view text);

/// The meaning of each value. Three sources are asked in turn: MapOptions::wall and floor, what the legend states
/// beyond the built-in one, and the format's usual reading. Either option replaces the usual reading: if only one is
/// given, all else is the other. See docs/reference/map-files.md.
class CellDecoder {
public:
    /// How text is drawn: with symbols, with 0 and 1, or with the terrain letters of Moving AI.
    enum class Script : std::uint8_t { symbols, digits, moving_ai };
    struct Table {
        std::array<Meaning, 256> meanings{}; ///< by byte; those outside ASCII have none
    };

    explicit CellDecoder(const MapOptions& options);

    [[nodiscard]] const Legend& legend() const { return *legend_; }
    [[nodiscard]] bool is_given() const { return wall_.is_given() || floor_.is_given(); }
    /// Whether the legend or an option has this character of ASCII.
    [[nodiscard]] bool names(char character) const { return named_[static_cast<unsigned char>(character)]; }
    /// Whether a byte of text is a cell of the script of symbols wherever it stands, and no sign of anything else.
    [[nodiscard]] bool is_sure(char byte) const { return sure_[static_cast<unsigned char>(byte)]; }
    /// Whether every value given is a number or a range, so that words cannot be meant.
    [[nodiscard]] bool is_numeric() const { return wall_.is_numeric() && floor_.is_numeric(); }
    /// The values given, each as it was written.
    [[nodiscard]] std::vector<std::string> words() const;

    /// What the legend states, whatever the options. Words are in lower case.
    [[nodiscard]] Meaning stated_number(std::int64_t number) const;
    [[nodiscard]] Meaning stated_character(std::string_view character) const;
    [[nodiscard]] Meaning stated_word(const std::string& word) const;
    /// The same by `values` alone.
    [[nodiscard]] Meaning stated_id(std::int64_t id) const;
    /// The same without ranges.
    [[nodiscard]] Meaning stated_exactly(std::int64_t id) const;

    [[nodiscard]] Meaning of_number(std::int64_t number) const;
    [[nodiscard]] Meaning of_character(std::string_view character, Script script = Script::symbols) const;
    /// A value of a table, which must not be empty: a number, a character or a word.
    [[nodiscard]] Meaning of_value(std::string_view value) const;

    /// A value that goes by several names, such as a colour, or a tile in an editor.
    struct Aliases {
        std::optional<std::int64_t> number{};
        std::vector<std::string> words{}; ///< in lower case
        Meaning stated{};                 ///< if its format knows better than number and words
        Meaning usual{};                  ///< unless a word is "wall", "floor" or "rubble"
    };
    [[nodiscard]] Meaning of(const Aliases& value) const;
    [[nodiscard]] bool names_as_wall(const Aliases& value) const { return wall_.has_any(value); }
    [[nodiscard]] bool names_as_floor(const Aliases& value) const { return floor_.has_any(value); }
    /// Whether the legend has tiles of its own or words among its values, so that any class in a map may matter.
    [[nodiscard]] bool states_words() const { return states_words_; }

    [[nodiscard]] const Table& table(Script script) const { return tables_[static_cast<std::size_t>(script)]; }

private:
    using Range = std::array<std::int64_t, 2>;

    /// One option's list, read in each of the ways that a format may need.
    struct Values {
        explicit Values(std::string_view list);

        [[nodiscard]] bool is_given() const { return !words.empty(); }
        [[nodiscard]] bool is_numeric() const { return ranges.size() == words.size(); }
        [[nodiscard]] bool has_number(std::int64_t number) const;
        [[nodiscard]] bool has_character(std::string_view character) const;
        [[nodiscard]] bool has_word(std::string_view word) const;
        [[nodiscard]] bool has_any(const Aliases& value) const;

        std::vector<std::string> words;
        std::vector<Range> ranges;
        std::string characters;
    };

    void learn(Mark mark);
    [[nodiscard]] Meaning settle(bool is_wall, bool is_floor, Meaning stated, Meaning usual) const;
    [[nodiscard]] Meaning usual_character(std::string_view character, Script script) const;

    Values wall_;
    Values floor_;
    std::shared_ptr<const Legend> legend_;
    std::map<std::string, Mark, std::less<>> symbols_;
    std::map<std::string, Mark, std::less<>> words_;
    std::map<std::int64_t, Mark> numbers_;
    std::vector<std::pair<Range, Mark>> ranges_; ///< narrowest first
    std::array<bool, 256> named_{};
    std::array<bool, 256> sure_{};
    bool states_words_ = false;
    std::array<Table, 3> tables_{};
};

} // namespace karst
