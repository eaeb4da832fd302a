#include "engine/steps/rule.hpp"

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/settings/expression.hpp"
#include "kernels/kernels.hpp"

#include <algorithm>

namespace karst {
namespace {

/// Wall counts from `first` up to but not including `end`.
struct Span {
    int first;
    int end;
};

void add_term(Rule& rule, Rule::Term term) {
    if (rule.terms.size() == max_rule_terms)
        throw Error(concat("the rule has more than ", max_rule_terms, " comparisons"));
    rule.terms.push_back(term);
    rule.postfix.push_back(Rule::Op::next_term);
}

/// Adds "the count lies in the span for the cell's state", in one term where one end cannot matter.
void add_spans(Rule& rule, int radius, Span floor, Span wall) {
    const int cells = cells_in_square(radius);
    const bool has_upper_end = floor.end < cells || wall.end <= cells; // a floor cell counts at most cells - 1 walls
    const bool has_lower_end = floor.first > 0 || wall.first > 1 || !has_upper_end;
    if (has_lower_end) add_term(rule, {radius, floor.first, wall.first, false});
    if (has_upper_end) add_term(rule, {radius, floor.end, wall.end, true});
    if (has_lower_end && has_upper_end) rule.postfix.push_back(Rule::Op::both);
}

void add_comparison(Rule& rule, int radius, Term::Op op, Fraction count) {
    if (count.denominator() != 1 || count.numerator() > cells_in_square(radius))
        throw Error(concat("expected a count from 0 to ", cells_in_square(radius), " for R", radius));
    const auto reaches = [&](std::int64_t bound, bool negate) {
        add_term(rule, {radius, static_cast<int>(bound), static_cast<int>(bound), negate});
    };
    using enum Term::Op;
    if (op != greater && op != at_most) reaches(count.numerator(), op == less || op == unequal);
    if (op != at_least && op != less) reaches(count.numerator() + 1, op == at_most || op == equal);
    if (op == equal || op == unequal) rule.postfix.push_back(op == equal ? Rule::Op::both : Rule::Op::either);
}

class Parser {
public:
    explicit Parser(std::string_view text) : text_(lower_case(text)) {
        std::erase_if(text_, [](char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; });
        rest_ = text_;
    }

    Rule parse() {
        if (rest_.starts_with('b') || rest_.starts_with('s'))
            birth_and_survival();
        else if (rest_.find(",c") != std::string_view::npos)
            larger_than_life();
        else if (rest_.find('/') != std::string_view::npos && !rest_.starts_with('r'))
            survival_then_birth();
        else
            comparisons();
        if (!rest_.empty()) expected("the end of the rule");
        return std::move(rule_);
    }

private:
    [[noreturn]] void expected(std::string_view what) const {
        throw Error(concat("expected ", what, rest_.empty() ? " at the end of the rule" : " at " + in_quotes(rest_)));
    }

    bool take(std::string_view word) {
        const bool found = rest_.starts_with(word);
        if (found) rest_.remove_prefix(word.size());
        return found;
    }

    void need(std::string_view word) {
        if (!take(word)) expected(in_quotes(word));
    }

    int number(std::string_view what, int most) {
        const std::string_view digits = rest_.substr(0, rest_.find_first_not_of("0123456789"));
        const auto value = parse_unsigned(digits);
        if (!value || *value > static_cast<std::uint64_t>(most)) expected(concat(what, " from 0 to ", most));
        rest_.remove_prefix(digits.size());
        return static_cast<int>(*value);
    }

    /// "R1 >= 5 or R2 <= 2", in which a name is a radius.
    void comparisons() {
        if (text_.empty()) expected("a comparison such as R1 >= 5");
        const Expression terms = parse_expression(text_, [this](std::string_view& text) {
            rest_ = text;
            if (!take("r")) expected("comparisons such as R1 >= 5");
            const int radius = number("a radius", kernels::max_radius);
            text = rest_;
            return radius;
        });
        rest_ = {};
        int conditions = 0;
        for (std::size_t at = 0; at < terms.size(); ++at) {
            const Term::Op op = terms[at].op;
            if ((op == Term::Op::both || op == Term::Op::either) && conditions >= 2) {
                rule_.postfix.push_back(op == Term::Op::both ? Rule::Op::both : Rule::Op::either);
                --conditions;
                continue;
            }
            if (op != Term::Op::name || at + 2 >= terms.size() || terms[at + 1].op != Term::Op::number ||
                !terms[at + 2].is_comparison())
                throw Error(
                    R"(expected comparisons such as R1 >= 5, by one of >= > <= < == !=, joined by "and" and "or")");
            add_comparison(rule_, terms[at].name, terms[at + 2].op, terms[at + 1].number);
            ++conditions;
            at += 2;
        }
    }

