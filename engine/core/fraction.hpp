#pragma once

#include <cstdint>

namespace karst {

/// An exact number, which need not be in lowest terms, or else why there is none.
class Fraction {
public:
    /// From least to most grave. Arithmetic passes on the gravest that it meets.
    enum class Lack : std::uint8_t { none, unknown, too_large, divided_by_zero };
    /// Both parts stay below this, so that a sum cannot overflow.
    static constexpr std::int64_t limit = std::int64_t{1} << 62;

    Fraction() = default;
    /// The denominator must be above 0.
    Fraction(std::int64_t numerator, std::int64_t denominator = 1) : above_(numerator), below_(denominator) {}
    Fraction(Lack lack) : above_(static_cast<std::int64_t>(lack)), below_(0) {}

    [[nodiscard]] bool is_number() const { return below_ != 0; }
    [[nodiscard]] Lack lack() const { return is_number() ? Lack::none : static_cast<Lack>(above_); }
    [[nodiscard]] bool is_zero() const { return above_ == 0; }
    [[nodiscard]] std::int64_t numerator() const { return above_; }
    [[nodiscard]] std::int64_t denominator() const { return below_; }
    [[nodiscard]] double approximately() const { return static_cast<double>(above_) / static_cast<double>(below_); }

    Fraction operator-() const { return is_number() ? Fraction(-above_, below_) : *this; }
    friend Fraction operator+(Fraction a, Fraction b);
    friend Fraction operator*(Fraction a, Fraction b);
    friend Fraction operator/(Fraction a, Fraction b);

private:
    std::int64_t above_ = 0;
    std::int64_t below_ = 1;
};

/// For two of which at least one is no number.
Fraction::Lack graver_lack(Fraction a, Fraction b);

/// Below 0 if a < b, and above 0 if a > b. Both must be numbers, of any size.
int compare(Fraction a, Fraction b);

} // namespace karst
