#include "engine/play/solve/fewest_steps.hpp"

#include <cassert>

namespace karst::play {
namespace {

class FewestSteps {
public:
    FewestSteps(const Zones& zones, Budget& budget) : player_(zones), budget_(budget) { states_.clear(); }

    Path search(Zones::Start start) {
        state_ = player_.state_at_start(start);
        meet({start.cell, start.cell}, number_of(state_), state_);
        for (std::uint32_t loaded = 0; !won_; ++next_) {
            assert(next_ < met_.size());
            const Met here = met_[next_];
            if (std::exchange(loaded, here.state) != here.state) states_.load(here.state, state_);
            player_.for_each_move(state_, here.stride.to, [&](Point to, const State* after, Node ride) {
                const std::uint32_t number = after == nullptr || *after == state_ ? here.state : number_of(*after);
                if (ride == no_node) return meet({to, to}, number, after != nullptr ? *after : state_);
                player_.for_each_arrival(*after, ride, number, [&](Point arrival, const State& arrived) {
                    budget_.spend(1);
                    meet({arrival, to}, arrived == *after ? number : number_of(arrived), arrived);
                });
            });
        }
        Path path;
        for (std::size_t i = met_.size() - 1; path.push_back(met_[i].stride), i != 0;) i = met_[i].from;
        std::reverse(path.begin(), path.end());
        return path;
    }

private:
    struct Met {
        Stride stride;
        std::uint32_t state;
        std::uint32_t from;
    };

    [[nodiscard]] std::size_t words_of_grid() const { return player_.zones().marked().word_count(); }

    std::uint32_t number_of(const State& state) {
        const auto [number, is_new] = states_.add(state, budget_);
        if (is_new) {
            budget_.spend(2 * words_of_grid());
            seen_.resize(seen_.size() + words_of_grid());
        }
        return number;
    }

    void meet(Stride stride, std::uint32_t number, const State& state) {
        constexpr std::size_t work = sizeof(Met) / 4;
        Word& word =
            seen_[number * words_of_grid() + static_cast<std::size_t>(stride.to.y) * player_.zones().marked().stride() +
                  stride.to.x / 64];
        const Word bit = Word{1} << (stride.to.x % 64);
        if (won_ || (word & bit) != 0) return;
        word |= bit;
        budget_.spend(work);
        met_.push_back({stride, number, next_});
        won_ = player_.has_won(state, stride.to);
    }

    Player player_;
    Budget& budget_;
    State state_;
    States states_;
    std::vector<Word> seen_; ///< the words of a grid for each state
    std::vector<Met> met_;
    std::uint32_t next_ = 0;
    bool won_ = false;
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
            starts.emplace_back(start, number_of(state_ = player_.state_at_start(start), start.cell));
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
    Node number_of(const State& state, Point cell) {
        const Rect bounds = zones_.marked().bounds();
        const auto [number, is_new] = states_.add(state, budget_);
        if (is_new) {
            budget_.spend(bounds.area());
            numbers_.resize(numbers_.size() + bounds.area(), no_node);
        }
        Node& known = numbers_[(number * static_cast<std::size_t>(bounds.height) + cell.y) * bounds.width + cell.x];
        if (known == no_node) {
            known = static_cast<Node>(met_.size());
            met_.emplace_back(number, cell);
        }
        return known;
    }

    void list_steps() {
        for (Node from = 0; from < met_.size(); ++from) {
            const Point cell = met_[from].second;
            states_.load(met_[from].first, state_);
            const auto add = [&](Point to, const State& after) { steps_.add(from, number_of(after, to)); };
            if (player_.has_won(state_, cell)) {
                wins_.push_back(from);
                continue;
            }
            player_.forget_arrivals();
            player_.for_each_move(state_, cell, [&](Point to, const State* after, Node ride) {
                ride == no_node ? add(to, after != nullptr ? *after : state_)
                                : player_.for_each_arrival(*after, ride, 0, add);
            });
        }
        steps_.finish(met_.size());
    }

    const Zones& zones_;
    Player player_;
    Budget& budget_;
    State state_;
    States states_;
    std::vector<Node> numbers_; ///< by state and cell
    std::vector<std::pair<std::uint32_t, Point>> met_;
    std::vector<Node> wins_;
    Graph steps_;
};

} // namespace

Zones::Start farthest_start(const Zones& zones, Budget& budget) { return FarthestStart(zones, budget).search(); }

Path fewest_steps(const Zones& zones, Zones::Start start, Budget& budget) {
    return FewestSteps(zones, budget).search(start);
}

} // namespace karst::play
