#include "engine/play/movement/from_above.hpp"

#include "engine/core/shifts.hpp"

namespace karst::play {

void FromAbove::begin(const Grid& passable, Movement movement) {
    passable_ = &passable;
    movement_ = movement;
    has_rules_ = limits_steps_ = false;
}

void FromAbove::add_rule(const Grid& cells, const Rule& rule) {
    std::exchange(has_rules_, true) ? ruled_ |= cells : ruled_ = cells;
    if (!rule.limits_steps()) return;
    if (!std::exchange(limits_steps_, true))
        for (Grid& barred : barred_) barred.reset(cells.width(), cells.height());
    for (std::size_t step = 0; step < directions.size(); ++step) {
        if (!rule.steps_out[step]) barred_[step] |= cells;
        if (!rule.steps_in[step]) add_where(barred_[step], cells, directions[step]);
    }
}

std::span<const Point> FromAbove::steps() const {
    static constexpr std::array<Point, 8> all{directions[0], directions[1], directions[2], directions[3],
                                              diagonals[0],  diagonals[1],  diagonals[2],  diagonals[3]};
    return {all.data(), movement_ == Movement::four_way ? directions.size() : all.size()};
}

} // namespace karst::play
