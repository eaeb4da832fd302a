#include "engine/play/solve/fewest_steps.hpp"

#include <cassert>

namespace karst::play {
namespace {

/// Of equally short plays it finds one with the fewest jumps. So each step of the search meets its cells in the order
/// of the jumps before them, and a jump waits until all that have one fewer are met.
class FewestSteps {
public:
    /// It looks for a win, or else for one of the `goals`.
    FewestSteps(const Zones& zones, Budget& budget, const Grid* goals = nullptr)
        : player_(zones), budget_(budget), goals_(goals) {
        states_.clear();
    }

    void start_at(Zones::Start start) {
        state_ = player_.state_at_start(start);
        meet({Stride::into({start.cell}), number_of(state_), no_parent}, state_);
    }

    Path search() {
        for (std::size_t next = 0; !is_done_;) {
            assert(next < met_.size());
            for (const std::size_t ring_end = met_.size(); next < ring_end && !is_done_; ++next) {
                go_on_from(static_cast<std::uint32_t>(next));
                if (next + 1 == ring_end || met_[next + 1].jumps != met_[next].jumps) meet_jumps();
            }
        }
        Path path;
        for (auto i = static_cast<std::uint32_t>(met_.size() - 1); i != no_parent; i = met_[i].from)
            path.push_back(met_[i].stride);
        std::reverse(path.begin(), path.end());
        return path;
    }

private:
    static constexpr std::uint32_t no_parent = UINT32_MAX;

    struct Met {
        Stride stride;
        std::uint32_t state;
        std::uint32_t from;
        std::uint32_t jumps = 0;
    };

    [[nodiscard]] const Grid& grid() const { return player_.zones().marked(); }
    [[nodiscard]] std::size_t words_of_state() const {
        return SpotSet::words_for(grid(), player_.zones().game().phases());
    }

    void load(std::uint32_t number) {
        if (std::exchange(loaded_, number) != number) states_.load(number, state_);
    }

    void go_on_from(std::uint32_t from) {
        const Met here = met_[from];
        const FromSide* side = player_.zones().game().side();
        load(here.state);
        const auto offer = [&](Stride stride, std::uint32_t number, const State& state) {
            if (side != nullptr && side->begins_jump(here.stride.to, stride.entered))
                jumps_.push_back({stride, number, from, here.jumps + 1});
            else
                meet({stride, number, from, here.jumps}, state);
        };
        player_.for_each_move(state_, here.stride.spot(), [&](Spot to, const State* after, Node ride) {
            const std::uint32_t number = after == nullptr || *after == state_ ? here.state : number_of(*after);
            if (ride == no_node) return offer(Stride::into(to), number, after != nullptr ? *after : state_);
            player_.for_each_arrival(*after, ride, side != nullptr ? number * 2 + is_jump(here, to) : number,
                                     [&](Point arrival, const State& arrived) {
                                         budget_.spend(1);
                                         offer({arrival, to.cell}, arrived == *after ? number : number_of(arrived),
                                               arrived);
                                     });
        });
    }

    [[nodiscard]] std::uint32_t is_jump(const Met& from, Spot to) const {
        return player_.zones().game().side()->begins_jump(from.stride.to, to.cell) ? 1 : 0;
    }

    void meet_jumps() {
        for (const Met& jump : jumps_) {
            load(jump.state);
            meet(jump, state_);
        }
        jumps_.clear();
    }

    std::uint32_t number_of(const State& state) {
        const auto [number, is_new] = states_.add(state, budget_);
        if (is_new) {
            budget_.spend(2 * words_of_state());
            seen_.resize(seen_.size() + words_of_state());
        }
        return number;
    }

    void meet(const Met& met, const State& state) {
        constexpr std::size_t work = 6;
        const Point cell = met.stride.to;
        Word& word = seen_[met.state * words_of_state() + SpotSet::index_of(met.stride.spot(), grid())];
        const Word bit = Word{1} << (cell.x % 64);
        if (is_done_ || (word & bit) != 0) return;
        word |= bit;
        budget_.spend(work);
        met_.push_back(met);
        is_done_ = goals_ != nullptr ? goals_->at(cell) : player_.has_won(state, cell);
    }

