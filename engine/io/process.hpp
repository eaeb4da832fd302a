#pragma once
// Other processes. They share this one's standard error.

#include <functional>
#include <optional>
#include <string>

namespace karst {

/// Throws an Error that names `purpose` if this system has no POSIX shell.
void require_posix_shell(const std::string& purpose);

/// For the processes that start from now on. There must be no other threads.
void set_environment(const std::string& name, const std::string& value);

/// What a shell command prints; nothing if it fails. Throws Error if no shell starts.
std::optional<std::string> output_of_command(const std::string& command);

/// Asks the desktop, if there is one, to show a page, and does not wait. The address must hold no quote.
void open_in_browser(const std::string& address);

/// What `work` returns in a copy of this process, which must have no threads yet. Nothing if it throws or is killed.
/// Throws Error if the copy cannot start, and Stopped if a stop is requested meanwhile.
/// Windows cannot copy a process, so there the work is done in this one.
std::optional<std::string> output_of_child(const std::function<std::string()>& work);

/// This process's first thread and all the processes below it, at a moment when none of them wants the CPU.
struct FamilyAtRest {
    std::string members;     ///< tells whether they are still the same
    double busy_seconds = 0; ///< for which they have had the CPU or waited for it, all told
};

/// Nothing at other moments, and on other systems than Linux. Ask from another thread.
std::optional<FamilyAtRest> family_at_rest();

} // namespace karst
