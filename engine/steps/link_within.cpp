// Linking without end. The map is cut into squares, and each sees itself and nearly half of each neighbour as they were
// before the step. It joins all its floor to its hub, and the hub to some floor of the squares to its right and below.
// Tunnels only add floor, so squares can dig in any order.

#include "engine/steps/link_within.hpp"

#include "engine/core/shifts.hpp"
#include "engine/core/text.hpp"
#include "engine/level/windows.hpp"
#include "engine/play/game.hpp"
#include "engine/search/hub_caves.hpp"
#include "engine/steps/winding.hpp"

namespace karst {
namespace {

struct SquareLinks {
    int side = 0;
    int width = 1;
    Chance wander;
    int border = 0; ///< which tunnels spare

    [[nodiscard]] int sight() const { return side / 2 - 1; }
};

/// A cell of the longest run in a few rows of an area, which seldom lies in a pocket; or else its first cell.
std::optional<Point> find_hub(const Grid& cells, Rect area) {
    constexpr int sampled_rows = 3;
    CellRun longest{};
    const auto look_at_row = [&](int y) {
        for (int x = area.x; x < area.right(); x += 64) {
            Word starts = cells_of_stretch(cells, {y, x, area.right()});
            for (int length = 1; starts != 0; starts &= starts >> 1, ++length)
                if (const int begin = x + std::countr_zero(starts); length > longest.end - longest.begin)
                    longest = {y, begin, begin + length};
        }
    };
    if (area.area() == 0) return std::nullopt;
    for (int row = 1; row <= sampled_rows; ++row) look_at_row(area.y + area.height * row / (sampled_rows + 1));
    for (int y = area.y; y < area.bottom() && longest.end == 0; ++y) look_at_row(y);
    return longest.end > 0 ? std::optional(Point{(longest.begin + longest.end) / 2, longest.y}) : std::nullopt;
}

struct SquareMemory {
    HubCaves caves;
    Grid passable;
    Grid to_join;
    Grid spare;
    std::vector<Point> way;
    std::vector<Point> cells;
    std::vector<Winder::Cell> line;
};

/// Works in the coordinates of the context's level.
class SquareLinker {
public:
    SquareLinker(const SquareLinks& step, StepContext& context)
        : step_(step), context_(context), memory_(context.scratch.get<SquareMemory>()), caves_(memory_.caves),
          keyed_(KeyedBits::of(context.random)), winder_(keyed_, step.wander),
          map_(moved(context.whole(), Point{} - context.corner)), inner_(map_.grown(-step.border)),
          floor_(context.level.edit_floor()), passable_(memory_.passable), to_join_(&passable_) {}

    void link() {
        if (context_.notes.has_protected())
            heed_protected();
        else
            memory_.passable = floor_;
        const Rect level = context_.level.floor().bounds();
        std::vector<Square> batch;
        for (int y = -(context_.corner.y % step_.side); y < level.height; y += step_.side)
            for (int x = -(context_.corner.x % step_.side); x < level.width; x += step_.side) {
                const Rect area{x, y, step_.side, step_.side};
                if (const Rect seen = overlap(area.grown(step_.sight()), map_); overlap(seen, level) == seen)
                    batch.push_back({area});
                if (batch.size() == batch_squares) link_batch(batch);
            }
        if (!batch.empty()) link_batch(batch);
    }

private:
    static constexpr std::size_t batch_squares = 16;

    struct Square {
        Rect area; ///< it may reach past the map
        std::optional<Point> hub{};
    };

    static Rect moved(Rect area, Point by) { return {area.x + by.x, area.y + by.y, area.width, area.height}; }
    [[nodiscard]] Rect left_strip(Rect square) const { return {square.x, square.y, step_.sight(), square.height}; }
    [[nodiscard]] Rect top_strip(Rect square) const { return {square.x, square.y, square.width, step_.sight()}; }
    [[nodiscard]] bool is_protected(Point cell) const {
        return context_.notes.has_protected() && context_.notes.protected_cells().at(cell);
    }

