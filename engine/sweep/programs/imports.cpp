#include "engine/sweep/programs/imports.hpp"

#include "engine/core/path.hpp"
#include "engine/sweep/programs/surroundings.hpp"

#include <algorithm>
#include <array>
#include <filesystem>
#include <fstream>
#include <set>

namespace karst {
namespace {

constexpr std::array script_extensions{".py",  ".js", ".mjs", ".cjs", ".ts", ".lua",  ".rb",  ".gd",  ".pl",
                                       ".php", ".jl", ".R",   ".tcl", ".sh", ".bash", ".ps1", ".bat", ".cmd"};
constexpr std::size_t max_followed_files = 512;
constexpr std::uintmax_t max_searched_bytes = 1 << 24;

std::string start_of_file(const std::string& path) {
    std::error_code absent;
    const std::uintmax_t bytes = std::min(std::filesystem::file_size(path_of(path), absent), max_searched_bytes);
    std::string text(static_cast<std::size_t>(bytes), '\0');
    std::ifstream(path_of(path), std::ios::binary).read(text.data(), static_cast<std::streamsize>(text.size()));
    return text;
}

bool is_of_path(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' || c == '-' ||
           c == '.' || c == '/';
}

/// The words with a dot before a small letter, in a script or a compiled program.
std::set<std::string> file_names_in(std::string_view bytes) {
    std::set<std::string> names;
    for (std::size_t dot = 0; (dot = bytes.find('.', dot)) != std::string_view::npos && dot + 1 < bytes.size(); ++dot) {
        if (bytes[dot + 1] < 'a' || bytes[dot + 1] > 'z') continue;
        std::size_t start = dot;
        while (start > 0 && is_of_path(bytes[start - 1])) --start;
        while (dot < bytes.size() && is_of_path(bytes[dot])) ++dot;
        const std::string_view name = bytes.substr(start, dot - start);
        if (is_of_system(name)) continue;
        names.emplace(name);
        names.emplace(name.substr(name.find_first_not_of('/'))); // as after "$(dirname $0)"
    }
    return names;
}

/// Each as a path, and again with slashes for the dots of a module's name.
std::set<std::string> paths_in(std::string_view script) {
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

bool has_script_extension(std::string_view path) {
    return std::any_of(script_extensions.begin(), script_extensions.end(),
                       [&](std::string_view extension) { return path.ends_with(extension); });
}

std::vector<std::string> with_imports(std::vector<std::string> paths) {
    namespace fs = std::filesystem;
    const auto add = [&](const fs::path& candidate) {
        const std::string path = candidate.lexically_normal().string();
        if (std::error_code absent; paths.size() < max_followed_files && fs::is_regular_file(candidate, absent) &&
                                    std::find(paths.begin(), paths.end(), path) == paths.end() && !is_by_product(path))
            paths.push_back(path);
    };
    const auto folders_for = [&](std::size_t file) {
        return std::set<fs::path>{path_of(paths[file]).parent_path(), path_of(paths[0]).parent_path(), {}};
    };
    for (std::size_t next = 0; next < paths.size(); ++next) {
        if (!has_script_extension(paths[next])) continue;
        const std::string extension = path_of(paths[next]).extension().string();
        const std::set<fs::path> folders = folders_for(next);
        for (const std::string& word : paths_in(start_of_file(paths[next])))
            for (const fs::path& folder : folders) {
                add(folder / (word.ends_with(extension) ? word : word + extension));
                if (std::error_code absent; fs::is_directory(folder / word, absent))
                    for (const char* stem : {"__init__", "index", "init"}) add(folder / word / (stem + extension));
            }
    }
    for (std::size_t next = 0, count = paths.size(); next < count; ++next) {
        const std::set<fs::path> folders = folders_for(next);
        for (const std::string& name : file_names_in(start_of_file(paths[next])))
            for (const fs::path& folder : folders) add(folder / name);
    }
    return paths;
}

} // namespace karst
