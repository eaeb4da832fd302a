#pragma once

#include "engine/formats/read/map_options.hpp"

namespace karst {

/// Reads the files that one map refers to. They are inputs like the map itself, so no output may replace one. That
/// fault ends the whole run and not just the level, so it is thrown as a std::runtime_error that is no Error.
class LinkedFiles {
public:
    /// The options must outlive it.
    explicit LinkedFiles(const MapOptions& options) : options_(options) {}

    /// Where `source` leads when the file `referrer` names it.
    static std::string path_from(std::string_view referrer, std::string_view source);

    /// Without a byte-order mark. Throws Error for what is no plain file, and past max_map_bytes in all.
    std::string read(const std::string& path);
    /// For a file that the map needs although karst does not, such as an image.
    void protect(const std::string& path) const;

private:
    const MapOptions& options_;
    std::size_t bytes_left_ = max_map_bytes;
};

} // namespace karst