    /// No cave may depend on a stamp's locks, so they count as wall, and the cells before them as floor. Of a stamp's
    /// own floor, only that at its rim asks to be joined.
    void heed_protected() {
        const Grid& kept = context_.notes.protected_cells();
        Grid& obstacles = memory_.to_join;
        Grid& passable = memory_.passable;
        Grid free = kept;
        free.invert();
        play::find_plain(context_.level, passable, memory_.spare);
        obstacles = context_.level.floor();
        obstacles -= passable;
        obstacles &= kept;
        passable = context_.level.floor();
        passable -= obstacles;
        find_steps(memory_.spare, obstacles, free);
        memory_.spare.for_each_cell([&](Point cell) {
            if (!inner_.contains(cell)) return;
            passable.set(cell);
            floor_.set(cell);
        });
        find_steps(memory_.to_join, free, kept);
        memory_.to_join |= free;
        memory_.to_join &= passable;
        to_join_ = &memory_.to_join;
    }

    /// A strip of a square that its neighbour has to reach gets a random cell of floor, if it has none.
    [[nodiscard]] std::optional<Point> door_of(Rect strip, bool is_top) const {
        if (is_top ? strip.y == map_.y : strip.x == map_.x) return std::nullopt;
        const Rect room = overlap(strip, inner_);
        if (room.area() == 0 || has_any(*to_join_, {room.x, room.y, room.width, 1}) || has_any(*to_join_, strip))
            return std::nullopt;
        const std::int64_t first = keyed_.at(strip.corner() + context_.corner, KeyedBits::doors, is_top ? 1 : 0)[0];
        for (std::int64_t i = first; i < first + room.area(); ++i) {
            const Point cell{room.x + static_cast<int>(i % room.width),
                             room.y + static_cast<int>(i / room.width % room.height)};
            if (!is_protected(cell)) return cell;
        }
        return std::nullopt;
    }

    [[nodiscard]] std::array<std::optional<Point>, 2> doors_of(Rect square) const {
        return {door_of(left_strip(square), false), door_of(top_strip(square), true)};
    }

    void link_batch(std::vector<Square>& batch) {
        context_.floor.backend().heed_stop();
        caves_.begin(static_cast<int>(batch.size()), step_.side + 2 * step_.sight());
        for (int view = 0; Square & square : batch) {
            view_ = square.area.grown(step_.sight());
            caves_.copy_view(view, passable_, view_.corner());
            square.hub = find_hub(*to_join_, overlap(square.area, map_));
            if (!square.hub) {
                const auto [left, top] = doors_of(square.area);
                square.hub = left ? left : top;
            }
            if (square.hub) caves_.set_hub(view, seen(*square.hub));
            ++view;
        }
        caves_.flood(context_.floor.backend());
        for (int view = 0; const Square& square : batch) {
            caves_.look_at(view++);
            link_square(square);
        }
        batch.clear();
    }

    [[nodiscard]] Point seen(Point cell) const { return cell - view_.corner(); }
    [[nodiscard]] Rect seen(Rect area) const { return moved(area, Point{} - view_.corner()); }

    /// Calls visit(cell), in the view, for the cells of an area that ask to be joined and are still among the rest.
    template <class Visit> void for_each_to_join(Rect area, Visit visit) {
        area = seen(overlap(area, map_));
        for (auto cell = caves_.first_of_rest(area, area.corner()); cell;
             cell = caves_.first_of_rest(area, *cell + Point{1, 0}))
            if (to_join_->at(*cell + view_.corner())) visit(*cell);
    }

