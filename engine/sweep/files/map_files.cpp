#include "engine/sweep/files/map_files.hpp"

#include "engine/core/error.hpp"
#include "engine/core/path.hpp"
#include "engine/core/text.hpp"
#include "engine/formats/read/map_options.hpp"
#include "engine/formats/write/tiled_export.hpp"
#include "engine/io/paths.hpp"

#include <algorithm>
#include <utility>

namespace karst {

namespace fs = std::filesystem;

namespace {

bool is_digit(char c) { return c >= '0' && c <= '9'; }

/// Takes the digits off the front of a text, and returns them without leading zeros.
std::string_view take_number(std::string_view& text) {
    const std::string_view digits(text.begin(), std::find_if_not(text.begin(), text.end(), is_digit));
    text.remove_prefix(digits.size());
    return digits.substr(std::min(digits.find_first_not_of('0'), digits.size()));
}

} // namespace

bool comes_naturally_before(std::string_view a, std::string_view b) {
    std::string_view rest_a = a;
    std::string_view rest_b = b;
    while (!rest_a.empty() && !rest_b.empty()) {
        if (is_digit(rest_a[0]) && is_digit(rest_b[0])) {
            const std::string_view number_a = take_number(rest_a);
            const std::string_view number_b = take_number(rest_b);
            if (number_a != number_b)
                return std::pair(number_a.size(), number_a) < std::pair(number_b.size(), number_b);
        } else if (rest_a[0] != rest_b[0]) {
            return rest_a < rest_b;
        } else {
            rest_a.remove_prefix(1);
            rest_b.remove_prefix(1);
        }
    }
    return rest_a.empty() && rest_b.empty() ? a < b : rest_a.empty();
}

MapFiles::MapFiles(const std::vector<std::string>& paths, std::vector<fs::path> outputs, bool takes_any_file)
    : outputs_(std::move(outputs)), takes_any_file_(takes_any_file) {
    for (const std::string& path : paths) pending_.push_back({path, Kind::given});
    std::reverse(pending_.begin(), pending_.end());
}

bool MapFiles::is_output(const fs::path& path) const {
    return std::any_of(outputs_.begin(), outputs_.end(), [&](const fs::path& output) {
        std::error_code ignored; // what does not exist is no output
        return path.filename().native().starts_with(output.filename().native()) &&
               (path.extension() == ".part" || fs::equivalent(path, output, ignored));
    });
}

void MapFiles::list(const std::string& folder) {
    const auto first = static_cast<std::ptrdiff_t>(pending_.size());
    std::error_code error;
    for (fs::directory_iterator entry(path_of(folder), error); !error && entry != fs::directory_iterator();
         entry.increment(error)) {
        const std::string name = entry->path().filename().string();
        std::error_code ignored; // such an entry is reported when it is opened
        if (name.starts_with('.') || is_tileset_image_name(name) || is_output(entry->path())) continue;
        if (entry->is_directory(ignored)) {
            const std::string path = entry->path().string();
            if (real_path(path) == path) pending_.push_back({path, Kind::folder}); // a link could lead in a circle
        } else if ((takes_any_file_ || map_format_of_path(name)) && !entry->is_other(ignored)) {
            pending_.push_back({entry->path().string(), Kind::file});
        } else {
            ++skipped_;
        }
    }
    std::sort(pending_.begin() + first, pending_.end(),
              [](const Entry& a, const Entry& b) { return comes_naturally_before(b.path, a.path); });
    if (!error) return;
    fruitless_folder_.clear();
    throw Error(concat("cannot list ", folder, ": ", error.message()));
}

std::optional<std::string> MapFiles::next() {
    for (;;) {
        if (!fruitless_folder_.empty() && (pending_.empty() || pending_.back().kind == Kind::given))
            throw Error(concat(std::exchange(fruitless_folder_, ""),
                               ": no file in this folder has the extension of a map (", map_format_names,
                               "); --format reads every file"));
        if (pending_.empty()) return std::nullopt;
        Entry entry = std::move(pending_.back());
        pending_.pop_back();
        std::error_code ignored; // such a path is reported when it is opened
        if (entry.kind == Kind::given && entry.path != "-" && fs::is_directory(path_of(entry.path), ignored)) {
            fruitless_folder_ = entry.path;
        } else if (entry.kind != Kind::folder) {
            fruitless_folder_.clear();
            is_from_folder_ = entry.kind == Kind::file;
            return std::move(entry.path);
        }
        list(entry.path);
    }
}

} // namespace karst
