#pragma once

#include "engine/play/movement/from_above.hpp"

#include <algorithm>
#include <vector>

namespace karst::play {

/// A breadth-first search over cells with rules, for what needs single steps.
class CellSearch {
public:
    enum class Answer : std::uint8_t { go_on, stop_here, found };

    /// Calls meet(cell, steps) once for each other cell that the moves lead to, nearest first.
    /// Returns the cell that was `found`.
    template <class Meet> std::optional<Point> run(const FromAbove& moves, Point from, Meet meet) {
        return run(moves, {&from, 1}, false, meet);
    }
    /// The same from several cells at once. `backwards` meets the cells from which the moves lead to those.
    template <class Meet>
    std::optional<Point> run(const FromAbove& moves, std::span<const Point> from, bool backwards, Meet meet) {
        begin(moves.passable(), from);
        for (std::size_t next = 0; next < met_.size(); ++next) {
            const Met here = met_[next];
            if (!here.goes_on) continue;
            for (const Point step : moves.steps()) {
                const Point cell = here.cell + step;
                if (!unmet_.has(cell) ||
                    !(backwards ? moves.allows(cell, Point{} - step) : moves.allows(here.cell, step)))
                    continue;
                unmet_.set(cell, false);
                const Answer answer = meet(cell, here.steps + 1);
                met_.push_back({cell, static_cast<std::uint32_t>(next), here.steps + 1, answer == Answer::go_on});
                if (answer == Answer::found) return cell;
            }
        }
        return std::nullopt;
    }

    /// A measure of the last run's time.
    [[nodiscard]] std::size_t work() const { return met_.size() + unmet_.word_count() / 8; }

    /// Adds the way to the cell just found, without its start, after a run from one cell.
    void append_way(std::vector<Point>& way) const {
        const auto before = static_cast<std::ptrdiff_t>(way.size());
        for (std::size_t i = met_.size() - 1; i != 0; i = met_[i].from) way.push_back(met_[i].cell);
        std::reverse(way.begin() + before, way.end());
    }

private:
    struct Met {
        Point cell;
        std::uint32_t from;
        int steps;
        bool goes_on;
    };

    void begin(const Grid& passable, std::span<const Point> from) {
        unmet_ = passable;
        met_.clear();
        for (const Point cell : from) {
            if (unmet_.at(cell)) met_.push_back({cell, 0, 0, true});
            unmet_.set(cell, false);
        }
    }

    Grid unmet_;
    std::vector<Met> met_;
};

} // namespace karst::play
