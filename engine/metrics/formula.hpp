#pragma once
// Metrics and checks that a recipe writes as expressions of other metrics.

#include "engine/metrics/rules.hpp"
#include "engine/settings/expression.hpp"

namespace karst {

struct Formula {
    Expression terms;             ///< whose names are indices of metrics
    std::vector<Metric> inputs{}; ///< in the order of the text, each once
    bool is_truth = false;        ///< as a number, that is 1 or 0
};

/// Its names are the metrics of `rules`. Safe on any text; throws Error.
Formula parse_formula(std::string_view text, const Rules& rules);

/// Gives a metric its formula, and all that follows from those of its inputs, which must have theirs. Throws Error
/// if it takes a number for a truth, or divides by a constant 0.
void define_by_formula(Metric metric, Formula formula, Rules& rules);

/// Works out a level's formulas exactly. The rules must outlive it. It belongs to one thread.
///
/// What depends on a metric that the level lacks is unknown, and breaks no check. `and` and `or` have a value wherever
/// one side settles it, so either side can guard a division in the other.
class Calculator {
public:
    explicit Calculator(const Rules& rules);

    /// Adds the formulas' values to the measured ones, and a reason for each check on a formula that fails.
    void judge(const std::vector<Check>& checks, Point size, Verdict& verdict);
    /// "count_key is 0, count_gate is 2", for the level just judged.
    [[nodiscard]] std::string values_in(Metric metric) const;

private:
    /// Its operands and its result are places in values_.
    struct Operation {
        Term::Op op; ///< Op::name copies the second operand
        std::uint32_t first;
        std::uint32_t second;
        std::uint32_t result;
    };

    void compile(Metric metric);
    void keep_value(Metric metric, Verdict& verdict);

    const Rules& rules_;
    std::vector<std::pair<Metric, Per>> measured_inputs_;
    std::vector<Fraction> values_; ///< by metric, and then the constants and the results on the way
    std::vector<Operation> operations_;
};

} // namespace karst
