// The maze lies on a lattice of squares with a wall between them. A random depth-first search joins them into a tree.

#include "engine/core/shifts.hpp"
#include "engine/steps/placement.hpp"

#include <algorithm>

namespace karst {
namespace {

struct MazeStep {
    Chance braid;
    int width = 1;
    int border = 1;
    Placement placement;
};

constexpr bool has_several(unsigned ways) { return (ways & (ways - 1)) != 0; }

/// By a set of ways and by the twelfth in which a draw falls, the way to take. One to four ways share twelfths evenly.
constexpr auto way_by_twelfth = [] {
    std::array<std::array<std::uint8_t, 16>, 12> table{};
    for (int twelfth = 0; twelfth < 12; ++twelfth)
        for (unsigned ways = 1; ways < 16; ++ways) {
            unsigned rest = ways;
            for (int skipped = twelfth * count_bits(ways) / 12; skipped > 0; --skipped) rest &= rest - 1;
            table[twelfth][ways] = static_cast<std::uint8_t>(std::countr_zero(rest));
        }
    return table;
}();

/// A single way takes no draw.
int pick_way(unsigned ways, Random& random) {
    return way_by_twelfth[std::uint64_t{random.bits_if(has_several(ways))} * 12 >> 32][ways];
}

class MazeDigger {
public:
    Fault dig(const MazeStep& step, StepContext& context) {
        lay_lattice(step, context);
        for (auto start = unvisited_.begin(); (start = std::find(start, unvisited_.end(), 1)) != unvisited_.end();)
            grow_tree(start - unvisited_.begin(), context.random);
        if (step.braid.units > 0) braid(step.braid, context.random);
        if (!draw(step)) return Fault::no_room_for_maze;
        context.level.set_tile(solid_, Tile::floor);
        context.notes.dug_corridor(step.width);
        return Fault::none;
    }

private:
    // A square's low bits are its passages, in the order of `directions`.
    static constexpr std::uint8_t passages = 15;
    static constexpr std::uint8_t usable = 16;
    static constexpr std::uint8_t to_open = 64;

    /// A square is usable if it and the ring round it are solid. The lattice has a frame of unusable ones.
    void lay_lattice(const MazeStep& step, StepContext& context) {
        solid_ = context.level.floor();
        solid_.invert();
        step.placement.narrow(context, solid_);
        keep_corners_of_squares(solid_, step.width + 2, spare_);
        const auto fitting = [&](int side) { return std::max(side - 2 * step.border + 1, 0) / (step.width + 1); };
        columns_ = fitting(solid_.width());
        rows_ = fitting(solid_.height());
        neighbours_ = {-(columns_ + 2), columns_ + 2, -1, 1};
        squares_.assign(static_cast<std::size_t>(columns_ + 2) * (rows_ + 2), 0);
        unvisited_.assign(squares_.size(), 0);
        for (int row = 0, columns = columns_, pitch = step.width + 1; row < rows_; ++row) {
            const Word* const corners = solid_.row(step.border - 1 + row * pitch);
            std::uint8_t* const unvisited = &unvisited_[first_of_row(row)];
            for (int column = 0, x = step.border - 1; column < columns; ++column, x += pitch)
                unvisited[column] = corners[x >> 6] >> (x & 63) & 1;
        }
        std::transform(unvisited_.begin(), unvisited_.end(), squares_.begin(),
                       [](std::uint8_t is) { return is * usable; });
    }

    [[nodiscard]] std::size_t first_of_row(int row) const {
        return static_cast<std::size_t>(row + 1) * (columns_ + 2) + 1;
    }

    /// A bit for each neighbour that passes the test.
    template <class Test> [[nodiscard]] unsigned ways_to(int square, Test test) const {
        unsigned ways = 0;
        for (int way = 0; way < 4; ++way) ways |= (test(squares_[square + neighbours_[way]]) ? 1U : 0U) << way;
        return ways;
    }

