#include "engine/sweep/pack_row.hpp"

#include "engine/core/hash.hpp"
#include "engine/pack/pack_reader.hpp"
#include "engine/sweep/csv_log.hpp"

#include <fmt/format.h> // defines format_to, which clang 18 and later cannot link from a libfmt built by g++

namespace karst {
namespace {

/// Returns its made_level_hash().
std::uint64_t append_level_fields(std::string& text, const Outcome& outcome, const Rules& rules) {
    const std::uint64_t hash = level_hash(outcome.level);
    append_number(text += R"("attempt": )", outcome.attempt);
    text.append(R"(, "hash": ")").append(hash_text(hash));
    const std::uint64_t undeclared = undeclared_hash(outcome.level, *rules.legend);
    if (undeclared != 0) text.append(R"(", "undeclared": ")").append(hash_text(undeclared));
    text.append(R"(", "metrics": {)");
    for (const auto& [metric, value] : outcome.verdict.metrics) {
        text.append(text.ends_with('{') ? "\"" : ", \"").append(rules.name_of(metric)).append("\": ");
        const std::int64_t whole = denominator(rules.per(metric), outcome.level.width(), outcome.level.height());
        if (rules.per(metric) != Per::one)
            fmt::format_to(std::back_inserter(text), "{}", static_cast<double>(value) / static_cast<double>(whole));
        else
            text += fmt::format_int(value).c_str();
    }
    text += "}}";
    return hash ^ undeclared;
}

} // namespace

std::uint64_t run_hash(const std::vector<std::uint64_t>& floor_hashes) {
    return hash_bytes(floor_hashes.data(), floor_hashes.size() * sizeof(std::uint64_t));
}

void PackRows::add(const Outcome& outcome, const Rules& rules, int floors) {
    if (floors == 1) {
        append_number(text_ += R"(    {"seed": ")", outcome.seed);
        const std::uint64_t hash = append_level_fields(text_ += R"(", )", outcome, rules);
        return rows_.push_back({hash, text_.size()});
    }
    if (outcome.floor == 1) {
        run_text_.clear();
        run_hashes_.clear();
    }
    run_hashes_.push_back(append_level_fields(run_text_ += outcome.floor == 1 ? "{" : ", {", outcome, rules));
    if (outcome.floor < floors) return;
    const std::uint64_t hash = run_hash(run_hashes_);
    add(hash,
        fmt::format(R"(    {{"seed": "{}", "hash": "{}", "floors": [{}]}})", outcome.seed, hash_text(hash), run_text_));
}

void PackRows::add(std::uint64_t hash, std::string_view line) { rows_.push_back({hash, text_.append(line).size()}); }

void PackRows::clear() {
    text_.clear();
    rows_.clear();
}

std::string_view PackRows::line(std::size_t row) const {
    const std::size_t start = row > 0 ? rows_[row - 1].end : 0;
    return std::string_view(text_).substr(start, rows_[row].end - start);
}

} // namespace karst
