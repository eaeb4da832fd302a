#include "engine/core/fraction.hpp"

#include <algorithm>
#include <numeric>

namespace karst {
namespace {

bool fits_fraction(std::int64_t part) { return part < Fraction::limit && part > -Fraction::limit; }

/// False if the product is too large for a part of a fraction.
bool multiply_parts(std::int64_t a, std::int64_t b, std::int64_t& product) {
    return !__builtin_mul_overflow(a, b, &product) && fits_fraction(product);
}

Fraction in_lowest_terms(std::int64_t numerator, std::int64_t denominator) {
    const std::int64_t common = std::gcd(numerator, denominator);
    return {numerator / common, denominator / common};
}

Fraction in_lowest_terms(Fraction number) { return in_lowest_terms(number.numerator(), number.denominator()); }

/// `common` divides both denominators.
Fraction plain_sum(Fraction a, Fraction b, std::int64_t common) {
    const std::int64_t for_a = common == 1 ? b.denominator() : b.denominator() / common;
    const std::int64_t for_b = common == 1 ? a.denominator() : a.denominator() / common;
    std::int64_t left = 0;
    std::int64_t right = 0;
    std::int64_t below = 0;
    const bool fits = multiply_parts(a.numerator(), for_a, left) && multiply_parts(b.numerator(), for_b, right) &&
                      multiply_parts(a.denominator(), for_a, below) && fits_fraction(left + right);
    return fits ? Fraction(left + right, below) : Fraction::Lack::too_large;
}

Fraction plain_product(Fraction a, Fraction b) {
    std::int64_t above = 0;
    std::int64_t below = 0;
    const bool fits =
        multiply_parts(a.numerator(), b.numerator(), above) && multiply_parts(a.denominator(), b.denominator(), below);
    return fits ? Fraction(above, below) : Fraction::Lack::too_large;
}

int order_of(std::int64_t a, std::int64_t b) { return static_cast<int>(a > b) - static_cast<int>(a < b); }

} // namespace

Fraction::Lack graver_lack(Fraction a, Fraction b) { return std::max(a.lack(), b.lack()); }

// Reducing is dear, so these two do it only when they must.
Fraction operator+(Fraction a, Fraction b) {
    if (!a.is_number() || !b.is_number()) return graver_lack(a, b);
    if (const Fraction sum = plain_sum(a, b, 1); sum.is_number()) return sum;
    a = in_lowest_terms(a);
    b = in_lowest_terms(b);
    return plain_sum(a, b, std::gcd(a.below_, b.below_));
}

Fraction operator*(Fraction a, Fraction b) {
    if (!a.is_number() || !b.is_number()) return graver_lack(a, b);
    if (const Fraction product = plain_product(a, b); product.is_number()) return product;
    a = in_lowest_terms(a);
    b = in_lowest_terms(b);
    return plain_product(in_lowest_terms(a.above_, b.below_), in_lowest_terms(b.above_, a.below_));
}

Fraction operator/(Fraction a, Fraction b) {
    if (b.is_zero()) return Fraction::Lack::divided_by_zero;
    if (!b.is_number()) return graver_lack(a, b);
    return a * (b.above_ < 0 ? Fraction(-b.below_, -b.above_) : Fraction(b.below_, b.above_));
}

// Where the cross products are too large, the whole parts decide, and then the reciprocals of what is left.
int compare(Fraction a, Fraction b) {
    std::int64_t left = 0;
    std::int64_t right = 0;
    if (multiply_parts(a.numerator(), b.denominator(), left) && multiply_parts(b.numerator(), a.denominator(), right))
        return order_of(left, right);
    if (const int by_whole = order_of(a.numerator() / a.denominator(), b.numerator() / b.denominator()); by_whole != 0)
        return by_whole;
    left = a.numerator() % a.denominator();
    right = b.numerator() % b.denominator();
    if (left == 0 || right == 0 || (left < 0) != (right < 0)) return order_of(left, right);
    return compare(Fraction(b.denominator()) / right, Fraction(a.denominator()) / left);
}

} // namespace karst