    void link_square(const Square& square) {
        if (!square.hub) return;
        view_ = square.area.grown(step_.sight());
        sees_protected_ = context_.notes.has_protected() &&
                          has_any(context_.notes.protected_cells(), overlap(view_, floor_.bounds()));
        goals_ = square.area.grown(step_.side / 8); // by way of caves farther out, most of the view would be linked
        for_each_to_join(square.area, [&](Point cell) { join(cell); });
        for (const std::optional<Point> door : doors_of(square.area))
            if (door) join_door(*door);
        goals_ = view_;
        join_neighbour(left_strip(moved(square.area, {step_.side, 0})), false);
        join_neighbour(top_strip(moved(square.area, {0, step_.side})), true);
    }

    void join_door(Point door) {
        floor_.set(door);
        caves_.dig(seen(door));
        join(seen(door));
    }

    void join_neighbour(Rect strip, bool is_top) {
        strip = overlap(strip, map_);
        if (strip.area() == 0) return;
        if (const std::optional<Point> door = door_of(strip, is_top)) return join_door(*door);
        if (caves_.any_is_joined(seen(strip), *to_join_, view_.corner())) return;
        bool is_joined = false;
        for_each_to_join(strip, [&](Point cell) { is_joined = caves_.take({&cell, 1}) || is_joined; });
        caves_.put_part_back();
        if (const std::optional<Point> hub = is_joined ? std::nullopt : find_hub(*to_join_, strip)) join(seen(*hub));
    }

    /// Digs from a cell's cave to the nearest other floor, until it reaches the hub.
    void join(Point cell) {
        if (caves_.is_joined(cell)) return;
        for (bool is_joined = caves_.take({&cell, 1}); !is_joined; is_joined = caves_.take(memory_.cells)) {
            if (!plan_tunnel()) return caves_.drop_part();
            memory_.cells.clear();
            for (const auto [at, swell] : memory_.line) {
                caves_.dig(memory_.cells.emplace_back(seen(at)));
                brush(at, step_.width + swell);
            }
        }
        caves_.join_part();
    }

    [[nodiscard]] bool can_dig(Point cell, Rect room) const { return room.contains(cell) && !is_protected(cell); }

    /// Adds a winding line between two cells, unless it would cross what cannot be dug.
    bool wind(Point from, Point to, Rect room) {
        std::vector<Winder::Cell>& line = memory_.line;
        const auto before = std::ssize(line);
        winder_.wind(from + context_.corner, to + context_.corner, moved(room, context_.corner), line);
        bool is_clear = true;
        for (auto cell = line.begin() + before; cell != line.end(); ++cell) {
            cell->at = cell->at - context_.corner;
            is_clear = is_clear && (can_dig(cell->at, room) || passable_.at(cell->at));
        }
        if (!is_clear) line.resize(before);
        return is_clear;
    }

    /// Winds along a way in the view, in pieces as long as the obstacles allow.
    void wind_along(std::span<const Point> way, Rect room) {
        if (way.size() <= 2) {
            for (const Point cell : way) memory_.line.push_back({cell + view_.corner(), 0});
        } else if (!wind(way.front() + view_.corner(), way.back() + view_.corner(), room)) {
            wind_along(way.first(way.size() / 2 + 1), room);
            wind_along(way.subspan(way.size() / 2), room);
        }
    }

    /// Into the line. The border is dug only for floor that lies in it. False if protected cells shut the part in.
    bool plan_tunnel() {
        memory_.line.clear();
        const auto gap = caves_.shortest_gap(seen(goals_));
        if (!gap) return false;
        const Rect room = overlap(view_, inner_);
        if (room.area() > 0 && wind(gap->first + view_.corner(), gap->second + view_.corner(), room)) return true;
        for (const Rect allowed : {room, overlap(view_, map_)}) {
            if (allowed.area() == 0 || !memory_.line.empty()) continue;
            caves_.find_way([&](Point cell) { return can_dig(cell + view_.corner(), allowed); }, memory_.way);
            wind_along(memory_.way, allowed);
        }
        return !memory_.line.empty();
    }

