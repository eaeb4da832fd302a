#include "engine/metrics/formula.hpp"

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"

#include <algorithm>
#include <cmath>

namespace karst {
namespace {

/// A name may hold a minus sign, so the longest that is known wins.
int take_metric_name(std::string_view& text, const Rules& rules) {
    constexpr std::size_t longest_name = 64;
    std::string_view name = text.substr(0, longest_name);
    name = name.substr(0, name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_-"));
    while (!rules.find_metric(name) && name.find('-') != std::string_view::npos) name = name.substr(0, name.rfind('-'));
    text.remove_prefix(name.size());
    return static_cast<int>(rules.metric_named(name));
}

Fraction truth_of(bool holds) { return holds ? 1 : 0; }

Fraction compared(Term::Op op, const Fraction& a, const Fraction& b) {
    if (!a.is_number() || !b.is_number()) return graver_lack(a, b);
    // For each comparison, whether it holds where a is less, equal and greater, from the lowest bit.
    constexpr std::array<unsigned, 6> holds{0b001, 0b011, 0b100, 0b110, 0b010, 0b101};
    return (holds[static_cast<int>(op) - static_cast<int>(Term::Op::less)] >> (compare(a, b) + 1)) & 1;
}

/// `decisive` is the truth with which one side settles the matter.
Fraction joined_truths(const Fraction& a, const Fraction& b, bool decisive) {
    const auto settles = [decisive](const Fraction& side) { return side.is_number() && side.is_zero() != decisive; };
    if (settles(a) || settles(b)) return truth_of(decisive);
    return a.is_number() && b.is_number() ? truth_of(!decisive) : graver_lack(a, b);
}

/// `a` counts only for an operator with two operands. They come by reference, as copying one that was just stored in
/// halves stalls the processor.
inline Fraction operated(Term::Op op, const Fraction& a, const Fraction& b) {
    switch (op) {
    case Term::Op::name: return b;
    case Term::Op::minus: return -b;
    case Term::Op::negation: return b.is_number() ? truth_of(b.is_zero()) : b;
    case Term::Op::add: return a + b;
    case Term::Op::subtract: return a + -b;
    case Term::Op::multiply: return a * b;
    case Term::Op::divide: return a / b;
    case Term::Op::both: return joined_truths(a, b, false);
    case Term::Op::either: return joined_truths(a, b, true);
    default: return compared(op, a, b);
    }
}

/// What is known of a part of a formula without a level.
struct FormulaPart {
    bool is_truth = false;
    bool is_whole = true;
    Fraction value = Fraction::Lack::unknown;
};

FormulaPart part_of(const Term& term, FormulaPart a, FormulaPart b) {
    if (term.is_logical() && !(a.is_truth && b.is_truth))
        throw Error(R"("and", "or" and "not" take comparisons, such as count_key > 0, and not numbers)");
    const Fraction value = operated(term.op, a.value, b.value);
    if (value.lack() == Fraction::Lack::divided_by_zero) throw Error("it always divides by zero");
    if (value.lack() == Fraction::Lack::too_large) throw Error("its numbers are too large");
    const bool is_truth = term.is_logical() || term.is_comparison();
    return {is_truth, is_truth || (a.is_whole && b.is_whole && term.op != Term::Op::divide), value};
}

FormulaPart whole_of(const Expression& terms, const Rules& rules) {
    std::vector<FormulaPart> parts;
    for (const Term& term : terms) {
        if (term.op == Term::Op::number) {
            parts.push_back({false, term.number.denominator() == 1, term.number});
        } else if (term.op == Term::Op::name) {
            const MetricKind& kind = rules.metrics[term.name];
            parts.push_back({kind.formula && kind.formula->is_truth, kind.per == Per::one});
        } else {
            const FormulaPart last = parts.back();
            if (term.operands() == 2) parts.pop_back();
            parts.back() = part_of(term, parts.back(), last);
        }
    }
    return parts.back();
}

/// To six decimals at most.
std::string fraction_text(Fraction value) {
    if (!value.is_number()) return value.lack() == Fraction::Lack::unknown ? "missing" : "undefined";
    const std::int64_t millionths = std::llround(std::abs(value.approximately()) * 1e6);
    if (value.denominator() == 1) return concat(value.numerator());
    const std::string decimals = concat(1'000'000 + millionths % 1'000'000).replace(0, 1, ".");
    return concat(value.numerator() < 0 ? "-" : "", millionths / 1'000'000,
                  decimals.substr(0, decimals.find_last_not_of(".0") + 1));
}

} // namespace

Formula parse_formula(std::string_view text, const Rules& rules) {
    Formula formula{
        parse_expression(lower_case(text), [&](std::string_view& rest) { return take_metric_name(rest, rules); })};
    std::vector<Metric>& inputs = formula.inputs;
    for (const Term& term : formula.terms)
        if (const auto input = static_cast<Metric>(term.name);
            term.op == Term::Op::name && std::find(inputs.begin(), inputs.end(), input) == inputs.end())
            inputs.push_back(input);
    return formula;
}

void define_by_formula(Metric metric, Formula formula, Rules& rules) {
    const FormulaPart whole = whole_of(formula.terms, rules);
    formula.is_truth = whole.is_truth;
    MetricKind& kind = rules.metrics[index_of(metric)];
    kind.per = whole.is_whole ? Per::one : Per::million;
    for (const Metric input : formula.inputs) kind.needs_stairs |= rules.kind_of(input).needs_stairs;
    kind.formula = std::make_shared<const Formula>(std::move(formula));
    rules.formulas.push_back(metric);
}

Calculator::Calculator(const Rules& rules) : rules_(rules) {
    if (rules.formulas.empty()) return;
    values_.resize(rules.metrics.size());
    MetricSet measured;
    for (const Metric metric : rules.formulas) {
        compile(metric);
        for (const Metric input : rules.kind_of(metric).formula->inputs)
            measured[index_of(input)] = !rules.kind_of(input).formula;
    }
    for (const Metric input : metrics_in(measured)) measured_inputs_.emplace_back(input, rules.per(input));
}

// Names and numbers get places, so that only operators cost time for each level.
void Calculator::compile(Metric metric) {
    std::vector<std::uint32_t> places;
    for (const Term& term : rules_.kind_of(metric).formula->terms) {
        if (term.op == Term::Op::name) {
            places.push_back(static_cast<std::uint32_t>(term.name));
            continue;
        }
        const auto place = static_cast<std::uint32_t>(values_.size());
        values_.push_back(term.number);
        if (term.operands() > 0) operations_.push_back({term.op, places.end()[-term.operands()], places.back(), place});
        places.resize(places.size() - static_cast<std::size_t>(term.operands()));
        places.push_back(place);
    }
    if (rules_.kind_of(metric).formula->terms.size() == 1) operations_.push_back({Term::Op::name, 0, places[0], 0});
    operations_.back().result = static_cast<std::uint32_t>(metric);
}

void Calculator::keep_value(Metric metric, Verdict& verdict) {
    Fraction& value = values_[index_of(metric)];
    if (!value.is_number()) return;
    const double kept = value.approximately() * static_cast<double>(denominator(rules_.per(metric), 1, 1));
    if (std::abs(kept) < static_cast<double>(metric_limit))
        verdict.metrics.set(metric, std::llround(kept));
    else
        value = Fraction::Lack::too_large;
}

void Calculator::judge(const std::vector<Check>& checks, Point size, Verdict& verdict) {
    Fraction* const values = values_.data();
    for (const auto& [input, per] : measured_inputs_) {
        const std::optional<std::int64_t> value = verdict.metrics[input];
        values[index_of(input)] = value ? Fraction(*value, denominator(per, size.x, size.y)) : Fraction::Lack::unknown;
    }
    const std::size_t first_condition = rules_.metrics.size() - rules_.conditions;
    for (const auto& [op, first, second, result] : operations_) {
        values[result] = operated(op, values[first], values[second]);
        if (result < first_condition) keep_value(static_cast<Metric>(result), verdict);
    }
    const std::size_t first_formula = rules_.metrics.size() - rules_.formulas.size();
    for (const auto& [metric, min, max] : checks) {
        if (index_of(metric) < first_formula) continue;
        const Fraction& value = values[index_of(metric)];
        if (value.lack() > Fraction::Lack::unknown) verdict.add({metric, Reason::Side::undefined});
        if (!value.is_number()) continue;
        if (!min && !max && value.is_zero()) verdict.add({metric, Reason::Side::untrue});
        if (min && value.approximately() < *min) verdict.add({metric, Reason::Side::min});
        if (max && value.approximately() > *max) verdict.add({metric, Reason::Side::max});
    }
}

std::string Calculator::values_in(Metric metric) const {
    std::string text;
    for (const Metric input : rules_.kind_of(metric).formula->inputs)
        text +=
            concat(text.empty() ? "" : ", ", rules_.name_of(input), " is ", fraction_text(values_[index_of(input)]));
    const Fraction::Lack lack = values_[index_of(metric)].lack();
    if (lack <= Fraction::Lack::unknown) return text;
    return concat(lack == Fraction::Lack::too_large ? "its numbers get too large: " : "it divides by zero: ", text);
}

} // namespace karst
