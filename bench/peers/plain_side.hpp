#pragma once
// The proof from the side in plain C++: a queue of states forwards from the entrance, and one backwards from the exit.
// A byte a cell holds what is known of the map, and a word a cell the steps left with which it has been met.

#include <cstdint>
#include <vector>

namespace karst::bench {

class PlainSide {
public:
    enum Flag : std::uint8_t { open = 1, held = 2 };

    /// The map has a closed border, ladders but no platforms, and a jump above 0. There may be 32 states a cell.
    PlainSide(std::vector<std::uint8_t> cells, int width, int jump, int drift)
        : cells_(std::move(cells)), width_(width), jump_(jump), drift_(drift) {}

    bool is_safe(int entrance, int exit) {
        search_forwards(entrance);
        if (there_[exit] == 0) return false;
        search_backwards(exit);
        for (std::size_t cell = 0; cell < cells_.size(); ++cell)
            if ((cells_[cell] & held) != 0 && there_[cell] != 0 && back_[cell] == 0) return false;
        return true;
    }

private:
    struct State {
        int cell;
        std::int16_t ups;
        std::int16_t sides;
    };

    void meet(std::vector<std::uint32_t>& seen, int cell, int ups, int sides) {
        if ((cells_[cell] & held) != 0) ups = sides = 0;
        const std::uint32_t bit = 1U << (ups * (drift_ + 1) + sides);
        if ((seen[cell] & bit) != 0) return;
        seen[cell] |= bit;
        queue_.push_back({cell, static_cast<std::int16_t>(ups), static_cast<std::int16_t>(sides)});
    }

    void search_forwards(int entrance) {
        const auto step = [&](int cell, int ups, int sides) {
            if ((cells_[cell] & open) != 0) meet(there_, cell, ups, sides);
        };
        there_.assign(cells_.size(), 0);
        queue_.clear();
        step(entrance, 0, 0);
        for (std::size_t next = 0; next < queue_.size();) {
            const auto [cell, ups, sides] = queue_[next++];
            const bool is_held = (cells_[cell] & held) != 0;
            step(cell + width_, 0, drift_);
            if (is_held || ups > 0) step(cell - width_, (is_held ? jump_ : ups) - 1, drift_);
            if (!is_held && sides == 0) continue;
            step(cell - 1, ups, is_held ? 0 : sides - 1);
            step(cell + 1, ups, is_held ? 0 : sides - 1);
        }
    }

    /// A state here has the fewest steps left that will do. It keeps to the cells that were reached.
    void search_backwards(int exit) {
        const auto step = [&](int cell, bool if_held, bool if_in_air, int ups, int sides) {
            if (there_[cell] != 0 && ((cells_[cell] & held) != 0 ? if_held : if_in_air)) meet(back_, cell, ups, sides);
        };
        back_.assign(cells_.size(), 0);
        queue_.clear();
        meet(back_, exit, 0, 0);
        for (std::size_t next = 0; next < queue_.size();) {
            const auto [cell, ups, sides] = queue_[next++];
            step(cell - width_, ups == 0, ups == 0, 0, 0);
            step(cell + width_, true, ups + 1 < jump_, ups + 1, 0);
            step(cell - 1, ups + sides == 0, sides < drift_, ups, sides + 1);
            step(cell + 1, ups + sides == 0, sides < drift_, ups, sides + 1);
        }
    }

    std::vector<std::uint8_t> cells_;
    int width_;
    int jump_;
    int drift_;
    std::vector<std::uint32_t> there_;
    std::vector<std::uint32_t> back_;
    std::vector<State> queue_;
};

} // namespace karst::bench
