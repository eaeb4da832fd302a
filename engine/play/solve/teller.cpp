#include "engine/play/solve/teller.hpp"

#include <cstdlib>

namespace karst::play {
namespace {

class Teller {
public:
    Teller(const Zones& zones, Zones::Start start)
        : zones_(zones), game_(zones.game()), player_(zones), state_(player_.state_at_start(start)),
          is_open_(zones.size() + zones.flag_count()) {}

    Walkthrough tell(const Path& path, bool wins) {
        play_.wins = wins;
        play_.ends_at_exit = game_.terms().needs_exit;
        for (step_ = 0; step_ < path.size(); ++step_) {
            const Stride stride = path[step_];
            const Node node = zones_.at(stride.to);
            const bool finds_keys = step_ == 0 || state_.has_keys_left(zones_[node]);
            if (step_ > 0) {
                tell_stride(path[step_ - 1].to, stride, step_ + 1 == path.size());
                player_.take(state_, path[step_ - 1].to, stride);
            }
            for (const int key : finds_keys ? zones_.keys_in(node) : std::span<const int>())
                note(game_.keys()[key].on_taking, game_.keys()[key].name, stride.to);
            if (game_.side() != nullptr) play_.in_air.push_back(!game_.side()->held().at(stride.to));
            play_.cells.push_back(game_.floors().on_its_floor(stride.to));
            if (game_.floors().floors() > 1) play_.floors.push_back(game_.floors().floor_of(stride.to) + 1);
        }
        return std::move(play_);
    }

private:
    void note(std::string_view verb, std::string_view name, Point at, std::optional<Point> to = {}) {
        if (to) to = game_.floors().on_its_floor(*to);
        if (!verb.empty())
            play_.events.push_back({verb, std::string(name), game_.floors().on_its_floor(at), step_, to});
    }

    void tell_stride(Point from, Stride stride, bool is_last) {
        const Point by = stride.entered - from;
        const Node node = zones_.at(stride.entered);
        const Rule* rule = zones_[node].rule;
        if (by == Point{}) return note(rule->on_flipping, rule->name, from);
        if (std::abs(by.y) > 1) note("arrive on", by.y > 0 ? "entrance" : "exit", stride.to);
        if (const std::size_t crate = crate_on(state_, node); crate != no_crate) tell_push(crate, stride.entered, by);
        if (rule == nullptr) return;
        const std::size_t lock = zones_[node].is_gate() ? zones_.size() + zones_[node].opened : node;
        if (zones_[node].is_lock() && !is_open_[lock])
            note(rule->on_opening, rule->name, stride.entered);
        else if (rule != game_.rule_at(from) || is_last)
            note(rule->on_entering, rule->name, stride.entered);
        is_open_[lock] = true;
        if (stride.to != stride.entered) note(rule->on_leading, rule->name, stride.entered, stride.to);
    }

    /// Pushes in a straight line are one event.
    void tell_push(std::size_t crate, Point cell, Point by) {
        const Game::CrateKind& kind = game_.crate_kinds()[game_.crates()[crate].kind];
        if (last_push_ && last_push_->first == step_ - 1 && last_push_->second == by &&
            play_.events.back().verb == kind.on_pushing)
            *play_.events.back().to = *play_.events.back().to + by;
        else
            note(kind.on_pushing, kind.name, cell, cell + by);
        last_push_ = {step_, by};
        if (const Zone& onto = zones_[zones_.at(cell + by)]; is_open_pit(onto, state_))
            note(onto.rule->on_filling, onto.rule->name, cell + by);
    }

    const Zones& zones_;
    const Game& game_;
    Player player_;
    State state_;
    std::vector<bool> is_open_; ///< doors by zone, then gates by flag
    std::size_t step_ = 0;
    std::optional<std::pair<std::size_t, Point>> last_push_;
    Walkthrough play_;
};

} // namespace

Walkthrough tell(const Zones& zones, Zones::Start start, const Path& path, bool wins) {
    return Teller(zones, start).tell(path, wins);
}

} // namespace karst::play
