#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace karst {

/// An exact sum of a metric's integers, which may pass 64 bits.
class Total {
public:
    Total() = default;
    /// Below metric_limit in size.
    Total(std::int64_t value) { *this += value; }
    /// The inverse of text(). Throws Error.
    static Total from_text(std::string_view text);

    Total& operator+=(std::int64_t value) {
        rest_ += value;
        if (static_cast<std::uint64_t>(rest_) >= unit) carry();
        return *this;
    }
    Total& operator+=(const Total& other) {
        units_ += other.units_;
        return *this += other.rest_;
    }

    explicit operator double() const;
    [[nodiscard]] std::string text() const;

    friend bool operator==(const Total&, const Total&) = default;

private:
    static constexpr std::int64_t unit = 1'000'000'000'000'000'000;
    static constexpr std::size_t unit_digits = 18;

    void carry();
    [[nodiscard]] Total opposite() const;

    std::int64_t units_ = 0;
    std::int64_t rest_ = 0; ///< from 0 up to `unit`
};

} // namespace karst
