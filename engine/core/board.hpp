#pragma once

#include "engine/core/grid.hpp"

namespace karst {

/// Keeps a grid in the layout of kernels/isa/board.hpp, so that steps and searches of the same cells lay them out once.
class Board {
public:
    Board() = default;
    Board(const Board& /*other*/) {}
    Board& operator=(const Board& other) {
        if (this != &other) forget();
        return *this;
    }
    Board(Board&& other) noexcept = default;
    Board& operator=(Board&& other) noexcept = default;
    ~Board() = default;

    /// Call this when the grid changes.
    void forget() { laid_out_by_ = nullptr; }

    Word* of(const Grid& grid, const kernels::Table& kernels) {
        if (laid_out_by_ != &kernels) {
            kernels.to_board(grid.plane(), words_.reserve(kernels.board_words(grid.width(), grid.height())));
            laid_out_by_ = &kernels;
        }
        return words_.data();
    }

private:
    Buffer<Word> words_;
    const kernels::Table* laid_out_by_ = nullptr;
};

} // namespace karst
