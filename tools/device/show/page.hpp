#pragma once

#include "tools/device/show/text.hpp"

namespace karst::device {

/// Gives a card for each of the slowest calls of the report's recipe of that number.
using SlowCards = std::function<std::string(std::size_t recipe)>;

/// What `bench --html` writes. Every device is held against this report's budget.
std::string bench_page(const Report& report, const std::vector<Baseline>& others, const std::vector<Finding>& findings,
                       const SlowCards& slow_cards);

/// Makes the job's slowest levels again, and draws them. `command_for` gives the command that shows one.
std::string slow_cards(const Job& job, const RecipeCost& cost,
                       const std::function<std::string(const SlowSeed&)>& command_for);

} // namespace karst::device
