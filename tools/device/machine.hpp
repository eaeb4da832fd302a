#pragma once

#include <string>
#include <string_view>

namespace karst::device {

struct Machine {
    std::string cpu;
    int cores = 1;            ///< that this process may use
    std::string architecture; ///< that the program was built for
    std::string system;
    std::string compiler;
    std::string build_type;
    std::string karst_version;
    bool emulated = false; ///< known to be; not every emulator shows itself
};

Machine this_machine();

/// The CPU, and the board if there is one, in the text of Linux's /proc/cpuinfo. Empty if it names neither.
std::string cpu_name(std::string_view cpuinfo);

} // namespace karst::device