    /// The same as brush() where nothing is in the way.
    void dig_square(Rect square, bool lacks_corners) {
        const Word row = (Word{1} << square.width) - 1;
        const Word end_row = lacks_corners ? row & row << 1 & row >> 1 : row;
        const int shift = square.x & 63;
        const std::ptrdiff_t stride = floor_.stride();
        Word* words = floor_.row(square.y) + (square.x >> 6);
        for (int y = 0; y < square.height; ++y, words += stride) {
            const Word cells = y == 0 || y == square.height - 1 ? end_row : row;
            words[0] |= cells << shift;
            words[1] |= cells >> 1 >> (63 - shift); // a grid has spare words at its end
        }
    }

    /// A square, without its corners from 4 cells on. It spreads from its centre, so it leaps over no protected cell.
    void brush(Point centre, int width) {
        if (is_protected(centre)) return;
        floor_.set(centre);
        if (width == 1) return;
        const Rect square{centre.x - (width - 1) / 2, centre.y - (width - 1) / 2, width, width};
        const Rect room = overlap(overlap(view_, inner_), square);
        const bool lacks_corners = width > step_.width && width > 2;
        if (!sees_protected_ && room == square) return dig_square(square, lacks_corners);
        const auto spread = [&](Point from, Point step, Rect within, auto then) {
            for (Point cell = from + step; can_dig(cell, within); cell = cell + step) {
                floor_.set(cell);
                then(cell);
            }
        };
        const auto dig_row = [&](Point from) {
            const bool is_cut = lacks_corners && (from.y == square.y || from.y == square.bottom() - 1);
            const Rect within = is_cut ? overlap(room, {square.x + 1, square.y, width - 2, width}) : room;
            for (const int step : {-1, 1}) spread(from, {step, 0}, within, [](Point) {});
        };
        dig_row(centre);
        for (const int step : {-1, 1}) spread(centre, {0, step}, room, dig_row);
    }

    const SquareLinks& step_;
    StepContext& context_;
    SquareMemory& memory_;
    HubCaves& caves_;
    KeyedBits keyed_;
    Winder winder_;
    Rect map_;
    Rect inner_; ///< the map without its border
    Grid& floor_;
    const Grid& passable_; ///< as it was before the step
    const Grid* to_join_;  ///< those of the passable cells that have to be joined
    Rect view_;            ///< of the square at work
    Rect goals_;           ///< the part of it in which its next tunnels may end
    bool sees_protected_ = false;
};

} // namespace

Step read_link_within(Fields& fields, const StepReading& reading) {
    for (const std::string_view key : {"method", "links_per_round", "rubble"}) fields.refuse_both(key, "within");
    if (reading.rng != Rng::threefry) fields.refuse("within", "another game's rng cannot dig by position");
    const SquareLinks step{fields.integer("within", 8, 256), fields.integer("width", 1, max_corridor_width),
                           Chance::of(fields.share("wander")), reading.follows("border") ? reading.border : 0};
    if (reading.longest_protected > step.side + 2 * step.sight() - 2)
        fields.refuse("within",
                      concat("it must be at least ", (reading.longest_protected + 7) / 4 * 2,
                             ", for tunnels to get round a protected stamp of ", reading.longest_protected, " cells"));
    const auto link = [step](StepContext& context) {
        SquareLinker(step, context).link();
        return Fault::none;
    };
    // Floor may be shut in by protected cells, or lie in squares that a border fills.
    const auto last_to_dig = std::find_if(reading.steps.rbegin(), reading.steps.rend(),
                                          [](const Step& earlier) { return earlier.name != "fill_small"; });
    const auto is_border = [](const Step& earlier) { return earlier.name == "border"; };
    const bool joins_all = !reading.has_protected &&
                           (step.border == 0 || (is_border(*last_to_dig) &&
                                                 std::none_of(last_to_dig + 1, reading.steps.rend(), is_border)));
    return {.apply = link,
            .role =
                in_worlds::Nearby{.radius = step.side + 2 * step.sight(), .joins_all = joins_all, .square = step.side},
            .spares_protected = true};
}

} // namespace karst
