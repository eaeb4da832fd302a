#include "engine/level/rows.hpp"

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <map>

namespace karst {
namespace {

/// Byte n of an entry is all ones if bit n of its index is set.
constexpr auto bytes_of_bits = [] {
    std::array<Word, 256> masks{};
    for (std::size_t bits = 1; bits < masks.size(); ++bits) masks[bits] = masks[bits / 2] << 8 | bits % 2 * 0xff;
    return masks;
}();

/// Writes rows a byte a cell. A symbol of several bytes has a stand-in above ASCII until the end.
class RowWriter {
public:
    explicit RowWriter(const Level& level) : width_(level.width()), pitch_((width_ + 7) / 8 * 8) {
        const Legend& legend = level.legend();
        bytes_.assign(pitch_ * level.height(), byte_for(legend[Tile::wall]));
        paint(level.floor(), legend[Tile::floor]);
        Grid cells;
        for (const Tile tile : level.further_tiles()) {
            level.cells_of(Mark::of(tile), cells);
            paint(cells, legend[tile]);
        }
    }

    void put(Point cell, const Look& look) { bytes_[cell.y * pitch_ + cell.x] = byte_for(look); }

    void for_each_row(const RowVisitor& visit) const {
        std::string wide_row;
        for (std::size_t first = 0; first < bytes_.size(); first += pitch_) {
            const std::string_view row(&bytes_[first], width_);
            wide_row.clear();
            for (const char byte : wide_.empty() ? "" : row)
                (byte & 0x80) != 0 ? wide_row += wide_[byte & 0x7f] : wide_row += byte;
            visit(wide_.empty() ? row : wide_row);
        }
    }

    [[nodiscard]] std::vector<std::string> rows() const {
        std::vector<std::string> all;
        for_each_row([&](std::string_view row) { all.emplace_back(row); });
        return all;
    }

private:
    char byte_for(const Look& look) {
        constexpr std::size_t stand_ins = 128;
        const std::string_view symbol = look.symbol();
        if ((symbol[0] & 0x80) == 0) return symbol[0];
        const auto number = static_cast<std::size_t>(std::find(wide_.begin(), wide_.end(), symbol) - wide_.begin());
        if (number == stand_ins) throw Error(concat("text can show at most ", stand_ins, " symbols outside ASCII"));
        if (number == wide_.size()) wide_.push_back(symbol);
        return static_cast<char>(0x80 | number);
    }

    /// Eight cells at a time, without a branch for each run.
    void paint(const Grid& cells, const Look& look) {
        const Word symbols = static_cast<unsigned char>(byte_for(look)) * Word{0x0101010101010101};
        for (std::size_t y = 0, groups = pitch_ / 8; y < static_cast<std::size_t>(cells.height()); ++y) {
            const auto* const bits = reinterpret_cast<const unsigned char*>(cells.row(static_cast<int>(y)));
            char* const row = &bytes_[y * pitch_];
            for (std::size_t group = 0; group < groups; ++group) {
                Word eight = 0;
                std::memcpy(&eight, row + 8 * group, sizeof eight);
                eight ^= (eight ^ symbols) & bytes_of_bits[bits[group]];
                std::memcpy(row + 8 * group, &eight, sizeof eight);
            }
        }
    }

    std::size_t width_;
    std::size_t pitch_; ///< a multiple of 8
    std::string bytes_;
    std::vector<std::string_view> wide_;
};

/// Looks each character up once.
class SymbolReader {
public:
    SymbolReader(const std::vector<std::string>& rows, const Legend& legend, std::string_view blank)
        : rows_(rows), legend_(legend), blank_(blank) {
        if (rows.empty() || rows[0].empty()) throw Error("the map is empty");
        const std::size_t cells = characters_of(rows[0]).size();
        if (std::max(cells, rows.size()) > max_grid_side || std::uint64_t{cells} * rows.size() > max_grid_cells)
            throw Error(
                concat("the map is too large: the limit is ", max_grid_side, " a side and ", max_grid_cells, " cells"));
        width = static_cast<int>(cells);
        height = static_cast<int>(rows.size());
    }

    /// Calls visit(cell, mark or nothing) in reading order.
    template <class Visit> void for_each_cell(Visit visit) {
        for (int y = 0; y < height; ++y) {
            const std::vector<std::string_view> row = characters_of(rows_[y]);
            if (std::ssize(row) != width)
                throw Error(concat("row ", y + 1, " has ", row.size(), " cells, but row 1 has ", width,
                                   blank_.empty() ? "" : "; pad it with ", blank_));
            for (int x = 0; x < width; ++x)
                visit(Point{x, y}, row[x] == blank_ ? std::nullopt : std::optional(mark_of(row[x], {x, y})));
        }
    }

