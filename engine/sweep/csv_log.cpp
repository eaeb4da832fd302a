#include "engine/sweep/csv_log.hpp"

#include "engine/core/text.hpp"

#include <bit>
#include <charconv>
#include <cstdlib>

namespace karst {
namespace {

/// A fraction to six decimals, rounded, in integers: the same on every platform, and far quicker than printf.
void append_metric(std::string& text, std::int64_t value, Per per, int width, int height) {
    constexpr std::uint64_t million = 1'000'000;
    if (value < 0) text += '-';
    const auto size = static_cast<std::uint64_t>(std::abs(value));
    if (per == Per::one) return append_number(text, size);
    const auto whole = static_cast<std::uint64_t>(denominator(per, width, height));
    const std::uint64_t millionths = whole == million ? size : (size * million + whole / 2) / whole;
    append_number(text, millionths / million);
    append_number(text, million + millionths % million);
    text[text.size() - 7] = '.';
}

} // namespace

void append_number(std::string& text, std::uint64_t number) {
    std::array<char, 20> digits{};
    const char* end = std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr;
    text.append(digits.data(), static_cast<std::size_t>(end - digits.data()));
}

std::string reason_names(const std::vector<Reason>& reasons, const Rules& rules) {
    std::string text;
    for (const Reason reason : reasons) text.append(text.empty() ? "" : " ").append(rules.name_of(reason));
    return text;
}

std::string VerdictColumns::header() const {
    std::string text = ",accepted,reasons";
    for (const Metric metric : metrics_) text += concat(',', rules_->name_of(metric));
    return text + '\n';
}

std::string attempt_log_header(const Rules& rules, const MetricSet& metrics, int floors) {
    return (floors > 1 ? "seed,attempt,floor" : "seed,attempt") + VerdictColumns(rules, metrics).header();
}

void VerdictColumns::append_row(std::string& text, const Verdict& verdict, int width, int height) const {
    text += verdict.accepted() ? ",1," : ",0,";
    for (const Reason reason : verdict.reasons) {
        if (reason != verdict.reasons.front()) text += ' ';
        text += rules_->check_of(reason);
        if (!reason.side_name().empty()) (text += '.') += reason.side_name();
    }
    for (const Metric metric : metrics_) {
        text += ',';
        if (const auto value = verdict.metrics[metric]) append_metric(text, *value, rules_->per(metric), width, height);
    }
    text += '\n';
}

} // namespace karst
