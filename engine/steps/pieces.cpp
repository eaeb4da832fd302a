// A grid of drawn rooms. A route winds from the top row to the bottom, and gets pieces that lead on to each other.

#include "engine/core/shifts.hpp"
#include "engine/core/text.hpp"
#include "engine/play/game.hpp"
#include "engine/search/regions.hpp"
#include "engine/steps/fragments.hpp"

#include <bitset>

namespace karst {
namespace {

constexpr std::size_t max_parts = 1024;
using PartSet = std::bitset<max_parts>;

/// A region of one piece that touches its edge, or is its only one. The route keeps to one part of each piece.
struct Part {
    std::size_t piece;
    Point stand;                            ///< where the route begins or ends, if it does so here
    std::array<std::vector<bool>, 4> edges; ///< by direction: which cells of that side it has
};

struct PiecesStep {
    std::shared_ptr<const Fragments> fragments;
    Point grid;   ///< columns and rows
    Point size;   ///< of a piece
    Point corner; ///< of the grid
    std::vector<Part> parts{};
    std::vector<std::array<PartSet, 4>> meets{}; ///< by part and direction: those that may lie there
    PartSet firsts{};
    PartSet lasts{};
    PartSet middles{};
    std::vector<std::size_t> fillers{}; ///< the pieces without stairs
};

void draw_piece(const Drawing& piece, Point corner, Level& level) {
    for (int y = 0; y < piece.height; ++y)
        for (int x = 0; x < piece.width; ++x)
            if (const std::optional<Mark>& mark = piece.at({x, y})) level.draw(corner + Point{x, y}, *mark);
    for (const auto& [cell, thing] : piece.on_top) level.add(corner + cell, thing);
}

// Reading.

/// Of `cells` the one nearest the middle of the lowest row. There must be some.
Point middle_of_floor(const Grid& cells) {
    std::optional<Point> best;
    const auto away = [&](Point cell) {
        return std::abs(2 * cell.x + 1 - cells.width()) + 2 * (cells.height() - cell.y);
    };
    cells.for_each_cell([&](Point cell) { best = !best || away(cell) < away(*best) ? cell : *best; });
    return best.value();
}

/// A cell that stays as it is counts as wall here.
void add_parts(PiecesStep& step, std::size_t piece, const std::shared_ptr<const Legend>& legend) {
    Level level;
    level.set_legend(legend);
    level.reset(step.size.x, step.size.y);
    draw_piece(step.fragments->choices[piece], {}, level);
    Grid room;
    Grid stands;
    Grid scratch;
    play::find_room(level, play::FloorStack::alone(), legend->terms.tall(), room, scratch);
    play::find_passable(level, scratch);
    room &= scratch;
    play::find_plain(level, stands, scratch);
    if (legend->terms.side) stands &= play::ground_of(level);
    Regions regions;
    regions.label(room, false, {});
    for (std::uint32_t region = 0; region < regions.count() && step.parts.size() <= max_parts; ++region) {
        Grid cells = room;
        regions.keep_only(cells, [region](std::uint32_t other) { return other == region; });
        Part part{piece, middle_of_floor(cells), {}};
        for (int x = 0; x < step.size.x; ++x) {
            part.edges[0].push_back(cells.at({x, 0}));
            part.edges[1].push_back(cells.at({x, step.size.y - 1}));
        }
        for (int y = 0; y < step.size.y; ++y) {
            part.edges[2].push_back(cells.at({0, y}));
            part.edges[3].push_back(cells.at({step.size.x - 1, y}));
        }
        const bool has_entrance = level.entrance() && cells.at(level.entrances[0]);
        const bool has_exit = level.exit() && cells.at(level.exits[0]);
        const bool can_stand = has_any(cells &= stands);
        if (can_stand) part.stand = middle_of_floor(cells);
        const std::size_t number = std::min(step.parts.size(), max_parts - 1);
        step.firsts[number] = has_entrance || (can_stand && !level.entrance());
        step.lasts[number] = has_exit || (can_stand && !level.exit());
        step.parts.push_back(std::move(part));
    }
}

/// Drawn stairs lie only at the ends of the route, and if some piece has one, the route gets one.
void sort_by_stairs(PiecesStep& step) {
    const std::vector<Drawing>& pieces = step.fragments->choices;
    const auto any_holds = [&](Mark stair) {
        return std::any_of(pieces.begin(), pieces.end(), [&](const Drawing& piece) { return piece.holds(stair); });
    };
    const bool is_single = step.grid == Point{1, 1};
    const bool draws_entrance = any_holds(Mark::entrance());
    const bool draws_exit = any_holds(Mark::exit());
    for (std::size_t number = 0; number < step.parts.size(); ++number) {
        const bool has_entrance = pieces[step.parts[number].piece].holds(Mark::entrance());
        const bool has_exit = pieces[step.parts[number].piece].holds(Mark::exit());
        step.firsts[number] = step.firsts[number] && has_entrance == draws_entrance && (is_single || !has_exit);
        step.lasts[number] = step.lasts[number] && has_exit == draws_exit && (is_single || !has_entrance);
        step.middles[number] = !has_entrance && !has_exit;
    }
    for (std::size_t piece = 0; piece < pieces.size(); ++piece)
        if (!pieces[piece].holds(Mark::entrance()) && !pieces[piece].holds(Mark::exit())) step.fillers.push_back(piece);
}

void find_meetings(PiecesStep& step) {
    step.meets.resize(step.parts.size());
    for (std::size_t one = 0; one < step.parts.size(); ++one)
        for (std::size_t other = 0; other < step.parts.size(); ++other)
            for (std::size_t way = 1; way < directions.size(); ++way) {
                const std::vector<bool>& edge = step.parts[one].edges[way];
                for (std::size_t i = 0; i < edge.size(); ++i)
                    if (edge[i] && step.parts[other].edges[way ^ 1][i]) step.meets[one][way].set(other);
            }
}

// Generating.

class PieceLayer {
public:
    Fault lay(const PiecesStep& step, StepContext& context) {
        constexpr int tries = 32;
        bool fits = false;
        for (int i = 0; i < tries && !fits; ++i) {
            draw_route(step.grid, i >= tries / 2 && step.grid.y > 1, context.random);
            fits = find_fitting(step);
        }
        if (!fits) return Fault::no_room_for_pieces;
        Level& level = context.level;
        const auto corner_of = [&](Point room) {
            return step.corner + Point{room.x * step.size.x, room.y * step.size.y};
        };
        std::vector<std::optional<std::size_t>> pieces(static_cast<std::size_t>(step.grid.x) * step.grid.y);
        std::size_t part = 0;
        for (std::size_t i = 0; i < route_.size(); ++i) {
            part = any_of(i == 0 ? fitting_[i] : fitting_[i] & step.meets[part][way_after(i - 1)], context.random);
            pieces[route_[i].y * step.grid.x + route_[i].x] = step.parts[part].piece;
            level.walk_end = corner_of(route_[i]) + step.parts[part].stand;
            if (i == 0) level.walk_start = level.walk_end;
        }
        for (int room = 0; room < std::ssize(pieces); ++room) {
            const Point corner = corner_of({room % step.grid.x, room / step.grid.x});
            if (!pieces[room]) pieces[room] = step.fillers[context.random.below(step.fillers.size())];
            draw_piece(step.fragments->choices[*pieces[room]], corner, level);
            const Rect area{corner.x, corner.y, step.size.x, step.size.y};
            if (has_any(level.floor(), area)) level.rooms.push_back(area);
        }
        return Fault::none;
    }

private:
    /// Along each row to a random column, and down from there. Some pieces allow only routes that `may_drop`
    /// straight through a row.
    void draw_route(Point grid, bool may_drop, Random& random) {
        route_.assign(1, {random.between(0, grid.x - 1), 0});
        for (int y = 0; y < grid.y; ++y) {
            if (y > 0) route_.push_back({route_.back().x, y});
            const int from = route_.back().x;
            const int to = grid.x > 1 ? (from + random.between(may_drop ? 0 : 1, grid.x - 1)) % grid.x : 0;
            for (int x = from; x != to;) route_.push_back({x += to > from ? 1 : -1, y});
        }
    }

