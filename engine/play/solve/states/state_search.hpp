#pragma once

#include "engine/play/solve/solver.hpp"
#include "engine/play/solve/states/hope.hpp"

namespace karst::play {

/// For any game. It goes through situations, the most telling first.
class StateSearch final : public Solver {
public:
    void look_at(const Zones& zones, Budget& budget) override;
    bool can_win(std::size_t start) override;
    bool can_get_stuck(std::size_t start) override;
    Path fatal_play(std::size_t start) override;
    Path shortest_win(std::size_t start) override;
    Path some_win(std::size_t start) override;
    void visit(std::size_t start, std::span<const Wish> wishes, std::vector<bool>& visited) override;

private:
    /// A deed that is still to be tried. The least comes first.
    struct Candidate {
        std::uint64_t rank;
        std::uint32_t from;
        Deed deed;
    };
    enum class Aim : std::uint8_t { win, everything };

    void prepare();
    [[nodiscard]] Node node_of(std::size_t start) const { return board_.zones->starts()[start].node; }
    void add_candidates(Situations& situations, Aim aim);
    int cost_after(const State& state, Deed deed, Aim aim);
    Candidate next_candidate();
    bool is_hopeless(const Situations& situations);
    bool search_for_win(std::uint32_t first);
    bool find_lost_situation(std::uint32_t first);
    bool explore(std::uint32_t first);
    bool can_win_after(const std::vector<std::uint32_t>& chain, std::size_t length);
    Path walk(Situations& situations, std::size_t start, const std::vector<std::uint32_t>& chain, bool wins) const;

    Board board_;
    bool is_prepared_ = false;
    Hope hope_;
    std::vector<Candidate> heap_;
    std::uint32_t candidates_ = 0; ///< so far
    std::vector<Deed> deeds_;
    std::vector<Node> crates_;

    Situations towards_win_; ///< its last is the win

    Situations explored_;                                        ///< from all starts so far
    std::vector<std::pair<std::uint32_t, std::uint32_t>> steps_; ///< between those: to, and from
    bool is_explored_safe_ = true;
    std::vector<bool> leads_to_win_; ///< by situation, if it is
    std::uint32_t lost_ = 0;
};

} // namespace karst::play
