#pragma once
// The one grammar of a recipe's expressions: its metrics and checks, and the rules of automata.
// From loosest to tightest: or, and, not, one comparison, + and -, * and /, a sign.

#include "engine/core/fraction.hpp"

#include <functional>
#include <string_view>
#include <vector>

namespace karst {

inline constexpr int max_expression_depth = 64;
inline constexpr std::size_t max_expression_terms = 4096;

/// A number, a name or an operator.
struct Term {
    enum class Op : std::uint8_t {
        number,
        name,
        // Of one operand:
        minus,
        negation,
        // Of two:
        add,
        subtract,
        multiply,
        divide,
        less,
        at_most,
        greater,
        at_least,
        equal,
        unequal,
        both,
        either
    };

    Op op = Op::number;
    int name = 0;
    Fraction number{};

    [[nodiscard]] int operands() const { return op <= Op::name ? 0 : op <= Op::negation ? 1 : 2; }
    [[nodiscard]] bool is_comparison() const { return op >= Op::less && op <= Op::unequal; }
    /// Whether it is and, or, or not.
    [[nodiscard]] bool is_logical() const { return op == Op::negation || op >= Op::both; }
};

/// In postfix order.
using Expression = std::vector<Term>;

/// Takes a name off the front of a text that starts with a letter, and returns its number. Throws Error if the name
/// is none that it knows.
using NameTaker = std::function<int(std::string_view& text)>;

/// The text must be in lower case. Safe on any text; throws Error.
Expression parse_expression(std::string_view text, const NameTaker& take_name);

} // namespace karst
