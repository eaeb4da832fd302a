#include "engine/io/process.hpp"

#include "engine/core/text.hpp"

#include "engine/core/error.hpp"
#include "engine/io/signals.hpp"
#include <array>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdlib>

namespace karst {
namespace {

/// Up to the end of the pipe, whatever signals come meanwhile.
std::string drain(int descriptor) {
    std::string bytes;
    std::array<char, 4096> block{};
    for (ssize_t count = 0; (count = read(descriptor, block.data(), block.size())) != 0;) {
        if (count < 0 && errno != EINTR) break;
        if (count > 0) bytes.append(block.data(), static_cast<std::size_t>(count));
    }
    return bytes;
}

/// Never returns, so that the child runs none of its parent's destructors.
[[noreturn]] void send_and_exit(int descriptor, const std::function<std::string()>& work) {
    try {
        const std::string bytes = work();
        _exit(write(descriptor, bytes.data(), bytes.size()) == static_cast<ssize_t>(bytes.size()) ? 0 : 1);
    } catch (const std::exception&) {
        _exit(1);
    }
}

bool ends_well(pid_t child) {
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
    }
    return status == 0;
}

/// Kills the child if a stop is requested before it has anything to say.
void await_answer(pid_t child, int descriptor) {
    constexpr int look_ms = 50;
    for (pollfd waiting{descriptor, POLLIN, 0}; poll(&waiting, 1, look_ms) <= 0;)
        if (stop_requested()) kill(child, SIGKILL);
}

} // namespace

void require_posix_shell(const std::string& /*purpose*/) {}

void set_environment(const std::string& name, const std::string& value) { setenv(name.c_str(), value.c_str(), 1); }

std::optional<std::string> output_of_command(const std::string& command) {
    std::FILE* pipe = popen(command.c_str(), "r");
    if (pipe == nullptr) throw Error(concat("cannot start a shell: ", std::strerror(errno)));
    const std::string output = drain(fileno(pipe));
    return pclose(pipe) == 0 ? std::optional(output) : std::nullopt;
}

void open_in_browser(const std::string& address) {
#ifdef __APPLE__
    const std::string opener = "open";
#else
    // Without a display, xdg-open would start a browser in the terminal.
    const std::string opener = R"([ -n "$DISPLAY$WAYLAND_DISPLAY$BROWSER" ] && xdg-open)";
#endif
    output_of_command(concat("{ ", opener, " '", address, "'; } </dev/null >/dev/null 2>&1 &"));
}

std::optional<std::string> output_of_child(const std::function<std::string()>& work) {
    std::array<int, 2> ends{};
    const pid_t child = pipe(ends.data()) == 0 ? fork() : -1;
    if (child < 0) throw Error(concat("cannot start a process: ", std::strerror(errno)));
    if (child == 0) send_and_exit(ends[1], work);
    close(ends[1]);
    await_answer(child, ends[0]);
    const std::string output = drain(ends[0]);
    close(ends[0]);
    const bool is_whole = ends_well(child);
    if (stop_requested()) throw Stopped();
    return is_whole ? std::optional(output) : std::nullopt;
}

} // namespace karst
