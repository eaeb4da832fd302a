#pragma once

#include "engine/analysis/verdict.hpp"

#include <string>

namespace karst {

/// The columns that follow a level's name in a log: accepted, reasons, then a column a metric.
class VerdictColumns {
public:
    explicit VerdictColumns(MetricSet metrics);

    /// With a comma in front and a newline behind, as are the rows.
    [[nodiscard]] std::string header() const;
    void append_row(std::string& text, const Verdict& verdict, int width, int height) const;

private:
    std::vector<Metric> metrics_;
    std::vector<std::string> reason_names_;
};

/// The first line of a sweep's logs.
std::string attempt_log_header(MetricSet metrics);

void append_number(std::string& text, std::uint64_t number);

} // namespace karst
