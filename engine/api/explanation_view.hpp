#pragma once

#include "engine/metrics/judge.hpp"

#include <deque>
#include <karst/karst.h>

namespace karst::api {

/// An explanation as C reads it.
class ExplanationView {
public:
    /// `floor` is that of its level.
    const karst_explanation* show(const Explanation& explanation, const Rules& rules, int floor);

private:
    const char* keep(std::string text) { return texts_.emplace_back(std::move(text)).c_str(); }
    const karst_point* keep(const std::vector<Point>& cells);
    const karst_play* keep(const std::optional<Walkthrough>& play, int floor);

    karst_explanation view_{};
    std::vector<karst_evidence> evidence_;
    std::vector<const char*> why_;
    // Growing a deque moves nothing.
    std::deque<std::string> texts_;
    std::deque<std::vector<karst_point>> cells_;
    std::deque<std::vector<karst_event>> events_;
    std::deque<std::vector<std::int32_t>> numbers_;
    std::deque<karst_play> plays_;
};

} // namespace karst::api
