#pragma once

#include "tools/device/report.hpp"

namespace karst::device {

/// A histogram of one recipe's times, on an axis that has room for the budget and for all of `beside`.
std::string spread_chart(const RecipeCost& cost, const std::vector<const RecipeCost*>& beside, const Budget& budget);

} // namespace karst::device
