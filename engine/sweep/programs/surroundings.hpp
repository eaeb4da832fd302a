#pragma once
// No portable call tells which files a program reads. So a checkpoint remembers all that lie near it.

#include <cstdint>
#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace karst {

/// Whether a file is a log, a result or checkpoint of karst, or an output of this process. No generator reads those.
bool is_by_product(const std::string& path);

/// Whether an absolute path is in /etc, /usr/lib or the like, which differ from one machine or moment to the next.
bool is_of_system(std::string_view path);

/// The files in and below the working folder, and the folders that a command names or names a file in.
class Surroundings {
public:
    /// Nothing, as for a recipe's steps.
    Surroundings() = default;
    /// Lists the files. Those in `output_folder` do not count.
    Surroundings(std::string_view command, const std::string& output_folder);

    /// Hashes them, once the program has run: a file that it has written meanwhile is no part of it.
    void take_hashes();

    /// One line, which tells no file's name.
    [[nodiscard]] std::string text() const;
    /// "rooms.json has changed" since an `earlier` text(); empty if nothing has. Results and notes gather in the
    /// working folder and wherever something is written, so a new file there counts only if it is among the `named`.
    [[nodiscard]] std::string change_since(std::string_view earlier,
                                           const std::map<std::string, std::string>& named) const;

private:
    struct Stamp {
        std::uintmax_t bytes = 0;
        std::filesystem::file_time_type written{};

        friend bool operator==(const Stamp&, const Stamp&) = default;
    };
    struct Listing {
        std::map<std::string, std::map<std::string, Stamp>> files; ///< by folder and name
        std::map<std::string, std::set<std::string>> subfolders;
        std::string cut_folder; ///< where the limit on files was reached; empty if it was not
    };
    struct Entry {
        std::string path; ///< a folder's ends in a slash, and its hash is that of its list of names
        std::string hash;
    };

    [[nodiscard]] Listing list() const;

    std::vector<std::filesystem::path> roots_;
    std::filesystem::path output_folder_;
    Listing listing_;
    std::map<std::string, Entry> entries_; ///< by the hash of the path
};

} // namespace karst
