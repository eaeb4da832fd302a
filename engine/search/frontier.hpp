#pragma once

#include "engine/core/grid.hpp"

#include <vector>

namespace karst {

/// A breadth-first search that touches only the words of its last ring. It never gives up, and is the fastest in
/// passages one cell wide.
class Frontier {
public:
    kernels::SearchResult search(const kernels::SearchJob& job);

private:
    struct Cells {
        std::int32_t word;
        Word bits;
    };

    template <kernels::Moves M> kernels::SearchResult follow(const kernels::SearchJob& job);

    Buffer<Word> scratch_;
    std::vector<Cells> ring_;
    std::vector<Cells> next_ring_;
};

} // namespace karst
