#pragma once

#include "tools/cli/command.hpp"

namespace karst::cli {

/// Makes a pack's levels again and prints what it finds. `arguments` holds speed_options().
Status verify_pack(const std::string& path, const Arguments& arguments);

} // namespace karst::cli
