#pragma once

#include "engine/core/geometry.hpp"
#include "tools/cli/command.hpp"

namespace karst::cli {

/// An option like `--size 80x45`, as x and y. Nothing if it was not given; throws Error if it is malformed.
std::optional<Point> size_option(const Arguments& arguments, const std::string& name, int most);

/// The same for `--at 0,120`.
std::optional<Point> position_option(const Arguments& arguments, const std::string& name, int most);

} // namespace karst::cli
