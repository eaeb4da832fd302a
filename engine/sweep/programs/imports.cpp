#include "engine/sweep/programs/imports.hpp"

#include "engine/core/path.hpp"

#include <algorithm>
#include <array>
#include <filesystem>
#include <fstream>
#include <set>

namespace karst {
namespace {

/// A word in a data file is no import, and might name an output.
constexpr std::array script_extensions{".py",  ".js", ".mjs", ".cjs", ".ts", ".lua",  ".rb",  ".gd",  ".pl",
                                       ".php", ".jl", ".R",   ".tcl", ".sh", ".bash", ".ps1", ".bat", ".cmd"};
constexpr std::size_t max_followed_files = 512;
constexpr std::size_t max_script_bytes = std::size_t{1} << 20;

/// Empty for a file that is no text.
std::string start_of_script(const std::filesystem::path& path) {
    std::string text(max_script_bytes, '\0');
    std::ifstream file(path, std::ios::binary);
    file.read(text.data(), static_cast<std::streamsize>(text.size()));
    text.resize(static_cast<std::size_t>(file.gcount()));
    return text.find('\0') == std::string::npos ? text : "";
}

/// Each as a path, and again with slashes for the dots of a module's name.
std::set<std::string> paths_in(std::string_view script) {
    const auto is_of_path = [](char c) {
        return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' || c == '-' ||
               c == '.' || c == '/';
    };
    std::set<std::string> paths;
    std::string package; // of Python's `from PACKAGE import MODULE`, on this line
    std::string before;
    for (auto at = script.begin(); at != script.end();) {
        if (*at == '\n') package.clear();
        const auto end = std::find_if_not(at, script.end(), is_of_path);
        std::string word(at, end);
        at = word.empty() ? at + 1 : end;
        if (word.empty()) continue;
        word.erase(0, word.find_first_not_of('/')); // as after "$(dirname $0)"
        paths.insert(word);
        std::string module = word.substr(std::min(word.find_first_not_of('.'), word.size()));
        std::replace(module.begin(), module.end(), '.', '/');
        if (word.starts_with("..") && !word.starts_with("../")) module.insert(0, "../");
        if (!module.starts_with('/')) paths.insert({module, package + module});
        if (before == "from" && !module.empty() && !module.starts_with('/')) package = module + '/';
        before = word;
    }
    paths.erase("");
    return paths;
}

} // namespace

std::vector<std::string> with_imports(std::vector<std::string> paths) {
    namespace fs = std::filesystem;
    for (std::size_t next = 0; next < paths.size() && paths.size() < max_followed_files; ++next) {
        const fs::path script = path_of(paths[next]);
        const std::string extension = script.extension().string();
        if (std::find(script_extensions.begin(), script_extensions.end(), extension) == script_extensions.end())
            continue;
        const auto add = [&](const fs::path& candidate) {
            const std::string path = candidate.lexically_normal().string();
            if (std::error_code absent;
                fs::is_regular_file(candidate, absent) && std::find(paths.begin(), paths.end(), path) == paths.end())
                paths.push_back(path);
        };
        const std::set<fs::path> folders{script.parent_path(), path_of(paths[0]).parent_path(), {}};
        for (const std::string& word : paths_in(start_of_script(script)))
            for (const fs::path& folder : folders) {
                add(folder / (word.ends_with(extension) ? word : word + extension));
                if (std::error_code absent; fs::is_directory(folder / word, absent))
                    for (const char* stem : {"__init__", "index", "init"}) add(folder / word / (stem + extension));
            }
    }
    return paths;
}

} // namespace karst