    Player player_;
    Budget& budget_;
    const Grid* goals_;
    State state_;
    std::uint32_t loaded_ = States::none; ///< the number of state_
    States states_;
    std::vector<Word> seen_; ///< the words of a SpotSet for each state
    std::vector<Met> met_;
    std::vector<Met> jumps_; ///< that wait
    bool is_done_ = false;
};

/// Lists every step that any start leads to, and then goes back from the wins.
class FarthestStart {
public:
    FarthestStart(const Zones& zones, Budget& budget) : zones_(zones), player_(zones), budget_(budget) {
        states_.clear();
    }

    Zones::Start search() {
        std::vector<std::pair<Zones::Start, Node>> starts;
        const auto add = [&](Zones::Start start) {
            starts.emplace_back(start, number_of(state_ = player_.state_at_start(start), {start.cell}));
        };
        for (std::size_t entrance = 0; entrance < zones_.game().entrances().size(); ++entrance)
            add(zones_.starts()[entrance]);
        zones_.game().further_starts()->for_each_cell([&](Point cell) { add({cell, zones_.at(cell)}); });
        list_steps();
        std::vector<int> to_win(met_.size());
        NodeSet winning;
        winning.reset(met_.size());
        for (const Node win : wins_) winning.add(win);
        winning.spread([&](Node later) {
            for (const Node earlier : steps_.into(later))
                if (winning.add(earlier)) to_win[earlier] = to_win[later] + 1;
        });
        const auto is_nearer = [&](const auto& a, const auto& b) { return to_win[a.second] < to_win[b.second]; };
        return std::max_element(starts.begin(), starts.end(), is_nearer)->first;
    }

private:
    Node number_of(const State& state, Spot spot) {
        const Rect bounds = zones_.marked().bounds();
        const std::size_t phases = zones_.game().phases();
        const auto [number, is_new] = states_.add(state, budget_);
        if (is_new) {
            budget_.spend(phases * bounds.area());
            numbers_.resize(numbers_.size() + phases * bounds.area(), no_node);
        }
        Node& known =
            numbers_[((number * phases + spot.phase) * bounds.height + spot.cell.y) * bounds.width + spot.cell.x];
        if (known == no_node) {
            known = static_cast<Node>(met_.size());
            met_.emplace_back(number, spot);
        }
        return known;
    }

    void list_steps() {
        for (Node from = 0; from < met_.size(); ++from) {
            const Spot spot = met_[from].second;
            states_.load(met_[from].first, state_);
            const auto add = [&](Spot to, const State& after) { steps_.add(from, number_of(after, to)); };
            if (player_.has_won(state_, spot.cell)) {
                wins_.push_back(from);
                continue;
            }
            player_.forget_arrivals();
            player_.for_each_move(state_, spot, [&](Spot to, const State* after, Node ride) {
                ride == no_node ? add(to, after != nullptr ? *after : state_)
                                : player_.for_each_arrival(
                                      *after, ride, 0, [&](Point cell, const State& arrived) { add({cell}, arrived); });
            });
        }
        steps_.finish(met_.size());
    }

    const Zones& zones_;
    Player player_;
    Budget& budget_;
    State state_;
    States states_;
    std::vector<Node> numbers_; ///< by state, phase and cell
    std::vector<std::pair<std::uint32_t, Spot>> met_;
    std::vector<Node> wins_;
    Graph steps_;
};

} // namespace

Zones::Start farthest_start(const Zones& zones, Budget& budget) { return FarthestStart(zones, budget).search(); }

Path fewest_steps(const Zones& zones, Zones::Start start, Budget& budget) {
    FewestSteps search(zones, budget);
    search.start_at(start);
    return search.search();
}

Path fewest_steps_to(const Grid& goals, const Zones& zones, Budget& budget) {
    FewestSteps search(zones, budget, &goals);
    for (const Zones::Start& start : zones.starts()) search.start_at(start);
    return search.search();
}

} // namespace karst::play
