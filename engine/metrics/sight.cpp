// Two cells see each other if the line between their centres crosses the inside of no other opaque cell. A line that
// only touches a corner is clear.

#include "engine/core/text.hpp"
#include "engine/metrics/metric_kind.hpp"

#include <algorithm>

namespace karst {
namespace {

/// Finds the cells that one cell sees, in time that grows with their number.
///
/// Each eighth of the plane is turned so that 0 <= y <= x, and read a column at a time. The cell (x, y) hides from
/// later columns the slopes strictly between those of its corners, (2y - 1) / (2x + 1) and (2y + 1) / (2x - 1). It
/// hides nothing in its own column. What is left is a list of closed ranges of slopes.
class ShadowCaster {
public:
    /// Calls visit(cell), for some cells twice, until that returns true. Returns whether it did.
    template <class Visit> bool look_round(const Grid& clear, Point eye, std::int64_t range, Visit visit) {
        for (const Point ahead : {Point{1, 0}, Point{-1, 0}, Point{0, 1}, Point{0, -1}})
            for (const int side : {1, -1})
                if (look_along(clear, eye, ahead, {side * ahead.y, side * ahead.x}, range, visit)) return true;
        return false;
    }

private:
    struct Slope {
        std::int64_t rise;
        std::int64_t run;

        bool operator<=(Slope other) const { return rise * other.run <= other.rise * run; }
    };
    struct Beam {
        Slope low;
        Slope high;
    };

    template <class Visit>
    bool look_along(const Grid& clear, Point eye, Point ahead, Point aside, std::int64_t range, Visit& visit) {
        beams_ = {{{0, 1}, {1, 1}}};
        for (int x = 1; x <= range && !beams_.empty(); ++x) {
            next_.clear();
            for (Beam beam : beams_) {
                const auto last = static_cast<int>(std::min<std::int64_t>(x * beam.high.rise / beam.high.run + 1, x));
                for (auto y = static_cast<int>(x * beam.low.rise / beam.low.run); y <= last; ++y) {
                    const Point cell = eye + Point{x * ahead.x + y * aside.x, x * ahead.y + y * aside.y};
                    const bool is_near = std::int64_t{x} * x + std::int64_t{y} * y <= range * range;
                    if (is_near && beam.low <= Slope{y, x} && Slope{y, x} <= beam.high &&
                        clear.bounds().contains(cell) && visit(cell))
                        return true;
                    if (!clear.has(cell)) cut(beam, {2 * y - 1, 2 * x + 1}, {2 * y + 1, 2 * x - 1});
                }
                if (beam.low <= beam.high) next_.push_back(beam);
            }
            beams_.swap(next_);
        }
        return false;
    }

    /// Keeps what lies below a shadow for the next column, and leaves `beam` what lies above.
    void cut(Beam& beam, Slope low, Slope high) {
        if (high <= beam.low || beam.high <= low) return;
        if (beam.low <= low) next_.push_back({beam.low, low});
        beam.low = high;
    }

    std::vector<Beam> beams_;
    std::vector<Beam> next_;
};

class Lookout {
public:
    Measured measure(const Sight& sight, Subject& subject) {
        const Level& level = subject.level;
        const std::optional<Mark> from = level.legend().named(sight.from);
        const std::optional<Mark> to = level.legend().named(sight.to);
        if (!from || !to) return 0;
        find_clear_cells(level);
        level.cells_of(*from, from_);
        level.cells_of(*to, to_);
        seeing_.reset(level.width(), level.height());
        const Backend& backend = subject.floor.backend();
        const std::int64_t range = sight.range > 0 ? sight.range : std::int64_t{level.width()} + level.height();
        // Sight is mutual, so it looks from the kind that has fewer cells.
        const bool looks_back = backend.count(to_) < backend.count(from_);
        (looks_back ? to_ : from_).for_each_cell([&](Point eye) {
            backend.heed_stop();
            if (from != to && from_.at(eye) && to_.at(eye)) seeing_.set(eye);
            caster_.look_round(clear_, eye, range, [&](Point cell) {
                const bool is_found = (looks_back ? from_ : to_).at(cell);
                if (is_found) seeing_.set(looks_back ? cell : eye);
                return is_found && !looks_back;
            });
        });
        if (subject.cells != nullptr) seeing_.for_each_cell([&](Point cell) { subject.point_at(cell); });
        return backend.count(seeing_);
    }

private:
    void find_clear_cells(const Level& level) {
        clear_ = level.floor();
        for (const Tile tile : level.further_tiles()) {
            if (!level.legend()[tile].flag("see_through")) continue;
            level.cells_of(Mark::of(tile), seeing_);
            clear_ |= seeing_;
        }
    }

    ShadowCaster caster_;
    Grid clear_;
    Grid from_;
    Grid to_;
    Grid seeing_;
};

} // namespace

MetricKind sight_metric(const std::string& name, const Sight& sight) {
    return {name,
            concat("cells with ", sight.from, " that see ", sight.to,
                   sight.range > 0 ? concat(" within ", sight.range) : ""),
            [sight](Subject& subject) { return subject.scratch.get<Lookout>().measure(sight, subject); }};
}

} // namespace karst
