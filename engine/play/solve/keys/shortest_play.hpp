#pragma once

#include "engine/play/movement/cell_search.hpp"
#include "engine/play/solve/keys/gate_worth.hpp"
#include "engine/search/distance_field.hpp"

namespace karst::play {

/// Finds a winning play of the fewest steps, by A* over the marked cells and what the player has done.
class ShortestPlay {
public:
    /// The game and its zones must outlive the use of this.
    void prepare(const Game& game, const Zones& zones);
    /// Its steps. The chokepoints starts at the entrance, from which there must be a winning play.
    std::int64_t search(const Chokepoints& chokepoints, Point entrance, const std::vector<bool>& exits);
    /// The cells of the play just found, from entrance to exit.
    std::vector<Point> cells();

private:
    /// A shortest way over plain cells.
    struct Hop {
        std::uint32_t to; ///< a mark, or exit_mark()
        int steps;
    };
    struct Known {
        std::int64_t steps;
        std::uint32_t from;
    };
    struct Candidate {
        std::int64_t estimate;
        std::int64_t steps;
        std::uint32_t state;
    };

    // A state's place is a mark here, or one of these two.
    [[nodiscard]] std::uint32_t exit_mark() const { return zones_->mark_count(); }
    [[nodiscard]] std::uint32_t entrance_mark() const { return zones_->mark_count() + 1; }
    [[nodiscard]] Point cell_of(std::uint32_t mark) const {
        return mark == entrance_mark() ? entrance_ : zones_->cell_of(mark);
    }

    const std::vector<Hop>& hops_from(std::uint32_t mark, Budget& budget);
    void shun_useless_dead_ends(const Chokepoints& chokepoints, const std::vector<bool>& exits);
    void forget_spare_keys(const Chokepoints& chokepoints);
    void offer(std::int64_t steps, std::uint32_t from, Budget& budget);

    const Game* game_ = nullptr;
    const Zones* zones_ = nullptr;
    Point entrance_;
    Grid exits_;
    DistanceField to_exit_;
    CellSearch cell_search_;
    std::vector<std::optional<std::vector<Hop>>> hops_;
    GateWorth gates_;
    std::vector<bool> is_shunned_;
    std::vector<std::uint32_t> wanted_; ///< by kind of key
    State state_;
    State next_;
    States states_;
    std::vector<Known> known_;
    std::vector<Candidate> heap_;
    std::uint32_t won_ = 0;
};

} // namespace karst::play
