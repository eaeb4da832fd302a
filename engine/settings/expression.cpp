#include "engine/settings/expression.hpp"

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"

#include <algorithm>
#include <optional>

namespace karst {
namespace {

class ExpressionParser {
public:
    ExpressionParser(std::string_view text, const NameTaker& take_name) : rest_(trim(text)), take_name_(take_name) {}

    Expression parse() {
        alternatives();
        if (rest_.starts_with('&') || rest_.starts_with('|')) expected(R"("and" or "or")");
        if (!rest_.empty()) expected("an operator or the end");
        return std::move(terms_);
    }

private:
    using Op = Term::Op;
    using Spellings = std::initializer_list<std::pair<std::string_view, Op>>;
    using Part = void (ExpressionParser::*)();

    [[noreturn]] void expected(std::string_view what) const {
        throw Error(concat("expected ", what, rest_.empty() ? " at the end" : " at " + in_quotes(rest_)));
    }

    bool take(std::string_view word) {
        const bool found = rest_.starts_with(word);
        if (found) rest_ = trim(rest_.substr(word.size()));
        return found;
    }

    std::optional<Op> take_one_of(Spellings spellings) {
        for (const auto& [word, op] : spellings)
            if (take(word)) return op;
        return std::nullopt;
    }

    void add(Term term) {
        if (terms_.size() == max_expression_terms)
            throw Error(concat("there are more than ", max_expression_terms, " numbers, names and operators"));
        terms_.push_back(term);
    }

    void nested(Part part) {
        if (++depth_ > max_expression_depth)
            throw Error(concat("parentheses and signs nest more than ", max_expression_depth, " deep"));
        (this->*part)();
        --depth_;
    }

    void chain(Part part, Spellings spellings) {
        (this->*part)();
        while (const std::optional<Op> op = take_one_of(spellings)) {
            (this->*part)();
            add({*op});
        }
    }

    void alternatives() { chain(&ExpressionParser::conjunction, {{"or", Op::either}}); }
    void conjunction() { chain(&ExpressionParser::negation, {{"and", Op::both}}); }
    void sum() { chain(&ExpressionParser::product, {{"+", Op::add}, {"-", Op::subtract}}); }
    void product() { chain(&ExpressionParser::operand, {{"*", Op::multiply}, {"/", Op::divide}}); }

    void negation() {
        const bool is_word = rest_.size() <= 3 || std::string_view(" \t\r\n(").find(rest_[3]) != std::string_view::npos;
        if (!is_word || !take("not")) return comparison();
        nested(&ExpressionParser::negation);
        add({Op::negation});
    }

    std::optional<Op> take_comparison() {
        return take_one_of({{"<=", Op::at_most},
                            {">=", Op::at_least},
                            {"<", Op::less},
                            {">", Op::greater},
                            {"!=", Op::unequal},
                            {"==", Op::equal},
                            {"=", Op::equal}});
    }

    void comparison() {
        sum();
        const std::optional<Op> op = take_comparison();
        if (!op) return;
        sum();
        add({*op});
        if (take_comparison()) throw Error("comparisons cannot be chained; write a < b and b < c");
    }

    void operand() {
        if (take("-")) {
            nested(&ExpressionParser::operand);
            add({Op::minus});
        } else if (take("(")) {
            nested(&ExpressionParser::alternatives);
            if (!take(")")) expected(in_quotes(")"));
        } else if (!rest_.empty() && rest_[0] >= 'a' && rest_[0] <= 'z') {
            add({Op::name, take_name_(rest_)});
        } else {
            add({Op::number, 0, number()});
        }
        rest_ = trim(rest_);
    }

    Fraction number() {
        constexpr std::size_t most_digits = 18;
        const std::string_view text = rest_.substr(0, rest_.find_first_not_of("0123456789."));
        const std::size_t point = std::min(text.find('.'), text.size());
        const std::string_view decimals = text.substr(std::min(point + 1, text.size()));
        const std::string digits = concat(text.substr(0, point), decimals);
        if (digits.size() > most_digits) expected(concat("a number of at most ", most_digits, " digits"));
        const std::optional<std::uint64_t> numerator = parse_unsigned(digits);
        if (!numerator) expected("a number, a name or a bracket");
        rest_.remove_prefix(text.size());
        std::int64_t denominator = 1;
        for (std::size_t place = 0; place < decimals.size(); ++place) denominator *= 10;
        return {static_cast<std::int64_t>(*numerator), denominator};
    }

    std::string_view rest_;
    const NameTaker& take_name_;
    Expression terms_;
    int depth_ = 0;
};

} // namespace

Expression parse_expression(std::string_view text, const NameTaker& take_name) {
    return ExpressionParser(text, take_name).parse();
}

} // namespace karst
