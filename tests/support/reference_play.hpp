#pragma once

#include "engine/play/terms.hpp"
#include "engine/play/walkthrough.hpp"

#include <map>

namespace karst::test {

/// The rules of docs/play.md, a cell and a state at a time. It reads the legend's properties itself, and shares no code
/// with the engine's search. A game may have up to 64 each of things to take, locks, switches and pits.
class ReferencePlay {
public:
    /// Searches every state that play can reach, from the first of the level's floors_above if it has any.
    ReferencePlay(const Level& level, Movement movement, Terms terms = {});

    [[nodiscard]] bool is_winnable() const;
    [[nodiscard]] bool has_dead_state() const;
    [[nodiscard]] std::optional<int> solution_length() const;
    [[nodiscard]] int unreachable_items() const;
    /// The fewest jumps among the shortest wins, from the first start that needs most steps.
    [[nodiscard]] std::optional<int> jumps() const;
    /// On the last floor: the cells that some play gets to, where a player is held, and where one is held for good.
    [[nodiscard]] Grid reached() const;
    [[nodiscard]] Grid held() const;
    [[nodiscard]] Grid stuck() const;

    /// Whether a play keeps the rules and ends in a win, or else where there is no win any more.
    [[nodiscard]] bool wins_by(const Walkthrough& play) const;
    [[nodiscard]] bool loses_by(const Walkthrough& play) const;
    /// Whether a win was still possible before its last step, or its last jump.
    [[nodiscard]] bool loses_at_last_step(const Walkthrough& play) const;

private:
    struct Place {
        int floor = 0;
        int x = 0;
        int y = 0;

        Place operator+(Point step) const { return {floor, x + step.x, y + step.y}; }
        friend auto operator<=>(const Place&, const Place&) = default;
    };
    struct State {
        Place at;
        std::uint64_t taken = 0;
        std::uint64_t opened = 0;
        std::uint64_t pulled = 0;
        std::uint64_t filled = 0;
        int ups = 0; ///< the steps left to one in the air
        int sides = 0;
        std::map<Place, std::string_view> crates{}; ///< with their names

        friend auto operator<=>(const State&, const State&) = default;
    };
    struct Cell {
        const TileKind* tile = nullptr;
        std::string_view needs{};
        std::string_view way{};
        bool is_special = false; ///< not plain, whatever stands on it
        int blockers = 0;
        bool holds_other_item = false; ///< than one that is pushed
        std::uint64_t lock = 0;
        std::uint64_t pit = 0;
        std::uint64_t things = 0;
    };

    [[nodiscard]] const Level& level_of(Place place) const { return *floors_[place.floor]; }
    [[nodiscard]] const Cell* cell(Place place) const;
    Cell& edit(Place place) { return cells_[place.floor][place.y * level_of(place).width() + place.x]; }
    template <class Visit> void for_each_place(Visit visit) const;
    void read_tiles();
    void spread_lock(Place place, std::uint64_t lock);
    void read_items();

    [[nodiscard]] bool has_stair(Place place, bool is_exit) const;
    [[nodiscard]] bool is_named(Place place, std::string_view name) const;
    [[nodiscard]] bool can_stand(const State& state, Place place) const;
    [[nodiscard]] bool has_room(Place place) const;
    [[nodiscard]] bool is_held(Place place) const;
    bool obey_gravity(State& state, Point step) const;
    [[nodiscard]] bool is_stuck(int number) const { return steps_to_win_[number] < 0 && is_held(states_[number]->at); }
    [[nodiscard]] bool is_plain(const State& state, Place place) const;
    [[nodiscard]] bool is_on(const State& state, std::string_view name) const;
    [[nodiscard]] bool is_won(const State& state) const;
    bool pay(State& state, Place place) const;
    bool push(State& state, Place crate, Point step) const;
    void arrive(State state, Place place, std::vector<State>& next) const;
    void add_step(State state, Point step, std::vector<State>& next) const;
    void add_stairs(const State& state, int down, std::vector<State>& next) const;
    [[nodiscard]] std::vector<State> after(const State& state, bool may_go_up = true) const;

    int number_of(const State& state);
    void add_starts();
    void search();
    /// The states that the first cells of a play may leave it in.
    [[nodiscard]] std::vector<int> replay(const Walkthrough& play, std::size_t cells) const;

    Movement movement_;
    Terms terms_;
    std::vector<const Level*> floors_;
    std::vector<std::vector<Cell>> cells_;
    std::map<std::string_view, std::uint64_t> things_named_;
    std::map<std::string_view, std::uint64_t> locks_spending_;
    std::map<std::string_view, std::uint64_t> switches_;
    State first_;
    std::vector<int> starts_; ///< -1 where nobody can stand
    std::vector<const State*> states_;
    std::map<State, int> numbers_;
    std::vector<std::vector<int>> leads_to_;
    std::vector<int> steps_to_win_; ///< by state; -1 if it cannot
};

} // namespace karst::test
