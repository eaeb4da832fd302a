#include "engine/sweep/programs/surroundings.hpp"

#include "engine/core/path.hpp"
#include "engine/core/text.hpp"
#include "engine/io/input.hpp"
#include "engine/io/paths.hpp"
#include "engine/sweep/fingerprint.hpp"
#include "engine/sweep/programs/command_text.hpp"

#include <algorithm>
#include <array>
#include <fstream>
#include <utility>

namespace karst {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t max_listed_files = 10'000;
/// A larger file is known by its size and its time of change.
constexpr std::uintmax_t max_hashed_bytes = 1 << 20;
/// In place of the hash of what may change freely.
constexpr std::string_view any_content = "-";

template <std::size_t count> bool is_one_of(const std::string& name, const std::array<const char*, count>& names) {
    return std::find(names.begin(), names.end(), name) != names.end();
}

bool is_passed_over(const fs::path& name) { return name.string().starts_with('.') || name == "__pycache__"; }

std::string path_in(const std::string& folder, const std::string& name) {
    return (path_of(folder) / path_of(name)).lexically_normal().string();
}

} // namespace

bool is_by_product(const std::string& path) {
    const fs::path file = path_of(path);
    if (is_one_of(file.extension().string(), std::array{".log", ".out", ".err", ".part", ".sbatch"}))
        return file.filename() != "a.out";
    const FileIdentity identity = input_identity(path);
    if (is_reserved_output(path) || identity == output_identity("-") || identity == output_identity("/dev/stderr"))
        return true;
    std::string start(32, '\0');
    std::ifstream(file, std::ios::binary).read(start.data(), static_cast<std::streamsize>(start.size()));
    return start.starts_with("karst-checkpoint ") || start.find("\"karst-sweep\"") != std::string::npos;
}

bool is_of_system(std::string_view path) {
    constexpr std::array folders{"/bin/",  "/dev/", "/etc/",     "/lib/",         "/lib64/",
                                 "/proc/", "/sys/", "/usr/bin/", "/usr/include/", "/usr/lib/"};
    return std::any_of(folders.begin(), folders.end(), [&](const char* folder) { return path.starts_with(folder); });
}

Surroundings::Surroundings(std::string_view command, const std::string& output_folder) : roots_{"."} {
    for (const std::string& folder : folders_named_by(command)) roots_.push_back(path_of(folder));
    if (std::error_code absent; !output_folder.empty()) output_folder_ = fs::canonical(path_of(output_folder), absent);
    listing_ = list();
}

// Breadth first, so that the limit leaves out the deepest files. Folders are sorted, so that one which has two paths
// always gets the same.
Surroundings::Listing Surroundings::list() const {
    Listing listing;
    std::vector<fs::path> folders = roots_;
    std::set<fs::path> seen;
    std::size_t count = 0;
    for (std::size_t next = 0; next < folders.size() && listing.cut_folder.empty(); ++next) {
        std::error_code error;
        const fs::path folder = folders[next].lexically_normal();
        const fs::path real = fs::canonical(folder, error);
        if (error || !seen.insert(real).second) continue;
        if (next > 0 && (real == output_folder_ || is_of_system(real.string() + '/'))) continue;
        auto& files = listing.files[folder.string()];
        auto& subfolders = listing.subfolders[folder.string()];
        for (fs::directory_iterator at(folder, error); at != fs::directory_iterator(); at.increment(error)) {
            const fs::path name = at->path().filename();
            if (is_passed_over(name)) continue;
            if (++count > max_listed_files) {
                listing.cut_folder = folder.string();
                break;
            }
            if (at->is_directory(error)) subfolders.insert(name.string());
            if (at->is_regular_file(error)) files[name.string()] = {at->file_size(error), at->last_write_time(error)};
        }
        for (const std::string& name : subfolders) folders.push_back(folder / path_of(name));
    }
    return listing;
}

void Surroundings::take_hashes() {
    Listing before = std::exchange(listing_, list());
    const auto add = [&](const std::string& path, std::string_view hash) {
        entries_[short_hash(path)] = {path, std::string(hash)};
    };
    for (const auto& [folder, files] : listing_.files) {
        bool may_grow = folder == "." || folder == listing_.cut_folder;
        std::string names;
        for (const auto& [name, stamp] : files) {
            const std::string path = path_in(folder, name);
            const bool is_output = before.files[folder][name] != stamp || is_by_product(path);
            if (is_output)
                add(path, any_content);
            else if (stamp.bytes > max_hashed_bytes)
                add(path, short_hash(concat(stamp.bytes, ' ', std::int64_t(stamp.written.time_since_epoch().count()))));
            else
                add(path, short_hash_of_file(path));
            may_grow = may_grow || is_output;
            names += name + '/';
        }
        for (const std::string& name : listing_.subfolders[folder]) names += name + '/';
        add(path_in(folder, ""), may_grow ? std::string(any_content) : short_hash(names));
    }
}

std::string Surroundings::text() const {
    std::string text;
    for (const auto& [key, entry] : entries_) text += concat(text.empty() ? "" : " ", key, ':', entry.hash);
    return text;
}

std::string Surroundings::change_since(std::string_view earlier,
                                       const std::map<std::string, std::string>& named) const {
    if (earlier.empty()) return "";
    std::map<std::string, Entry> added = entries_;
    std::string vague;
    for (const std::string_view word : split(earlier, " ")) {
        const std::vector<std::string_view> key_and_hash = split(word, ":");
        const auto now = added.extract(std::string(key_and_hash.front()));
        if (key_and_hash.back() == any_content) continue;
        if (!now) {
            if (listing_.cut_folder.empty() && vague.empty()) vague = "a file near the generator is gone";
        } else if (const Entry& entry = now.mapped(); entry.hash != any_content && entry.hash != key_and_hash.back()) {
            if (path_of(entry.path).has_filename()) return printable(entry.path) + " has changed";
            vague = printable(entry.path) + " holds other files";
        }
    }
    for (const auto& [key, entry] : added)
        if (entry.hash != any_content && named.contains(entry.path)) return printable(entry.path) + " is new";
    return vague;
}

} // namespace karst
