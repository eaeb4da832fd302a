#pragma once

#include <string>
#include <vector>

namespace karst {

/// Adds to some files the scripts that they name, and so on. It parses no language: any word of a script counts that
/// leads, from the script's folder or the working folder, to a file with the script's own extension. So it finds what
/// `import rooms.shapes`, `require('./rooms')` and `. lib.sh` load, and it may find more.
std::vector<std::string> with_imports(std::vector<std::string> paths);

} // namespace karst
