#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace karst {

bool has_script_extension(std::string_view path);

/// Adds to some files the scripts that they name, and so on. It parses no language: any word of a script counts that
/// leads, from the script's folder or the working folder, to a file with the script's own extension. So it finds what
/// `import rooms.shapes`, `require('./rooms')` and `. lib.sh` load, and it may find more.
/// Then it adds the data: files whose name, with its extension, stands in a script or in one of the given files.
std::vector<std::string> with_imports(std::vector<std::string> paths);

} // namespace karst
