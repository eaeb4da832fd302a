// The kernels count set cells and see the outside as clear. So the grid is stepped as floor when the outside is wall,
// and inverted, as wall, when the outside is floor. On floor the rule is turned round by De Morgan's laws.

#include "engine/steps/automaton.hpp"
#include "engine/core/error.hpp"

#include <algorithm>
#include <numeric>

namespace karst {
namespace {

bool uses_adders(int radius, Counts counts) {
    return counts != Counts::summed_area && radius >= 1 && radius <= kernels::max_adder_radius;
}

/// A single step does not repay laying out a board.
bool suits_board(const Grid& grid, const AutomatonStep& step, Counts counts) {
    return grid.width() <= kernels::max_step_board_width && step.times > 1 && step.rule.terms.size() == 1 &&
           step.rule.terms.front().radius == 1 && counts != Counts::summed_area;
}

/// Small squares want a band that stays in the first-level cache, and the others one much taller than the square.
int band_rows(const Grid& grid, int radius, Counts counts) {
    constexpr int cached_words = 1024;
    if (grid.word_count() <= cached_words) return grid.height();
    return std::max(cached_words / grid.stride(),
                    uses_adders(radius, counts) && radius <= kernels::max_flat_radius ? 24 * radius : 256);
}

// walls >= k is the same as not (floors >= cells - k + 1). Asking for floor instead of wall negates it once more.
kernels::Threshold threshold_of(const Rule::Term& term, bool outside_is_wall) {
    const int mirror = cells_in_square(term.radius) + 1;
    if (outside_is_wall) return {mirror - term.if_wall, mirror - term.if_floor, term.negate, nullptr};
    return {term.if_floor, term.if_wall, term.negate, nullptr};
}

} // namespace

void Automaton::prepare(const AutomatonStep& step) {
    const std::vector<Rule::Term>& terms = step.rule.terms;
    by_radius_.resize(terms.size());
    std::iota(by_radius_.begin(), by_radius_.end(), 0);
    if (terms.size() > 1)
        std::sort(by_radius_.begin(), by_radius_.end(),
                  [&](std::size_t a, std::size_t b) { return terms[a].radius < terms[b].radius; });
    thresholds_.clear();
    for (const std::size_t number : by_radius_)
        thresholds_.push_back(threshold_of(terms[number], step.outside_is_wall));
}

void Automaton::run(Grid& floor, const AutomatonStep& step, const Backend& backend, Board* board) {
    if (!step.outside_is_wall) floor.invert();
    if (board != nullptr) board->forget();
    if (suits_board(floor, step, backend.counts))
        run_on_board(floor, step, *backend.kernels, board != nullptr && step.outside_is_wall ? *board : board_);
    else
        run_in_bands(floor, step, backend);
    if (!step.outside_is_wall) floor.invert();
}

void Automaton::run(kernels::Patch& floor, const AutomatonStep& step, const Backend& backend) {
    assert(step.rule.terms.size() == 1 && step.rule.radius() == 1 && step.outside_is_wall);
    backend.kernels->step_patch(floor, threshold_of(step.rule.terms.front(), true), step.times);
}

void Automaton::run_on_board(Grid& cells, const AutomatonStep& step, const kernels::Table& kernels, Board& board) {
    board.forget();
    Word* words = board.of(cells, kernels);
    Word* scratch = scratch_.reserve(kernels.board_words(cells.width(), cells.height()));
    kernels.step_board(cells.plane(), threshold_of(step.rule.terms.front(), step.outside_is_wall), step.times, words,
                       scratch);
    kernels.from_board(words, cells.plane(), cells.words(), scratch);
}

void Automaton::run_in_bands(Grid& cells, const AutomatonStep& step, const Backend& backend) {
    prepare(step);
    next_.reshape(cells.width(), cells.height());
    const int rows = band_rows(cells, step.rule.radius(), backend.counts);
    for (int time = 0; time < step.times; ++time) {
        for (int y = 0; y < cells.height(); y += rows)
            step_band(cells, step, y, std::min(y + rows, cells.height()), backend);
        cells.swap(next_);
        if (cells == next_) break; // the rounds that are left would change nothing either
    }
}

void Automaton::step_band(const Grid& cells, const AutomatonStep& step, int first_row, int end_row,
                          const Backend& backend) {
    const std::vector<Rule::Term>& terms = step.rule.terms;
    backend.heed_stop();
    const std::size_t words = static_cast<std::size_t>(end_row - first_row) * cells.stride();
    const std::size_t pitch = (words / kernels::margin_words + 2) * kernels::margin_words;
    Word* planes = terms.size() > 1 ? planes_.reserve(pitch * terms.size()) : next_.row(first_row);

    const kernels::Table& kernels = *backend.kernels;
    for (std::size_t first = 0, end = 0; first < terms.size(); first = end) {
        const int radius = terms[by_radius_[first]].radius;
        for (; end < terms.size() && terms[by_radius_[end]].radius == radius; ++end)
            thresholds_[end].out = planes + pitch * by_radius_[end];
        const kernels::CountJob job{cells.plane(), first_row,           end_row,
                                    radius,        &thresholds_[first], static_cast<int>(end - first)};
        if (uses_adders(radius, backend.counts))
            kernels.count_by_adders(job, scratch_.reserve(kernels.adder_scratch_words(job)));
        else
            kernels.count_by_summed_area(job, scratch_.reserve(kernels.summed_area_scratch_words(job)));
    }
    if (terms.size() > 1) combine_terms(step, pitch, words, next_.row(first_row));
}

void Automaton::combine_terms(const AutomatonStep& step, std::size_t pitch, std::size_t words, Word* out) {
    stack_.clear();
    Word* next_plane = planes_.data();
    for (const Rule::Op& op : step.rule.postfix) {
        if (op == Rule::Op::next_term) {
            stack_.push_back(std::exchange(next_plane, next_plane + pitch));
            continue;
        }
        const Word* right = stack_.back();
        stack_.pop_back();
        Word* left = stack_.back();
        Word* result = &op == &step.rule.postfix.back() ? out : left;
        if ((op == Rule::Op::both) != step.outside_is_wall)
            std::transform(left, left + words, right, result, std::bit_and<>{});
        else
            std::transform(left, left + words, right, result, std::bit_or<>{});
    }
}

namespace {

Rule read_rule(Fields& fields) {
    fields.refuse_both("dies_below", "rule");
    fields.refuse_both("born_above", "rule");
    if (fields.has("dies_below") != fields.has("born_above"))
        fields.refuse(fields.has("dies_below") ? "dies_below" : "born_above", "dies_below and born_above go together");
    if (fields.has("dies_below")) {
        const int dies_below = fields.integer("dies_below", 0, 9);
        return rule_from_limits(dies_below, fields.integer("born_above", 0, 8));
    }
    const std::string text = fields.text("rule");
    try {
        return parse_rule(text);
    } catch (const Error& error) {
        fields.refuse("rule", error.what());
    }
}

Fault run_rule(const AutomatonStep& step, StepContext& context) {
    context.floor.edit_by_board([&](Board& board) {
        context.scratch.get<Automaton>().run(context.level.edit_floor(), step, context.floor.backend(), &board);
    });
    return Fault::none;
}

Step read_automaton(Fields& fields, StepReading& /*reading*/) {
    constexpr int max_times = 10'000;
    const AutomatonStep step{.rule = read_rule(fields),
                             .times = fields.integer("times", 0, max_times),
                             .outside_is_wall = fields.choice("outside") == 0};
    const auto apply = [step](StepContext& context) { return run_rule(step, context); };
    const auto run_rounds = [step](StepContext& context, int times) {
        run_rule({step.rule, times, step.outside_is_wall}, context);
    };
    return {apply, in_worlds::Nearby{step.rule.radius(), step.times, run_rounds}};
}

} // namespace

StepKind automaton_step() {
    return {"automaton",
            "Update all cells at once by a rule",
            {{"rule", "R1 >= 5", R"(thresholds, or a rule such as "B5678/S45678" or "R2,C0,M1,S12..25,B13..25,NM")"},
             {"dies_below", {}, "instead of a rule: a wall with fewer wall neighbours becomes floor"},
             {"born_above", {}, "instead of a rule: a floor with more wall neighbours becomes wall"},
             {"times", 1, "how often"},
             {"outside", Choices{"wall", "floor"}, "what lies beyond the edge"}},
            read_automaton};
}

} // namespace karst
