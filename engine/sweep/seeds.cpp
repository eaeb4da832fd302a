#include "engine/sweep/seeds.hpp"

#include "engine/core/error.hpp"
#include "engine/core/hash.hpp"
#include "engine/core/text.hpp"

#include <algorithm>

namespace karst {

namespace {

std::string seed_advice(std::string_view text) {
    if (text.find("E+") != std::string_view::npos)
        return ". A spreadsheet has rounded it; import the seeds' column as text";
    const auto size = text.starts_with('-') ? parse_unsigned(text.substr(1)) : std::nullopt;
    if (!size) return "";
    // The lowest int of .NET has no opposite.
    if (*size == std::uint64_t{1} << 31)
        return concat(". For the same numbers type ", *size, " with rng python, or ", *size - 1, " with dotnet");
    return concat(". With rng python or dotnet, type ", *size, " for the same numbers");
}

} // namespace

SeedSet::SeedSet(std::vector<SeedRange> ranges) {
    std::sort(ranges.begin(), ranges.end(), [](SeedRange a, SeedRange b) { return a.first < b.first; });
    ranges_.reserve(ranges.size());
    for (SeedRange range : ranges) {
        if (!ranges_.empty() && range.last <= ranges_.back().last) continue;
        if (!ranges_.empty()) range.first = std::max(range.first, ranges_.back().last + 1);
        append(range);
    }
}

void SeedSet::append(SeedRange range) {
    if (range.last - range.first >= max_sweep_seeds - size_)
        throw Error(concat("a sweep takes at most 2^48 = ", max_sweep_seeds, " seeds"));
    size_ += range.last - range.first + 1;
    if (!ranges_.empty() && ranges_.back().last + 1 == range.first)
        ranges_.back().last = range.last;
    else
        ranges_.push_back(range);
}

bool SeedSet::contains(std::uint64_t seed) const {
    const auto range =
        std::partition_point(ranges_.begin(), ranges_.end(), [seed](SeedRange one) { return one.last < seed; });
    return range != ranges_.end() && range->first <= seed;
}

SeedSet SeedSet::with(const SeedSet& other) const {
    if (ranges_.empty() || *this == other) return other;
    std::vector<SeedRange> ranges = ranges_;
    ranges.insert(ranges.end(), other.ranges_.begin(), other.ranges_.end());
    return SeedSet(std::move(ranges));
}

SeedSet SeedSet::without(const SeedSet& other) const {
    SeedSet rest;
    auto hole = other.ranges_.begin();
    for (SeedRange range : ranges_) {
        bool has_end = true;
        for (; hole != other.ranges_.end() && hole->first <= range.last; ++hole) {
            if (hole->first > range.first) rest.append({range.first, hole->first - 1});
            has_end = hole->last < range.last;
            if (!has_end) break; // this hole may reach into the next range too
            range.first = std::max(range.first, hole->last + 1);
        }
        if (has_end) rest.append(range);
    }
    return rest;
}

SeedSet SeedSet::shard(std::uint64_t index, std::uint64_t count) const {
    const std::uint64_t longer_parts = size_ % count;
    SeedCursor cursor(*this);
    cursor.take(size_ / count * index + std::min(index, longer_parts));
    return cursor.take(size_ / count + (index < longer_parts ? 1 : 0));
}

std::string SeedSet::text(std::size_t most) const {
    std::string text = ranges_.empty() ? "none" : "";
    for (std::size_t i = 0; i < std::min(ranges_.size(), most); ++i) {
        text += concat(i > 0 ? ", " : "", ranges_[i].first);
        if (ranges_[i].last != ranges_[i].first) text += concat("..", ranges_[i].last);
    }
    return ranges_.size() > most ? concat(text, " and ", ranges_.size() - most, " more ranges") : text;
}

SeedSet SeedCursor::take(std::uint64_t count) {
    SeedSet part;
    while (part.size() < count && range_ < ranges_.size()) {
        const std::uint64_t first = ranges_[range_].first + taken_;
        const std::uint64_t last = first + std::min(count - part.size() - 1, ranges_[range_].last - first);
        part.append({first, last});
        taken_ += last - first + 1;
        if (last == ranges_[range_].last) {
            ++range_;
            taken_ = 0;
        }
    }
    return part;
}

std::uint64_t parse_seed(std::string_view text) {
    if (const auto seed = parse_unsigned(trim(text))) return *seed;
    throw Error(concat(in_quotes(text), " is not a seed: seeds are decimal numbers from 0 to ", UINT64_MAX,
                       seed_advice(trim(text))));
}

SeedRange parse_seed_range(std::string_view text) {
    const std::size_t dots = text.find("..");
    const std::uint64_t first = parse_seed(text.substr(0, dots));
    const std::uint64_t last = dots == std::string_view::npos ? first : parse_seed(text.substr(dots + 2));
    if (last < first) throw Error(concat("the seeds ", first, "..", last, " run backwards"));
    return {first, last};
}

std::uint64_t seed_from_text(std::string_view text) { return hash_bytes(text.data(), text.size()); }

SeedSet parse_seeds(std::string_view text) {
    std::vector<SeedRange> ranges;
    for (const std::string_view part : split(text, ",")) {
        // 1,000,000 would be the seeds 1 and 0.
        if (part.data() != text.data() && part.size() == 3 && parse_unsigned(part) &&
            (part[0] == '0' || text.find("..") != std::string_view::npos))
            throw Error(
                concat(in_quotes(text),
                       " is ambiguous: write numbers without separators, or put a space after each comma of a list"));
        ranges.push_back(parse_seed_range(part));
    }
    return SeedSet(std::move(ranges));
}

} // namespace karst