    int width = 0;
    int height = 0;

private:
    Mark mark_of(std::string_view symbol, Point cell) {
        std::optional<Mark>& known = symbol.size() == 1 ? bytes_[static_cast<unsigned char>(symbol[0])] : wide_[symbol];
        if (!known) known = legend_.of_symbol(symbol);
        if (known) return *known;
        std::string symbols;
        for (const Mark mark : legend_.marks()) symbols += concat(' ', legend_[mark].symbol());
        for (const Stack& stack : legend_.stacks) symbols += ' ' + stack.symbols;
        throw Error(concat("row ", cell.y + 1, ", column ", cell.x + 1, ": ", in_quotes(symbol), " is not one of",
                           symbols, blank_.empty() ? "" : " ", blank_));
    }

    const std::vector<std::string>& rows_;
    const Legend& legend_;
    std::string_view blank_;
    std::array<std::optional<Mark>, 256> bytes_{};
    std::map<std::string_view, std::optional<Mark>> wide_;
};

} // namespace

std::vector<std::string> terrain_rows(const Level& level) { return RowWriter(level).rows(); }

void for_each_terrain_row(const Level& level, const RowVisitor& visit) { RowWriter(level).for_each_row(visit); }

std::vector<std::string> marked_rows(const Level& level) {
    RowWriter writer(level);
    const Legend& legend = level.legend();
    for (const Item& item : level.items) writer.put(item.at, legend.items[item.kind]);
    for (const Point exit : level.exits) writer.put(exit, legend.exit);
    for (const Point entrance : level.entrances) writer.put(entrance, legend.entrance);
    if (!legend.stacks.empty())
        for (const TopMark& top : marks_on_top(level)) writer.put(top.cell, legend[top.mark]);
    return writer.rows();
}

std::vector<TopMark> marks_on_top(const Level& level) {
    std::map<std::pair<int, int>, std::vector<Mark>> cells;
    for (const Item& item : level.items) cells[{item.at.y, item.at.x}].push_back(Mark::item(item.kind));
    for (const Point cell : level.exits) cells[{cell.y, cell.x}].push_back(Mark::exit());
    for (const Point cell : level.entrances) cells[{cell.y, cell.x}].push_back(Mark::entrance());
    const std::vector<Stack>& stacks = level.legend().stacks;
    std::vector<TopMark> tops;
    for (const auto& entry : cells) {
        const Point cell{entry.first.second, entry.first.first};
        const std::vector<Mark>& things = entry.second;
        const Tile tile = level.tile_at(cell);
        const bool is_alone = things.size() == 1 && tile == Tile::floor;
        const auto stack = std::find_if(stacks.begin(), stacks.end(), [&](const Stack& one) {
            return one.tile == tile &&
                   std::is_permutation(things.begin(), things.end(), one.things.begin(), one.things.end());
        });
        if (is_alone || stack == stacks.end())
            tops.push_back({cell, things.back(), is_alone});
        else
            tops.push_back({cell, {Mark::Kind::stack, static_cast<std::uint16_t>(stack - stacks.begin())}, true});
    }
    return tops;
}

bool Drawing::holds(Mark mark) const {
    return std::find(cells.begin(), cells.end(), mark) != cells.end() ||
           std::any_of(on_top.begin(), on_top.end(), [mark](const auto& thing) { return thing.second == mark; });
}

Drawing Drawing::oriented(bool mirrored, int quarter_turns) const {
    Drawing result = *this;
    for (auto row = result.cells.begin(); mirrored && row != result.cells.end(); row += width)
        std::reverse(row, row + width);
    for (auto& [cell, thing] : result.on_top) cell.x = mirrored ? width - 1 - cell.x : cell.x;
    for (int turn = 0; turn < quarter_turns; ++turn) {
        Drawing turned{result.height, result.width};
        for (int x = 0; x < result.width; ++x)
            for (int y = result.height - 1; y >= 0; --y) turned.cells.push_back(result.at({x, y}));
        for (const auto& [cell, thing] : result.on_top)
            turned.on_top.emplace_back(Point{result.height - 1 - cell.y, cell.x}, thing);
        result = std::move(turned);
    }
    return result;
}

Drawing drawing_from_rows(const std::vector<std::string>& rows, const Legend& legend, std::string_view blank) {
    SymbolReader reader(rows, legend, blank);
    Drawing drawing{reader.width, reader.height};
    reader.for_each_cell([&](Point cell, std::optional<Mark> mark) {
        if (mark && mark->kind == Mark::Kind::stack) {
            const Stack& stack = legend.stacks[mark->number];
            for (const Mark thing : stack.things) drawing.on_top.emplace_back(cell, thing);
            mark = Mark::of(stack.tile);
        }
        drawing.cells.push_back(mark);
    });
    return drawing;
}

Level level_from_rows(const std::vector<std::string>& rows, const std::shared_ptr<const Legend>& legend) {
    SymbolReader reader(rows, *legend, "");
    Level level;
    level.set_legend(legend);
    level.reset(reader.width, reader.height);
    reader.for_each_cell([&](Point cell, std::optional<Mark> mark) { level.draw(cell, *mark); });
    return level;
}

} // namespace karst