    [[nodiscard]] std::size_t way_after(std::size_t room) const {
        return number_of_direction(route_[room + 1] - route_[room]);
    }

    /// From the end backwards: the parts with which the rest of the route can be laid.
    bool find_fitting(const PiecesStep& step) {
        fitting_.assign(route_.size(), step.middles);
        fitting_.back() = step.lasts;
        fitting_.front() = route_.size() > 1 ? step.firsts : step.firsts & step.lasts;
        for (std::size_t room = route_.size() - 1; room-- > 0;)
            for (std::size_t part = 0; part < step.parts.size(); ++part)
                if ((step.meets[part][way_after(room)] & fitting_[room + 1]).none()) fitting_[room].reset(part);
        return fitting_.front().any();
    }

    static std::size_t any_of(const PartSet& parts, Random& random) {
        std::size_t part = 0;
        for (std::size_t before = random.below(parts.count()); !parts[part] || before-- > 0;) ++part;
        return part;
    }

    std::vector<Point> route_;
    std::vector<PartSet> fitting_; ///< by room of the route
};

PiecesStep prepare_pieces(Fields& fields, StepReading& reading, const std::shared_ptr<const Fragments>& fragments,
                          Point grid) {
    const std::string_view key = fields.has("file") ? "file" : "fragments";
    const Point size{fragments->choices[0].width, fragments->choices[0].height};
    for (const Drawing& piece : fragments->choices)
        if (Point{piece.width, piece.height} != size)
            fields.refuse(key, concat("all pieces must have one size, but there are ", size.x, 'x', size.y, " and ",
                                      piece.width, 'x', piece.height));
    if (std::int64_t{grid.x} * size.x > reading.width || std::int64_t{grid.y} * size.y > reading.height)
        fields.refuse("columns", concat(grid.x, 'x', grid.y, " pieces of ", size.x, 'x', size.y,
                                        " do not fit on the map of ", reading.width, 'x', reading.height));
    PiecesStep step{
        fragments, grid, size, {(reading.width - grid.x * size.x) / 2, (reading.height - grid.y * size.y) / 2}};
    for (std::size_t piece = 0; piece < fragments->choices.size(); ++piece) add_parts(step, piece, reading.legend);
    if (step.parts.size() > max_parts)
        fields.refuse(key, concat("the pieces may have ", max_parts, " regions together, in all their orientations"));
    sort_by_stairs(step);
    if (step.fillers.empty() && grid != Point{1, 1}) fields.refuse(key, "some piece must be without stairs");
    find_meetings(step);
    return step;
}

Step read_pieces(Fields& fields, StepReading& reading) {
    const Point grid{fields.integer("columns", 1, max_grid_side), fields.integer("rows", 1, max_grid_side)};
    const auto drawings = read_listed_drawings(fields, reading);
    const auto fragments = read_fragments(fields, reading, *drawings, {reading.width, reading.height});
    const auto step = std::make_shared<const PiecesStep>(prepare_pieces(fields, reading, fragments, grid));
    for (const Drawing& piece : *drawings) {
        reading.has_entrance = reading.has_entrance || piece.holds(Mark::entrance());
        reading.has_exit = reading.has_exit || piece.holds(Mark::exit());
    }
    return {[step](StepContext& context) { return context.scratch.get<PieceLayer>().lay(*step, context); },
            in_worlds::never()};
}

} // namespace

StepKind pieces_step() {
    return {"pieces",
            "Fill a grid with drawn rooms, whose openings meet along a route from the top row to the bottom",
            {{"columns", 4, "of the grid, which lies in the middle of the map"},
             {"rows", 4, ""},
             {"fragments", {}, "a list of drawings of one size, in which ? leaves a cell as it is"},
             {"file", {}, "instead: a map file, or a list"},
             {"layer", {}, "as for map"},
             {"level", {}, "likewise"},
             {"wall", {}, "likewise"},
             {"floor", {}, "likewise"},
             {"mirror", false, "whether left and right may be exchanged"},
             {"turn", false, "whether square pieces may be turned"}},
            read_pieces};
}

} // namespace karst
