#include "engine/formats/read/editors/linked_files.hpp"

#include "engine/core/error.hpp"
#include "engine/core/path.hpp"
#include "engine/core/text.hpp"
#include "engine/io/input.hpp"
#include "engine/io/paths.hpp"

#include <algorithm>
#include <filesystem>

namespace karst {

std::string LinkedFiles::path_from(std::string_view referrer, std::string_view source) {
    std::string relative(source);
    std::replace(relative.begin(), relative.end(), '\\', '/');
    const std::string path = (path_of(referrer).parent_path() / path_of(relative)).string();
    return path == "-" ? "./-" : path;
}

void LinkedFiles::protect(const std::string& path) const {
    try {
        if (!options_.read_linked) protect_input(path);
    } catch (const Error& error) {
        throw std::runtime_error(error.what());
    }
}

std::string LinkedFiles::read(const std::string& path) {
    protect(path);
    if (!options_.read_linked && is_stream(path)) throw Error(concat("cannot read ", path, ": it is no plain file"));
    const std::string bytes = options_.read_linked ? options_.read_linked(path) : read_file(path, bytes_left_);
    bytes_left_ -= std::min(bytes.size(), bytes_left_);
    return std::string(text_of_file(bytes, path));
}

} // namespace karst
