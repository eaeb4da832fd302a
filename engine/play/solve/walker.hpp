#pragma once

#include "engine/play/solve/player.hpp"

#include <functional>

namespace karst::play {

/// Turns what a search of zones has decided into single steps. Between two stops it takes a shortest way on which it
/// opens, pushes and pulls nothing, and picks up keys only if it must. Each stop must be in such reach of the last.
class Walker {
public:
    /// With `stops_at_win` it does nothing more once it has won.
    Walker(const Zones& zones, std::size_t start, bool stops_at_win);

    /// The ways from now on stay in the zones that this allows; at first all do.
    void keep_to(std::function<bool(Node)> allows) { allows_ = std::move(allows); }

    void walk_into(Node zone);
    /// The same, unless its keys have been picked up on the way.
    void fetch(Node keys) {
        if (state_.has_keys_left(zones_[keys])) walk_into(keys);
    }
    /// Walks up to the crate in a zone, and pushes it.
    void push(Node crate, Point by);
    void pull(Node lever);
    void walk_to_win();
    /// From the air, walks on until it is held.
    void land();
    Path finish();

private:
    struct Met {
        Stride stride;
        std::uint32_t from;
    };
    /// Gets the cell and the zone that a step leads to.
    using Goal = std::function<bool(Point, Node)>;

    void walk(const Goal& is_goal);
    bool search(const Goal& is_goal, bool takes_keys);
    void take(Stride stride);
    [[nodiscard]] Point here() const { return path_.back().to; }
    [[nodiscard]] bool is_done() const { return stops_at_win_ && ride_ == no_node && player_.has_won(state_, here()); }

    const Zones& zones_;
    Player player_;
    bool stops_at_win_;
    std::function<bool(Node)> allows_;
    State state_;
    Path path_;
    Node zone_;           ///< that the player is in
    Node ride_ = no_node; ///< if the last step went onto a pad, and where it ends is still open
    SpotSet seen_;
    std::vector<Met> met_;
    Node found_ride_ = no_node;
};

} // namespace karst::play
