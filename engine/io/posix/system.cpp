#include "engine/io/system.hpp"

#include <algorithm>
#include <ctime>
#include <filesystem>
#include <fstream>
#include <sys/resource.h>
#include <sys/utsname.h>
#include <unistd.h>

namespace karst {
namespace {

double cpu_seconds_of(int who) {
    rusage usage{};
    getrusage(who, &usage);
    return static_cast<double>(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           1e-6 * static_cast<double>(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec);
}

} // namespace

std::vector<std::string> program_arguments(int argc, char** argv) { return {argv + std::min(argc, 1), argv + argc}; }

long process_number() { return getpid(); }

SystemFacts system_facts() {
    utsname system{};
    uname(&system);
    SystemFacts facts{std::string(system.sysname) + ' ' + system.release, system.machine, ""};
    std::getline(std::ifstream("/proc/cpuinfo"), facts.cpuinfo, '\0');
    return facts;
}

std::uint64_t peak_memory_bytes() {
#ifdef __APPLE__
    constexpr std::uint64_t unit = 1;
#else
    constexpr std::uint64_t unit = 1024;
#endif
    rusage own{};
    rusage children{};
    getrusage(RUSAGE_SELF, &own);
    getrusage(RUSAGE_CHILDREN, &children);
    return unit * std::max(own.ru_maxrss, children.ru_maxrss);
}

std::string own_program_path() { return std::filesystem::read_symlink("/proc/self/exe").string(); }

double thread_cpu_seconds() {
    timespec time{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return static_cast<double>(time.tv_sec) + 1e-9 * static_cast<double>(time.tv_nsec);
}

double process_cpu_seconds() { return cpu_seconds_of(RUSAGE_SELF); }

double children_cpu_seconds() { return cpu_seconds_of(RUSAGE_CHILDREN); }

} // namespace karst
