#include "engine/io/process.hpp"

#include "engine/core/error.hpp"
#include "engine/io/windows/win32.hpp"

#include <cstdlib>
#include <shellapi.h>

namespace karst {

void require_posix_shell(const std::string& purpose) { throw Error(purpose + " is not available on Windows"); }

void set_environment(const std::string& name, const std::string& value) { _putenv_s(name.c_str(), value.c_str()); }

std::optional<std::string> output_of_command(const std::string& command) {
    require_posix_shell(command);
    return std::nullopt;
}

void open_in_browser(const std::string& address) {
    ShellExecuteA(nullptr, "open", address.c_str(), nullptr, nullptr, SW_SHOWNORMAL);
}

std::optional<std::string> output_of_child(const std::function<std::string()>& work) {
    try {
        return work();
    } catch (const std::bad_alloc&) {
        return std::nullopt;
    }
}

std::optional<FamilyAtRest> family_at_rest() { return std::nullopt; }

} // namespace karst
