#pragma once

#include "tools/cli/command.hpp"

namespace karst::cli {

/// Whether the file starts as a seed pack does. False if it cannot be read.
bool is_pack_file(const std::string& path);

/// Makes a pack's levels again and prints what it finds. `arguments` holds speed_options().
Status verify_pack(const std::string& path, const Arguments& arguments);

} // namespace karst::cli
