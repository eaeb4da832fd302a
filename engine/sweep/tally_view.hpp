#pragma once

#include "engine/metrics/rules.hpp"
#include "engine/sweep/tally.hpp"

#include <functional>

namespace karst {

/// A tally with what it takes to show it: the rules behind its metrics and failures, and the size that its shares refer
/// to.
struct TallyView {
    const Tally& tally;
    const Rules& rules;
    int width;
    int height;

    [[nodiscard]] std::int64_t denominator_of(Metric metric) const {
        return denominator(rules.per(metric), width, height);
    }
};

/// Levels of different sizes are counted as if they had this one, so that their shares are millionths.
inline constexpr Point millionths_size{1'000'000, 1};
class InMillionths {
public:
    /// Valid until the next call.
    const Verdict& of(const Verdict& verdict, Point size, const Rules& rules);

private:
    Verdict scaled_;
};

using LevelNamer = std::function<std::string(LevelId)>;

} // namespace karst
