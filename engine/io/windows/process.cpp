#include "engine/io/process.hpp"

#include "engine/core/error.hpp"

#include <cstdlib>

namespace karst {

void require_posix_shell(const std::string& purpose) { throw Error(purpose + " is not available on Windows"); }

void set_environment(const std::string& name, const std::string& value) { _putenv_s(name.c_str(), value.c_str()); }

std::optional<std::string> output_of_command(const std::string& command) {
    require_posix_shell(command);
    return std::nullopt;
}

std::optional<std::string> output_of_child(const std::function<std::string()>& work) {
    try {
        return work();
    } catch (const std::bad_alloc&) {
        return std::nullopt;
    }
}

} // namespace karst
