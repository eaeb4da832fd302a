#pragma once

#include "engine/steps/rule.hpp"
#include "engine/steps/step.hpp"

namespace karst {

struct AutomatonStep {
    Rule rule;
    int times = 1;
    bool outside_is_wall = true;
};

/// Runs automaton steps on any grid of floor, and owns the scratch memory for that.
class Automaton {
public:
    /// `board`, if given, is left empty or holds the result.
    void run(Grid& floor, const AutomatonStep& step, const Backend& backend, Board* board = nullptr);
    /// For a rule with one term, of radius 1, and wall outside.
    static void run(kernels::Patch& floor, const AutomatonStep& step, const Backend& backend);

private:
    void prepare(const AutomatonStep& step);
    void run_on_board(Grid& cells, const AutomatonStep& step, const kernels::Table& kernels, Board& board);
    void run_in_bands(Grid& cells, const AutomatonStep& step, const Backend& backend);
    void step_band(const Grid& cells, const AutomatonStep& step, int first_row, int end_row, const Backend& backend);
    void combine_terms(const AutomatonStep& step, std::size_t pitch, std::size_t words, Word* out);

    Grid next_;
    Board board_;
    Buffer<Word> planes_; ///< one for each term of a rule that has several
    Buffer<Word> scratch_;
    std::vector<std::size_t> by_radius_;         ///< term numbers
    std::vector<kernels::Threshold> thresholds_; ///< in the order of by_radius_
    std::vector<Word*> stack_;
};

} // namespace karst
