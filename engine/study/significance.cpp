#include "engine/study/significance.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace karst {
namespace {

/// The point between `inside` and `outside` at which `holds` stops being true.
template <class Test> double boundary(double inside, double outside, Test holds) {
    constexpr int halvings = 100;
    for (int i = 0; i < halvings; ++i) {
        const double middle = (inside + outside) / 2;
        (holds(middle) ? inside : outside) = middle;
    }
    return inside;
}

double size_of(const Sample& sample) { return static_cast<double>(sample.tally.count); }

/// The most by which a's share of values up to some point surely exceeds b's.
double lead(const Sample& a, const Sample& b) {
    const Histogram& ours = a.tally.histogram;
    const Histogram& theirs = b.tally.histogram;
    double most = 0;
    std::uint64_t our_count = 0;
    std::uint64_t their_count = 0;
    std::int64_t next = 0;
    for (std::int64_t bin = 0; bin < std::ssize(ours.counts); ++bin) {
        our_count += ours.counts[bin];
        const double end = static_cast<double>(ours.start_of(bin + 1) - 1) / a.denominator;
        while (next < std::ssize(theirs.counts) && static_cast<double>(theirs.start_of(next)) / b.denominator <= end)
            their_count += theirs.counts[next++];
        most =
            std::max(most, static_cast<double>(our_count) / size_of(a) - static_cast<double>(their_count) / size_of(b));
    }
    return most;
}

} // namespace

double Sample::mean() const { return static_cast<double>(tally.sum) / size_of(*this) / denominator; }

// Each value counts as if it lay at the end of its bin that is farther from the mean, so this is never too low.
double Sample::variance() const {
    const Histogram& histogram = tally.histogram;
    const double centre = static_cast<double>(tally.sum) / size_of(*this);
    double squares = 0;
    for (std::int64_t bin = 0; bin < std::ssize(histogram.counts); ++bin) {
        const auto first = static_cast<double>(std::max(histogram.start_of(bin), tally.min.value));
        const auto last = static_cast<double>(std::min(histogram.start_of(bin + 1) - 1, tally.max.value));
        squares += static_cast<double>(histogram.counts[bin]) * std::pow(std::max(centre - first, last - centre), 2);
    }
    return squares / std::max(size_of(*this) - 1, 1.0) / (denominator * denominator);
}

Significance::Significance(std::size_t comparisons, double overlap)
    : risk_(0.05 / static_cast<double>(comparisons)),
      z_(boundary(0, 10, [this](double z) { return std::erfc(z / std::numbers::sqrt2) > risk_; })), overlap_(overlap) {}

Estimate Significance::share(std::uint64_t count, std::uint64_t total) const {
    const auto hits = static_cast<double>(count);
    const auto misses = static_cast<double>(total - count);
    const double seen = hits / (hits + misses);
    const auto is_plausible = [&](double share) {
        const double deviance = (hits > 0 ? hits * std::log(seen / share) : 0) +
                                (misses > 0 ? misses * (std::log1p(-seen) - std::log1p(-share)) : 0);
        return 2 * deviance <= z_ * z_;
    };
    return {seen, boundary(seen, 0, is_plausible), boundary(seen, 1, is_plausible)};
}

Estimate Significance::change(Estimate a, Estimate b) const {
    const auto combined = [this](double x, double y) { return std::sqrt(x * x + y * y + 2 * overlap_ * x * y); };
    const double difference = b.value - a.value;
    return {difference, difference - combined(b.value - b.low, a.high - a.value),
            difference + combined(b.high - b.value, a.value - a.low)};
}

std::optional<Estimate> Significance::change_of_mean(const Sample& a, const Sample& b) const {
    if (std::min(a.tally.count, b.tally.count) < least_for_mean) return std::nullopt;
    // A small sample can miss a metric's rare values, so it is credited with no less spread than both have together.
    const double pooled = (a.variance() * size_of(a) + b.variance() * size_of(b)) / (size_of(a) + size_of(b));
    const auto estimate = [&](const Sample& sample) {
        const double margin = z_ * std::sqrt(std::max(sample.variance(), pooled) / size_of(sample));
        return Estimate{sample.mean(), sample.mean() - margin, sample.mean() + margin};
    };
    return change(estimate(a), estimate(b));
}

double Significance::gap_limit(const Sample& a, const Sample& b) const {
    const auto band = [this](const Sample& sample) { return std::sqrt(std::log(4 / risk_) / (2 * size_of(sample))); };
    return band(a) + band(b);
}

double distribution_gap(const Sample& a, const Sample& b) { return std::max(lead(a, b), lead(b, a)); }

} // namespace karst
