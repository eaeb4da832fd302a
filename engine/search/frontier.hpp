#pragma once

#include "engine/core/grid.hpp"

#include <vector>

namespace karst {

/// A breadth-first search that touches only the words of its last ring. It never gives up, and is the fastest in
/// passages one cell wide.
class Frontier {
public:
    /// Given `among`, a plane like the floor, the farthest cell is one of those, and its depth is -1 if none is
    /// reached.
    kernels::SearchResult search(const kernels::SearchJob& job, const Word* among = nullptr);

private:
    struct Cells {
        std::int32_t word;
        Word bits;
    };

    template <kernels::Moves M> kernels::SearchResult follow(const kernels::SearchJob& job, const Word* among);

    Buffer<Word> scratch_;
    std::vector<Cells> ring_;
    std::vector<Cells> next_ring_;
};

} // namespace karst
