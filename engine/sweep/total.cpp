#include "engine/sweep/total.hpp"

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"

#include <algorithm>

namespace karst {

void Total::carry() {
    const int carried = rest_ < 0 ? -1 : 1;
    units_ += carried;
    rest_ -= carried * unit;
}

Total Total::opposite() const {
    Total other;
    other.units_ = -units_;
    return other += -rest_;
}

Total::operator double() const {
    if (units_ < 0) return -static_cast<double>(opposite());
    return static_cast<double>(units_) * static_cast<double>(unit) + static_cast<double>(rest_);
}

std::string Total::text() const {
    if (units_ < 0) return '-' + opposite().text();
    return units_ == 0 ? concat(rest_) : concat(units_, concat(unit + rest_).substr(1));
}

Total Total::from_text(std::string_view text) {
    constexpr std::size_t most_digits = 33;
    const std::string_view digits = text.substr(text.starts_with('-') ? 1 : 0);
    if (digits.empty() || digits.size() > most_digits || digits.find_first_not_of("0123456789") != digits.npos)
        throw Error(in_quotes(text) + " is not a sum");
    const std::size_t cut = digits.size() - std::min(digits.size(), unit_digits);
    Total total;
    total.units_ = static_cast<std::int64_t>(parse_unsigned(digits.substr(0, cut)).value_or(0));
    total.rest_ = static_cast<std::int64_t>(parse_unsigned(digits.substr(cut)).value_or(0));
    return digits.size() < text.size() ? total.opposite() : total;
}

} // namespace karst
