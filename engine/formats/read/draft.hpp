#pragma once
// What the parsers of all map formats share. Each is safe on any bytes, and throws an Error that gives the cause.

#include "engine/formats/read/cell_decoder.hpp"
#include "engine/level/level.hpp"
#include "engine/metrics/fault.hpp"

#include <bitset>
#include <mutex>

namespace karst {

/// Readings that a file leaves open and no option settled. They are documented defaults, of which a user is told.
enum class Convention : std::uint8_t {
    one_is_wall,
    black_is_wall,
    letters_are_items,
    numbers_are_tiles,
    words_are_titles,
    missing_files_do_not_matter,
    file_states_play
};
using Conventions = std::bitset<7>;

/// What reading a map finds out beside its level.
struct MapNotes {
    Conventions conventions{};
    std::optional<std::uint64_t> seed{}; ///< from a JSON object's "seed"
    std::optional<int> floor{};          ///< likewise, from its "floor"
    Fault fault = Fault::none;           ///< why karst rejected these very cells, if they do not show it
    std::string stage{};                 ///< from a JSON object's "stage", if that is text
};

/// Two coordinates or sizes within this add up in an int.
inline constexpr int max_coordinate = 1 << 28;

/// Throws Error if a level of this size is empty or past the limits.
void require_map_size(std::int64_t width, std::int64_t height);

/// Throws Error if the legend has as many kinds of item as a file may bring.
void require_room_for_item_kind(const Legend& legend);

/// Takes the first line off a text, and returns it without its end.
std::string_view take_line(std::string_view& text);

class TiledProjects;

/// What comes of a legend that a file carries.
struct AdoptedLegend {
    std::string source; ///< all in the file that it depends on
    std::shared_ptr<const Legend> legend;
    std::optional<CellDecoder> decoder{}; ///< unless the reader's stays right
};

/// The levels of a file mostly carry the same legend, which takes longer to read than they do. Threads may share it.
struct LastLegend {
    std::mutex mutex;
    std::shared_ptr<const AdoptedLegend> adopted;
};

/// A level while a parser fills it in.
class MapDraft {
public:
    /// `decoder` is that of `options`.
    MapDraft(const MapOptions& given, const CellDecoder& decoder, Level& result)
        : options(given), level(result), decoder_(&decoder), legend_(given.legend) {}

    /// Takes on the legend that the file carries, before start(). The recipe's row of the same name still says what a
    /// tile or item does, but the file's symbols say which it is.
    void adopt(const Legend& carried, bool ignores_wall_and_floor, std::string source = "");
    /// Does what the reader's last adopt() did, if that had this `source`.
    bool adopt_again(std::string_view source);
    [[nodiscard]] const CellDecoder& decoder() const { return *decoder_; }

    /// All wall, with nothing on it.
    void start(std::int64_t width, std::int64_t height);
    void assume(Convention convention) { notes.conventions.set(static_cast<std::size_t>(convention)); }
    void move_to_offset(std::string_view text, std::size_t offset);

    /// CellDecoder::of_value(), with a note of what it assumed.
    Meaning meaning_of(std::string_view value);
    /// Sets a cell that is still wall. `value` is what the file has there.
    void put(Point at, Meaning meaning, std::string_view value);
    /// Adds an item or a stair, and leaves the terrain alone.
    void add(Point at, Mark mark);
    /// The recipe's kind of this name, or else one of the file's own, which is added to the legend if it is new.
    Mark item_kind(std::string_view name, std::string_view letter, std::optional<bool> blocks);
    [[noreturn]] void refuse_value(Point at, std::string_view value) const;
    /// Throws Error unless row y is as long as the first.
    static void require_width(std::size_t y, std::size_t cells, std::size_t width);

    const MapOptions& options;
    Level& level;
    std::string_view file{}; ///< its name, from which the files that it refers to are found
    std::size_t line = 0;    ///< where the parser is in its text, from 0, for an error's message
    MapNotes notes{};
    TiledProjects* tiled_projects = nullptr; ///< the reader's
    LastLegend* last_legend = nullptr;       ///< likewise

private:
    void take_on(std::shared_ptr<const AdoptedLegend> adopted);

    const CellDecoder* decoder_;
    std::shared_ptr<const AdoptedLegend> adopted_;
    std::shared_ptr<const Legend> legend_;
    std::map<std::pair<std::string, std::optional<bool>>, Mark> kinds_; ///< what item_kind() has answered
};

/// Draws rows of characters, each on a line of its own if `are_lines`.
void draw_rows(const std::vector<std::string_view>& rows, bool are_lines, MapDraft& draft);

void parse_text_map(std::string_view text, MapDraft& draft);
void parse_moving_ai_map(std::string_view text, MapDraft& draft);
void parse_csv_map(std::string_view text, MapDraft& draft);
void parse_json_map(std::string_view text, MapDraft& draft);
void parse_png_map(std::string_view bytes, MapDraft& draft);
void parse_tmx_map(std::string_view text, MapDraft& draft);

} // namespace karst
