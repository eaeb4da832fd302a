#include "tools/device/first_call.hpp"

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/recipe/generator.hpp"
#include "tools/device/clock.hpp"

#include <cerrno>
#include <cstring>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

namespace karst::device {
namespace {

#ifdef __APPLE__
constexpr std::uint64_t maxrss_unit = 1;
#else
constexpr std::uint64_t maxrss_unit = 1024;
#endif

FirstCall make_levels(const Recipe& recipe, const SeedSet& seeds, const Backend& backend, double seconds) {
    const Stopwatch watch;
    Generator generator(recipe, backend);
    generator.generate(seeds.ranges().front().first);
    const double first = watch.seconds();

    SeedCursor cursor(seeds);
    for (SeedSet next = cursor.take(1); next.size() > 0 && watch.seconds() < seconds; next = cursor.take(1))
        generator.generate(next.ranges().front().first);
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    return {first, maxrss_unit * usage.ru_maxrss};
}

/// Never returns, so that the child runs none of its parent's destructors.
[[noreturn]] void send_and_exit(int pipe_end, const std::function<FirstCall()>& measure) {
    try {
        const FirstCall result = measure();
        _exit(write(pipe_end, &result, sizeof result) == sizeof result ? 0 : 1);
    } catch (const std::exception&) {
        _exit(1);
    }
}

} // namespace

FirstCall measure_first_call(const Recipe& recipe, const SeedSet& seeds, const Backend& backend, double seconds) {
    std::array<int, 2> ends{};
    const pid_t child = pipe(ends.data()) == 0 ? fork() : -1;
    if (child < 0) throw Error(concat("cannot start a process to time the first call: ", std::strerror(errno)));
    if (child == 0) send_and_exit(ends[1], [&] { return make_levels(recipe, seeds, backend, seconds); });

    close(ends[1]);
    FirstCall result;
    ssize_t received = 0;
    do received = read(ends[0], &result, sizeof result);
    while (received < 0 && errno == EINTR);
    close(ends[0]);
    waitpid(child, nullptr, 0);
    if (received != sizeof result)
        throw Error(concat("cannot make a ", recipe.width, 'x', recipe.height,
                           " level: the process ran out of memory or was killed"));
    return result;
}

} // namespace karst::device