    /// Neighbour counts such as "235678", as spans of R1 for a cell that adds `own` to it.
    std::vector<Span> digit_spans(int own) {
        unsigned counts = 0;
        for (; !rest_.empty() && rest_[0] >= '0' && rest_[0] <= '8'; rest_.remove_prefix(1))
            counts |= 1U << (rest_[0] - '0');
        std::vector<Span> spans;
        for (int count = own; counts != 0; ++count, counts >>= 1) {
            if ((counts & 1) == 0) continue;
            if (spans.empty() || spans.back().end != count) spans.push_back({count, count});
            ++spans.back().end;
        }
        return spans;
    }

    void add_either_span(int radius, std::vector<Span> born, std::vector<Span> survives) {
        const std::size_t pairs = std::max({born.size(), survives.size(), std::size_t{1}});
        const Span never{cells_in_square(radius) + 1, cells_in_square(radius) + 1};
        born.resize(pairs, never);
        survives.resize(pairs, never);
        for (std::size_t i = 0; i < pairs; ++i) {
            add_spans(rule_, radius, born[i], survives[i]);
            if (i > 0) rule_.postfix.push_back(Rule::Op::either);
        }
    }

    /// "B3/S23", in either order, and "B2" for a rule whose other half is empty.
    void birth_and_survival() {
        std::vector<Span> born;
        std::vector<Span> survives;
        const bool birth_first = take("b");
        if (!birth_first) need("s");
        (birth_first ? born : survives) = digit_spans(birth_first ? 0 : 1);
        take("/");
        if (!take(birth_first ? "s" : "b") && !rest_.empty())
            expected("a rule such as B5678/S45678, with digits 0 to 8,");
        (birth_first ? survives : born) = digit_spans(birth_first ? 1 : 0);
        add_either_span(1, born, survives);
    }

    /// "23/3"
    void survival_then_birth() {
        const std::vector<Span> survives = digit_spans(1);
        if (!take("/")) expected("a rule such as 45678/5678, with digits 0 to 8,");
        add_either_span(1, digit_spans(0), survives);
    }

    /// `own` is what the cell itself adds to the counts.
    static Span span_of(int first, int last, int cells, int own) {
        if (last < first) throw Error(concat("the range ", first, "..", last, " runs backwards"));
        return {first + own, std::min(last + own, cells) + 1};
    }

    /// "12..25", "2,4-5" or nothing.
    std::vector<Span> count_ranges(int cells, int own) {
        const auto has_digit_at = [&](std::size_t at) {
            return at < rest_.size() && rest_[at] >= '0' && rest_[at] <= '9';
        };
        std::vector<Span> spans;
        while (spans.empty() ? has_digit_at(0) : has_digit_at(1) && take(",")) {
            const int first = number("a count", cells);
            spans.push_back(span_of(first, take("..") || take("-") ? number("a count", cells) : first, cells, own));
        }
        return spans;
    }

    /// "R2,C0,M1,S12..25,B13..25,NM", or in HROT's spelling, which never counts the middle cell, "R2,C2,S6-9,11,B7-8".
    void larger_than_life() {
        need("r");
        const int radius = number("a radius", kernels::max_radius);
        need(",c");
        number("a number of states", 2);
        const int own = take(",m") ? 1 - number("a middle flag", 1) : 1;
        need(",s");
        const std::vector<Span> survives = count_ranges(cells_in_square(radius), own);
        need(",b");
        const std::vector<Span> born = count_ranges(cells_in_square(radius), 0);
        if (!rest_.empty() && !take(",nm")) expected("\",NM\", the square neighbourhood,");
        add_either_span(radius, born, survives);
    }

    std::string text_;
    std::string_view rest_;
    Rule rule_;
};

} // namespace

int Rule::radius() const {
    int widest = 0;
    for (const Term& term : terms) widest = std::max(widest, term.radius);
    return widest;
}

Rule parse_rule(std::string_view text) { return Parser(text).parse(); }

Rule rule_from_limits(int dies_below, int born_above) {
    return {{{1, born_above + 1, dies_below + 1, false}}, {Rule::Op::next_term}};
}

} // namespace karst
