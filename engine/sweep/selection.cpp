#include "engine/sweep/selection.hpp"

#include "engine/core/text.hpp"

#include <algorithm>

namespace karst {

std::string TopQuery::text(const Rules& rules) const {
    return concat(count, of_rejected ? " rejected" : "", lowest ? " by lowest " : " by highest ",
                  rules.name_of(metric));
}

void TopLevels::add(const std::vector<RankedLevel>& candidates) {
    const auto is_better = [this](const RankedLevel& a, const RankedLevel& b) { return query.prefers(a, b); };
    const std::size_t held = levels.size();
    for (const RankedLevel& candidate : candidates)
        if (held < query.count || is_better(candidate, levels[held - 1])) levels.push_back(candidate);
    if (levels.size() == held) return;
    const auto added = levels.begin() + static_cast<std::ptrdiff_t>(held);
    std::sort(added, levels.end(), is_better);
    std::vector<RankedLevel> merged(levels.size());
    std::merge(levels.begin(), added, added, levels.end(), merged.begin(), is_better);
    merged.resize(std::min(merged.size(), query.count));
    levels = std::move(merged);
}

void FirstLevels::add(const std::vector<LevelId>& accepted) {
    const std::size_t count = std::min(accepted.size(), max_listed_levels - levels.size());
    levels.insert(levels.end(), accepted.begin(), accepted.begin() + static_cast<std::ptrdiff_t>(count));
}

} // namespace karst
