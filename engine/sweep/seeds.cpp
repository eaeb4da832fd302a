#include "engine/sweep/seeds.hpp"

#include "engine/core/error.hpp"
#include "engine/core/hash.hpp"
#include "engine/core/text.hpp"

#include <algorithm>

namespace karst {
namespace {

SeedRange parse_range(std::string_view text) {
    const std::size_t dots = text.find("..");
    const std::uint64_t first = parse_seed(text.substr(0, dots));
    const std::uint64_t last = dots == std::string_view::npos ? first : parse_seed(text.substr(dots + 2));
    if (last < first) throw Error(concat("the seeds ", first, "..", last, " run backwards"));
    return {first, last};
}

/// A spreadsheet's #N/A, #REF! or #NAME? is a lost seed, not a comment.
std::string_view without_comment(std::string_view line) {
    const std::size_t mark = line.find('#');
    if (mark == std::string_view::npos) return line;
    const std::string_view word = line.substr(mark, line.find_first_of(" ,;\t\"", mark) - mark);
    const bool is_error = word == "#N/A" || (word.size() > 3 && (word.ends_with('!') || word.ends_with('?')));
    return is_error ? line : line.substr(0, mark);
}

/// A line's fields, without the blanks and quotes that a spreadsheet puts round them.
std::vector<std::string_view> fields_of(std::string_view line) {
    std::vector<std::string_view> fields = split(without_comment(line), ",;\t");
    for (std::string_view& field : fields) {
        field = trim(field);
        if (field.size() >= 2 && field.starts_with('"') && field.ends_with('"'))
            field = field.substr(1, field.size() - 2);
    }
    return fields;
}

std::optional<std::size_t> seed_column(const std::vector<std::string_view>& fields) {
    for (std::size_t i = 0; i < fields.size(); ++i)
        if (const std::string name = lower_case(fields[i]); name == "seed" || name == "seeds") return i;
    return std::nullopt;
}

} // namespace

SeedSet::SeedSet(std::vector<SeedRange> ranges) {
    std::sort(ranges.begin(), ranges.end(), [](SeedRange a, SeedRange b) { return a.first < b.first; });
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
    throw Error(concat(in_quotes(text), " is not a seed: seeds are decimal numbers from 0 to ", UINT64_MAX));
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
        ranges.push_back(parse_range(part));
    }
    return SeedSet(std::move(ranges));
}

SeedSet parse_seed_file(std::string_view text, std::string_view source) {
    const std::vector<std::string_view> lines = split_lines(without_byte_order_mark(text));
    constexpr std::size_t max_title_lines = 16;
    std::optional<std::size_t> column;
    std::size_t line = 0;
    for (std::size_t i = 0; !column && i < std::min(lines.size(), max_title_lines); ++i) {
        column = seed_column(fields_of(lines[i]));
        if (column) line = i + 1;
    }
    std::vector<SeedRange> ranges;
    try {
        for (; line < lines.size(); ++line) {
            const std::vector<std::string_view> fields = fields_of(lines[line]);
            const bool is_blank = std::all_of(fields.begin(), fields.end(), [](auto field) { return field.empty(); });
            if (column && !is_blank && (*column >= fields.size() || fields[*column].empty()))
                throw Error("the row has no seed");
            for (std::size_t i = 0; i < fields.size(); ++i)
                if (i == column.value_or(i) && !fields[i].empty()) ranges.push_back(parse_range(fields[i]));
        }
    } catch (const Error& error) {
        throw Error(concat(source, ':', line + 1, ": ", error.what(),
                           column ? "" : " (a table needs a column headed \"seed\"; a comment starts with #)"));
    }
    if (ranges.empty()) throw Error(concat(source, " holds no seeds"));
    return SeedSet(std::move(ranges));
}

} // namespace karst
