#pragma once

#include "engine/metrics/rules.hpp"

#include <string>

namespace karst {

/// The columns that follow a level's name in a log: accepted, reasons, then a column a metric.
class VerdictColumns {
public:
    /// The rules must outlive it.
    VerdictColumns(const Rules& rules, const MetricSet& metrics) : rules_(&rules), metrics_(metrics_in(metrics)) {}

    /// With a comma in front and a newline behind, as are the rows.
    [[nodiscard]] std::string header() const;
    void append_row(std::string& text, const Verdict& verdict, int width, int height) const;

private:
    const Rules* rules_;
    std::vector<Metric> metrics_;
};

/// The first line of a sweep's logs.
std::string attempt_log_header(const Rules& rules, const MetricSet& metrics, int floors);

/// "soft_lock open.max"
std::string reason_names(const std::vector<Reason>& reasons, const Rules& rules);

void append_number(std::string& text, std::uint64_t number);

} // namespace karst
