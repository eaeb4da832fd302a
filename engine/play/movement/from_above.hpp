#pragma once

#include "engine/core/grid.hpp"
#include "engine/play/rule.hpp"

#include <span>

namespace karst::play {

/// The steps of someone seen from above, for whom every lock is open and no crate in the way.
class FromAbove {
public:
    /// Every passable cell starts as plain. The grid must outlive the use of this.
    void begin(const Grid& passable, Movement movement);
    void add_rule(const Grid& cells, const Rule& rule);
    /// Lets ruled() and allows() be asked even if no cell has a rule.
    void expect_questions() {
        if (!has_rules_) ruled_.reset(passable_->width(), passable_->height());
    }

    [[nodiscard]] Movement movement() const { return movement_; }
    [[nodiscard]] const Grid& passable() const { return *passable_; }
    /// Whether some cell is not plain. Those are ruled().
    [[nodiscard]] bool has_rules() const { return has_rules_; }
    [[nodiscard]] const Grid& ruled() const { return ruled_; }

    /// The cells from which a rule forbids a step of `directions`; null if none does.
    [[nodiscard]] const Grid* barred(std::size_t step) const { return limits_steps_ ? &barred_[step] : nullptr; }

    /// The four or eight steps of the movement.
    [[nodiscard]] std::span<const Point> steps() const;
    /// Whether this step may be taken from a passable cell.
    [[nodiscard]] bool allows(Point from, Point step) const {
        const Point to = from + step;
        if (!passable_->has(to)) return false;
        const bool is_straight = step.x == 0 || step.y == 0;
        if (ruled_.at(from) || ruled_.at(to)) return is_straight && !is_barred(from, step);
        return is_straight || joins_corners(movement_) || (is_plain({to.x, from.y}) && is_plain({from.x, to.y}));
    }

private:
    [[nodiscard]] bool is_plain(Point cell) const { return passable_->at(cell) && !ruled_.at(cell); }
    [[nodiscard]] bool is_barred(Point from, Point step) const {
        return limits_steps_ && barred_[number_of_direction(step)].at(from);
    }

    const Grid* passable_ = nullptr;
    Movement movement_ = Movement::four_way;
    bool has_rules_ = false;
    bool limits_steps_ = false;
    Grid ruled_;
    std::array<Grid, 4> barred_; ///< by direction: the cells from which a rule forbids that step
};

} // namespace karst::play
