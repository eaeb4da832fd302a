#include "engine/study/regressions.hpp"

#include "engine/core/text.hpp"

#include <algorithm>
#include <set>

namespace karst {
namespace {

/// Two recipes may list the same reasons in another order.
bool are_same_reasons(std::string_view a, std::string_view b) {
    const std::vector<std::string_view> ours = split(a, " ");
    const std::vector<std::string_view> theirs = split(b, " ");
    return a == "none" || b == "none" || std::is_permutation(ours.begin(), ours.end(), theirs.begin(), theirs.end());
}

/// The reasons are empty for one that is accepted.
void note_change(std::string name, std::string before, std::string after, Regressions& found) {
    if (after.empty())
        found.mended.push_back({std::move(name), std::move(before)});
    else if (before.empty() || !are_same_reasons(before, after))
        (before.empty() ? found.broken : found.changed).push_back({std::move(name), std::move(after)});
}

/// A run may repeat a key, so each is numbered.
std::map<std::pair<std::string, int>, const RejectedLevel*> levels_by_key(const RejectedLevels& listed) {
    std::map<std::string, int> seen;
    std::map<std::pair<std::string, int>, const RejectedLevel*> levels;
    for (const RejectedLevel& level : listed.levels) {
        const std::string key = listed.key_of(level);
        levels[{key, seen[key]++}] = &level;
    }
    return levels;
}

/// Calls visit(level, its match or null) in input order, but for seeds that the other did not cover.
template <class Visit> void match_levels(const RejectedLevels& ours, const RejectedLevels& theirs, Visit visit) {
    const auto others = levels_by_key(theirs);
    std::map<std::string, int> seen;
    for (const RejectedLevel& level : ours.levels) {
        const std::string key = ours.key_of(level);
        const auto match = others.find({key, seen[key]++});
        if (match != others.end())
            visit(level, match->second);
        else if (theirs.is_whole() && (!level.seed || !theirs.seeds || theirs.seeds->contains(*level.seed)))
            visit(level, nullptr);
    }
}

} // namespace

Regressions regressions_between(const SweepResult& a, const SweepResult& b) {
    const RejectedSeeds& before = a.tally.rejected_seeds;
    const RejectedSeeds& after = b.tally.rejected_seeds;
    const SeedSet shared = a.covered.without(a.covered.without(b.covered));
    std::set<std::uint64_t> seeds;
    for (const RejectedSeeds* listed : {&before, &after})
        listed->for_each_seed([&](std::uint64_t seed) {
            if (shared.contains(seed)) seeds.insert(seed);
        });
    Regressions found;
    bool has_unknown = shared.size() > 0 && !after.lists(shared.ranges().back().last);
    for (const std::uint64_t seed : seeds) {
        if (!after.lists(seed)) break;
        has_unknown = !before.lists(seed) || has_unknown;
        if (before.lists(seed))
            note_change(concat(seed), reason_names(before.reasons_of(seed), a.recipe),
                        reason_names(after.reasons_of(seed), b.recipe), found);
    }
    if (has_unknown && !(before.digest() && before.digest() == after.digest()))
        found.gap =
            concat("the results list their rejected seeds only below ",
                   std::min(before.unlisted_from().value_or(UINT64_MAX), after.unlisted_from().value_or(UINT64_MAX)));
    return found;
}

Regressions regressions_between(const RejectedLevels& a, const RejectedLevels& b) {
    Regressions found;
    match_levels(b, a, [&](const RejectedLevel& level, const RejectedLevel* before) {
        note_change(level.name(), before != nullptr ? before->reasons : "", level.reasons, found);
    });
    match_levels(a, b, [&](const RejectedLevel& level, const RejectedLevel* after) {
        if (after == nullptr) found.mended.push_back({level.name(), level.reasons});
    });
    if (b.count > 0 && !(a.is_whole() && b.is_whole()) && a.digest != b.digest)
        found.gap = concat("a result lists only its first ", max_listed_rejects, " rejected levels");
    return found;
}

} // namespace karst
