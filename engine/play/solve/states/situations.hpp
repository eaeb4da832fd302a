#pragma once

#include "engine/play/solve/states/links.hpp"
#include "engine/play/solve/states/pushes.hpp"

namespace karst::play {

/// What a game is like in every state.
struct Board {
    const Zones* zones = nullptr;
    Budget* budget = nullptr;
    Tasks tasks;
    Links links;
    Pushes pushes;
};

/// What takes a player from one situation to the next.
struct Deed {
    enum class Kind : std::uint8_t { walk, pull, push };

    Kind kind = Kind::walk;
    std::uint8_t way = 0; ///< of a push, as in `directions`
    Node at = no_node;    ///< the zone entered, or that of the lever or the crate
};

/// The situations that a search has met, numbered in order. A situation is a state, with the player as a set of zones:
/// all that they can walk to and back from without changing anything.
class Situations {
public:
    static constexpr std::uint32_t none = UINT32_MAX;

    enum class Keys : std::uint8_t {
        take,  ///< all that are in reach, at once
        leave, ///< each is a deed of its own
        leave_but_spare_coins
    };

    /// Forgets all. The board must outlive the use of this.
    void begin(const Board& board, Keys keys);

    /// Each gives the number of a situation and whether it is new. If so, it is the one at hand.
    std::pair<std::uint32_t, bool> add_start(Node start);
    std::pair<std::uint32_t, bool> add(std::uint32_t from, Deed deed);
    /// The first, for a search from the middle of a play.
    std::uint32_t add_state(const State& state, Node place);
    /// That of a start, if it has been met; else none.
    std::uint32_t find_start(Node start);

    [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(all_.size()); }
    /// How it was first met. A start comes from none, by a walk.
    [[nodiscard]] std::uint32_t from(std::uint32_t number) const { return all_[number].from; }
    [[nodiscard]] Deed deed(std::uint32_t number) const { return all_[number].deed; }
    [[nodiscard]] bool is_won(std::uint32_t number) const { return all_[number].is_won; }
    [[nodiscard]] const Word* reach(std::uint32_t number) const { return reaches_.data() + number * words_; }
    /// Whether its player is held somewhere, as one must be to count as stuck.
    [[nodiscard]] bool can_rest(std::uint32_t number) const { return board_->links.any_holds(reach(number)); }
    [[nodiscard]] std::size_t words() const { return words_; }

    // Of the one at hand.
    [[nodiscard]] const State& state() const { return state_; }
    /// Where its deed put the player.
    [[nodiscard]] Node place() const { return place_; }
    void list_deeds(std::vector<Deed>& deeds);

    /// Makes it the one at hand. Returns the zones whose keys it took at once, in an order in which that can be done.
    std::vector<Node> return_to(std::uint32_t number);

private:
    struct Situation {
        std::uint32_t state;
        std::uint32_t next_of_state;
        std::uint32_t from;
        Deed deed;
        bool is_won;
    };

    void start_at(Node start);
    void carry_out(std::uint32_t from, Deed deed);
    void forget_floors_above(Point cell);
    std::uint32_t find();
    std::pair<std::uint32_t, bool> settle(std::uint32_t from, Deed deed);
    void find_open_zones();
    void flood(Node from);
    bool take_keys(std::vector<Node>* order);
    void fill_reach(std::vector<Node>* order = nullptr);
    [[nodiscard]] bool may_walk(Node from, Node to) const;

    const Board* board_ = nullptr;
    const Zones* zones_ = nullptr;
    Keys keys_ = Keys::take;
    std::size_t words_ = 0;
    States states_;
    std::vector<std::uint32_t> first_of_state_;
    std::vector<Situation> all_;
    std::vector<Word> reaches_;

    State state_;
    std::uint32_t state_number_ = 0;
    Node place_ = no_node;
    bool is_perched_ = false;  ///< on a zone that could not be entered again
    Node pushed_to_ = no_node; ///< if the deed was a push that keeps the reach
    std::vector<Word> reach_;
    std::vector<Word> open_; ///< zones that the flood may still enter
    std::vector<Word> front_;
    std::vector<std::uint32_t> busy_words_; ///< of front_
};

} // namespace karst::play
