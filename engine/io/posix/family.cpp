#include "engine/io/process.hpp"

#include <filesystem>
#include <fstream>
#include <unistd.h>

namespace karst {
namespace {

/// Adds a thread and all that it has started. False if one of them wants the CPU, or if Linux does not tell.
bool add_resting(const std::filesystem::path& thread, FamilyAtRest& family) {
    std::string stat;
    std::getline(std::ifstream(thread / "stat"), stat);
    const std::size_t name_end = stat.rfind(") ");
    if (name_end == std::string::npos || stat[name_end + 2] == 'R') return false;
    double running_ns = 0;
    double waiting_ns = 0;
    std::ifstream children(thread / "children");
    if (!children || !(std::ifstream(thread / "schedstat") >> running_ns >> waiting_ns)) return false;
    family.members += thread.filename().string() + ' ';
    family.busy_seconds += 1e-9 * (running_ns + waiting_ns);
    for (std::string child; children >> child;) {
        std::error_code error;
        for (std::filesystem::directory_iterator task("/proc/" + child + "/task", error), end; !error && task != end;
             task.increment(error))
            if (!add_resting(task->path(), family)) return false;
    }
    return true;
}

} // namespace

std::optional<FamilyAtRest> family_at_rest() {
    FamilyAtRest family;
    if (!add_resting("/proc/self/task/" + std::to_string(getpid()), family)) return std::nullopt;
    return family;
}

} // namespace karst
