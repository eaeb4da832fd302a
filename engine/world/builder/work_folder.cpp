#include "engine/world/builder/work_folder.hpp"

#include "engine/core/error.hpp"
#include "engine/core/hash.hpp"
#include "engine/core/path.hpp"
#include "engine/core/text.hpp"
#include "engine/io/paths.hpp"

namespace karst {

namespace fs = std::filesystem;

namespace {

constexpr int work_format_version = 3;
constexpr std::string_view job_prefix = "job-";
constexpr std::string_view attempt_prefix = "attempt-";

fs::path made_folder(const std::string& output) {
    std::error_code error;
    if (output.empty() || is_stream(output))
        throw Error(concat("cannot write a world to ", in_quotes(output), ": it needs a regular file"));
    fs::path folder = path_of(WorkFolder::path_for(output));
    fs::create_directory(folder, error);
    if (error) throw Error(concat("cannot make the work folder ", folder.string(), ": ", error.message()));
    return folder;
}

} // namespace

std::string WorkFolder::path_for(const std::string& output) { return real_path(output) + ".part"; }

// The job is named by an empty file, which no kill or full disk can leave half written.
WorkFolder::WorkFolder(const std::string& output, std::string_view job)
    : output_(path_of(real_path(output))), folder_(made_folder(output)), lock_(folder_.string(), File::Mode::read) {
    if (lock_.try_lock() == File::Lock::busy) throw Error(concat("another karst is building ", output));
    const fs::path mark =
        folder_ / concat(job_prefix, work_format_version, '-', hash_text(hash_bytes(job.data(), job.size())));
    if (!fs::is_empty(folder_) && !fs::exists(mark))
        throw Error(concat(folder_.string(),
                           " holds other work: a world with another recipe, seed, size, tile or release of karst. ",
                           "Finish that, remove the folder, or choose another output"));
    const File created(mark.string(), File::Mode::append);
}

std::string WorkFolder::file(int attempt, std::size_t pass, std::string_view kind) const {
    return (folder_ / concat(attempt_prefix, attempt, '.', pass + 1, '.', kind)).string();
}

std::vector<fs::path> WorkFolder::files_of(std::string_view prefix) const {
    std::vector<fs::path> paths;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder_))
        if (entry.path().filename().string().starts_with(prefix)) paths.push_back(entry.path());
    return paths;
}

int WorkFolder::latest_attempt() const {
    std::uint64_t latest = 0;
    for (const fs::path& path : files_of(attempt_prefix)) {
        const std::string numbers = path.filename().string().substr(attempt_prefix.size());
        latest = std::max(latest, parse_unsigned(split(numbers, ".").front()).value_or(0));
    }
    return static_cast<int>(std::min<std::uint64_t>(latest, INT32_MAX));
}

void WorkFolder::remove_pass(int attempt, std::size_t pass) const {
    for (const fs::path& path : files_of(path_of(file(attempt, pass, "")).filename().string())) fs::remove(path);
}

void WorkFolder::deliver(const std::string& finished) const {
    std::error_code ignored; // files that a user put into the folder keep it alive
    inherit_permissions(finished, output_.string());
    fs::rename(path_of(finished), output_);
    for (const std::string_view prefix : {attempt_prefix, job_prefix})
        for (const fs::path& path : files_of(prefix)) fs::remove(path);
    fs::remove(folder_, ignored);
}

} // namespace karst
