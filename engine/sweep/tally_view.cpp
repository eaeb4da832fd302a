#include "engine/sweep/tally_view.hpp"

namespace karst {

Verdict in_millionths(Verdict verdict, Point size, const Rules& rules) {
    for (const auto& [metric, value] : Metrics(verdict.metrics))
        if (const Per per = rules.per(metric); per == Per::cell || per == Per::width) {
            const std::int64_t whole = denominator(per, size.x, size.y);
            verdict.metrics.set(metric, (value * millionths_size.x + whole / 2) / whole);
        }
    return verdict;
}

} // namespace karst
