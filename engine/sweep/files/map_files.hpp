#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace karst {

/// As people sort names: "level2" comes before "level10".
bool comes_naturally_before(std::string_view a, std::string_view b);

/// The files that a list of paths stands for, in order. A folder stands for the maps in it and in its subfolders, in
/// natural order. Hidden entries, links to folders, karst's tileset image and `outputs` are passed over there.
class MapFiles {
public:
    /// With `takes_any_file`, a folder's files need no extension of a map format.
    MapFiles(const std::vector<std::string>& paths, std::vector<std::filesystem::path> outputs, bool takes_any_file);

    /// Throws Error for a folder that cannot be listed or has no maps, and can then be called again.
    std::optional<std::string> next();
    /// Whether the last file was found in a folder, and not named.
    [[nodiscard]] bool is_from_folder() const { return is_from_folder_; }

    /// Files in folders that were left out for their extension.
    [[nodiscard]] std::uint64_t skipped() const { return skipped_; }

private:
    enum class Kind : std::uint8_t { given, file, folder };
    struct Entry {
        std::string path;
        Kind kind;
    };

    void list(const std::string& folder);
    [[nodiscard]] bool is_output(const std::filesystem::path& path) const;

    std::vector<Entry> pending_; ///< the last comes next
    std::vector<std::filesystem::path> outputs_;
    bool takes_any_file_;
    bool is_from_folder_ = false;
    std::string fruitless_folder_; ///< the given folder being walked, until a map turns up in it
    std::uint64_t skipped_ = 0;
};

} // namespace karst