    /// Only a square with ways left is worth coming back to.
    void grow_tree(std::ptrdiff_t square, Random& random) {
        std::uint8_t* const squares = squares_.data(); // copies, since a byte that is written could be any member
        std::uint8_t* const unvisited = unvisited_.data();
        const std::array<int, 4> neighbours = neighbours_;
        int* const first_fork = forks_.reserve(squares_.size());
        for (int* fork = first_fork;;) {
            unvisited[square] = 0;
            const unsigned ways = unvisited[square + neighbours[0]] + 2 * unvisited[square + neighbours[1]] +
                                  4 * (unvisited[square - 1] + 2 * unvisited[square + 1]);
            if (ways == 0) {
                if (fork == first_fork) return;
                square = *--fork;
                continue;
            }
            *fork = static_cast<int>(square);
            fork += static_cast<int>(has_several(ways));
            const int way = pick_way(ways, random);
            squares[square] |= 1 << way;
            square += neighbours[way];
            squares[square] |= 1 << (way ^ 1);
        }
    }

    /// The constant has a bit for each value with a single passage.
    static bool is_dead_end(std::uint8_t square) { return (0b1'0001'0110U >> (square & passages) & 1) != 0; }

    /// One passage should open two of the chosen dead ends, and none of the others.
    void braid(Chance share, Random& random) {
        int* const first = forks_.reserve(squares_.size());
        int* end = first;
        for (int square = 0, count = static_cast<int>(squares_.size()); square < count; ++square) {
            *end = square;
            end += static_cast<int>(is_dead_end(squares_[square]));
        }
        for (const int square : std::span(first, end)) squares_[square] |= random.happens(share) ? to_open : 0;
        for (const int square : std::span(first, end)) {
            if ((squares_[square] & to_open) == 0 || !is_dead_end(squares_[square])) continue;
            const unsigned closed =
                ways_to(square, [](std::uint8_t other) { return (other & usable) != 0; }) & ~unsigned{squares_[square]};
            const unsigned dead = closed & ways_to(square, is_dead_end);
            const unsigned chosen = dead & ways_to(square, [](std::uint8_t other) { return (other & to_open) != 0; });
            const unsigned ways = chosen != 0 ? chosen : closed != dead ? closed - dead : closed;
            if (ways == 0) continue;
            const int way = pick_way(ways, random);
            squares_[square] |= 1 << way;
            squares_[square + neighbours_[way]] |= 1 << (way ^ 1);
        }
    }

    /// Into solid_. A square without a passage stays solid. Returns whether there is any.
    bool draw(const MazeStep& step) {
        solid_.reset(solid_.width(), solid_.height());
        for (int row = 0, columns = columns_, pitch = step.width + 1; row < rows_; ++row) {
            Word* const upper = solid_.row(step.border + row * pitch);
            Word* const lower = upper + solid_.stride();
            const std::uint8_t* const squares = &squares_[first_of_row(row)];
            for (int column = 0, x = step.border; column < columns; ++column, x += pitch) {
                const Word square = squares[column];
                upper[x >> 6] |= Word{(square & passages) != 0} << (x & 63);
                upper[(x + 1) >> 6] |= (square >> 3 & 1) << ((x + 1) & 63);
                lower[x >> 6] |= (square >> 1 & 1) << (x & 63);
            }
        }
        grow_into_squares(solid_, step.width, spare_);
        return has_any(solid_);
    }

    Grid solid_;
    Grid spare_;
    int columns_ = 0;
    int rows_ = 0;
    std::array<int, 4> neighbours_{};
    std::vector<std::uint8_t> squares_;
    std::vector<std::uint8_t> unvisited_; ///< by square, 1 or 0
    Buffer<int> forks_;                   ///< squares to come back to
};

Step read_maze(Fields& fields, StepReading& reading) {
    const MazeStep step{Chance::of(fields.share("braid")), fields.integer("width", 1, max_corridor_width),
                        reading.border, read_placement(fields, reading, {Tile::wall})};
    for (const Tile tile : step.placement.on)
        if ((*reading.legend)[tile].walk) fields.refuse("on", "a maze is dug through tiles that cannot be walked on");
    return {.apply = [step](StepContext& context) { return context.scratch.get<MazeDigger>().dig(step, context); },
            .role = in_worlds::never(),
            .spares_protected = true};
}

} // namespace

StepKind maze_step() {
    return {"maze",
            "Dig winding corridors through all solid space",
            {{"braid", 0.0, "the share of dead ends that are opened into loops"},
             {"width", 1, "of the corridors"},
             {"on", {}, R"(the tile or tiles that count as solid ("wall"))"}},
            read_maze};
}

} // namespace karst
