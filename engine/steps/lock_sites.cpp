#include "engine/steps/lock_sites.hpp"

#include "engine/core/shifts.hpp"
#include "engine/steps/placement.hpp"

namespace karst {

// A stamp may open straight into a room. Then the cells before its opening can still take a lock.
void LockSites::offer_doorstep(const Notes::Place& stamp, Rect copy, Movement movement) {
    const auto is_inside = [&](Point cell) {
        return copy.contains(cell) && stamp.cells.at(cell) && passable_.at(cell);
    };
    const Rect round = copy.grown(1);
    Point least{round.right(), round.bottom()};
    Point most{round.x, round.y};
    int count = 0;
    for (int y = round.y; y < round.bottom(); ++y)
        for (int x = round.x; x < round.right(); ++x) {
            const Point cell{x, y};
            const auto leads_in = [&](Point step) { return is_inside(cell + step); };
            if (!passable_.has(cell) || is_inside(cell) ||
                (std::none_of(directions.begin(), directions.end(), leads_in) &&
                 (!joins_corners(movement) || std::none_of(diagonals.begin(), diagonals.end(), leads_in))))
                continue;
            if (!free_.at(cell)) return;
            least = {std::min(least.x, x), std::min(least.y, y)};
            most = {std::max(most.x, x), std::max(most.y, y)};
            ++count;
        }
    const Rect line{least.x, least.y, most.x - least.x + 1, most.y - least.y + 1};
    if (count > 0 && std::min(line.width, line.height) == 1 && line.area() == count && !has_any(ruled_, line.grown(1)))
        cuts_.offer(line);
}

void LockSites::find_cuts(StepContext& context, const Notes::Place* stamp, int widest) {
    constexpr int inner_pitch = 4;
    const Level& level = context.level;
    play::find_passable(level, passable_);
    play::find_ruled(level, ruled_, open_);
    open_ = passable_;
    open_ -= ruled_;
    free_ = open_;
    remove_occupied(level, free_);
    context.notes.remove_protected(free_);
    cuts_.begin(passable_, open_);
    if (stamp != nullptr) {
        free_ -= stamp->cells;
        for (const Rect copy : stamp->stamps) offer_doorstep(*stamp, copy, context.floor.movement());
    }
    for (LikeGateways& kind : finder_.find(level.floor(), open_, free_, widest, inner_pitch)) cuts_.offer(kind);
    cuts_.find(level.entrances, context.floor);
}

// Each lock is to have ground of its own before it: as much as the level allows, up to half an even share.
void LockSites::list_before_exits(const Level& level) {
    int last = Cuts::out_of_reach;
    for (const Point exit : level.exits) last = cuts_.common(last, cuts_.before(exit));
    const std::vector<Cut>& cuts = cuts_.all();
    for (std::int64_t apart = cuts_.area() / (2 * static_cast<std::int64_t>(count_) + 2) + 1;
         apart > 0 && suitable_.size() < count_; apart /= 2) {
        suitable_.clear();
        for (int cut = last; cut >= 0 && cuts_.area() - cuts[cut].area > apart; cut = cuts[cut].above)
            if (suitable_.empty() || cuts[cut].area - cuts[suitable_.back()].area >= apart) suitable_.push_back(cut);
    }
}

// The innermost cuts with a room's worth of ground behind them, or with less if those are too few.
// No exit lies behind one, nor another lock or ledge.
void LockSites::list_sides(const Level& level) {
    constexpr int room_area = 12;
    const std::vector<Cut>& cuts = cuts_.all();
    const auto rule_out = [&](int cut) {
        for (; cut >= 0 && !marked_[cut]; cut = cuts[cut].above) marked_[cut] = true;
    };
    for (int least = room_area; least > 0 && suitable_.size() < count_; least /= 2) {
        suitable_.clear();
        marked_.assign(cuts.size(), false);
        for (const Point exit : level.exits) rule_out(cuts_.before(exit));
        ruled_.for_each_cell([&](Point cell) { rule_out(cuts_.before(cell)); });
        for (int cut = static_cast<int>(cuts.size()) - 1; cut >= 0; --cut) {
            if (marked_[cut] || cuts[cut].area < least) continue;
            suitable_.push_back(cut);
            rule_out(cut);
        }
    }
}

// The cut nearest to each copy. While those are too few, each copy adds the next one farther out.
void LockSites::list_before_copies(const Notes::Place& stamp) {
    const std::vector<Cut>& cuts = cuts_.all();
    copies_.clear();
    for (const Rect copy : stamp.stamps) {
        int last = Cuts::out_of_reach;
        for (int y = copy.y; y < copy.bottom(); ++y)
            for (int x = copy.x; x < copy.right(); ++x)
                if (stamp.cells.at({x, y})) last = cuts_.common(last, cuts_.before({x, y}));
        copies_.push_back(last);
    }
    marked_.assign(cuts.size(), false);
    while (suitable_.size() < count_ && !copies_.empty()) {
        std::erase_if(copies_, [&](int cut) { return cut < 0 || marked_[cut]; });
        for (int& cut : copies_) {
            if (!marked_[cut]) suitable_.push_back(cut);
            marked_[cut] = true;
            cut = cuts[cut].above;
        }
    }
}

bool LockSites::survey(StepContext& context, Guarded guarded, int count, int widest) {
    const Notes::Place* stamp = guarded.kind == Guarded::stamp ? context.notes.find_place(guarded.place) : nullptr;
    count_ = static_cast<std::size_t>(count);
    suitable_.clear();
    find_cuts(context, stamp, widest);
    if (guarded.kind == Guarded::exit) list_before_exits(context.level);
    if (guarded.kind == Guarded::side) list_sides(context.level);
    if (stamp != nullptr) list_before_copies(*stamp);
    return suitable_.size() >= count_;
}

const std::vector<Cut>& LockSites::choose(Random& random) {
    chosen_.clear();
    for (std::size_t i = 0; i < count_; ++i) {
        std::swap(suitable_[i], suitable_[i + random.below(suitable_.size() - i)]);
        chosen_.push_back(cuts_.all()[suitable_[i]]);
    }
    return chosen_;
}

} // namespace karst
