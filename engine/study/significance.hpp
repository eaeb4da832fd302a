#pragma once
// Whether two sweeps differ by more than chance.
//
// Sweeps of the same seeds are correlated, usually positively, but a result keeps no metrics by seed from which to
// tell. So the margins here hold for the worst correlation that the shared seeds allow.

#include "engine/sweep/tally.hpp"

namespace karst {

/// A value, and the range in which that of all seeds lies.
struct Estimate {
    double value = 0;
    double low = 0;
    double high = 0;

    [[nodiscard]] bool excludes_zero() const { return low > 0 || high < 0; }
};

/// A metric's values, which are its integers over `denominator`. It must have some.
struct Sample {
    const MetricTally& tally;
    double denominator;

    [[nodiscard]] double mean() const;
    [[nodiscard]] double variance() const;
};

class Significance {
public:
    /// Fewer values than this do not show their spread well enough to bound their mean.
    static constexpr std::uint64_t least_for_mean = 100;

    /// Unchanged recipes then differ in any of `comparisons` at most one time in twenty (Bonferroni).
    /// `overlap` is the shared seeds over the geometric mean of the two sweeps' seeds.
    Significance(std::size_t comparisons, double overlap);

    /// A likelihood-ratio interval, which stays sound for counts near 0 and far out in the tails.
    [[nodiscard]] Estimate share(std::uint64_t count, std::uint64_t total) const;

    /// b - a, with the margins combined by Zou and Donner's method (MOVER).
    [[nodiscard]] Estimate change(Estimate a, Estimate b) const;

    /// Nothing if a sample is smaller than least_for_mean.
    [[nodiscard]] std::optional<Estimate> change_of_mean(const Sample& a, const Sample& b) const;

    /// The largest distribution_gap() that chance explains, by the Dvoretzky-Kiefer-Wolfowitz inequality.
    [[nodiscard]] double gap_limit(const Sample& a, const Sample& b) const;

private:
    double risk_; ///< of each comparison
    double z_;
    double overlap_;
};

/// The Kolmogorov-Smirnov distance: the most by which the shares of values up to some point differ. Where bins hide
/// the values, it is the least that they allow.
double distribution_gap(const Sample& a, const Sample& b);

} // namespace karst
