#include "engine/sweep/imprint.hpp"

#include "engine/core/text.hpp"

#include <algorithm>

namespace karst {
namespace {

/// Null if the maps agree wherever both have the key.
template <class Map> const typename Map::key_type* first_conflict(const Map& a, const Map& b) {
    for (const auto& [key, value] : a)
        if (const auto other = b.find(key); other != b.end() && other->second != value) return &key;
    return nullptr;
}

} // namespace

void Witnesses::add(std::uint64_t seed, bool is_accepted, std::uint64_t hash) {
    SampleLevels& kind = is_accepted ? accepted : rejected;
    kind[seed] = hash;
    if (kind.size() <= most_of_a_kind) return;
    const auto highest = std::max_element(kind.begin(), kind.end(), [](const auto& a, const auto& b) {
        return seed_digest(a.first) < seed_digest(b.first);
    });
    bars[is_accepted ? 1 : 0] = seed_digest(highest->first);
    kind.erase(highest);
}

void Witnesses::merge(const Witnesses& other) {
    for (const bool is_accepted : {true, false})
        for (const auto& level : is_accepted ? other.accepted : other.rejected)
            offer(level.first, is_accepted, [&] { return level.second; });
}

SeedSet Imprint::sample_for(const SeedSet& seeds) {
    constexpr std::uint64_t few = 4;
    std::vector<SeedRange> ranges = SeedCursor(seeds).take(few).ranges();
    ranges.push_back({1, few});
    return SeedSet(std::move(ranges));
}

SeedSet Imprint::sampled_seeds() const {
    SeedSet seeds;
    for (const auto& level : levels) seeds.append({level.first, level.first});
    return seeds;
}

std::string Imprint::changed_level(const Imprint& other) const {
    const std::uint64_t* seed = first_conflict(levels, other.levels);
    return seed != nullptr ? concat("seed ", *seed, " gives another level") : "";
}

std::string Imprint::changed_file(const Imprint& other) const {
    const std::string* path = first_conflict(files, other.files);
    return path != nullptr ? printable(*path) + " has changed" : "";
}

bool Imprint::shares_a_level(const Imprint& other) const {
    return std::any_of(levels.begin(), levels.end(),
                       [&](const auto& level) { return level.second != 0 && other.levels.contains(level.first); });
}

void Imprint::merge(const Imprint& other) {
    constexpr std::size_t most_levels = 32;
    levels.insert(other.levels.begin(), other.levels.end());
    while (levels.size() > most_levels) levels.erase(std::prev(levels.end()));
    files.insert(other.files.begin(), other.files.end());
    timeout_seconds = std::max(timeout_seconds, other.timeout_seconds);
    if (doubt.empty()) doubt = other.doubt;
}

} // namespace karst
