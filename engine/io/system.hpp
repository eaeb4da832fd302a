#pragma once
// What the system says about itself and this process.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace karst {

/// Those of main() after the program's name, in UTF-8. Where the shell leaves wildcards to programs, they are expanded.
std::vector<std::string> program_arguments(int argc, char** argv);

long process_number();

struct SystemFacts {
    std::string name;      ///< with its version, as in "Linux 6.1.0"
    std::string processor; ///< as in "x86_64"
    std::string cpuinfo;   ///< the CPU, described as Linux does; empty if unknown
};

SystemFacts system_facts();

/// The most memory that this process, or one that it has waited for, has held.
std::uint64_t peak_memory_bytes();

/// The processor time that the calling thread has had.
double thread_cpu_seconds();
/// That of all threads.
double process_cpu_seconds();
/// That of the processes which this one has waited for, and of theirs in turn. On Windows it is 0.
double children_cpu_seconds();

/// The file of the running program. Throws if the system does not tell it.
std::string own_program_path();

/// How many cores' worth of time a container allows this process, rounded up; nothing if it has no limit.
/// The system's files are looked for below `root`.
std::optional<int> cpu_quota(const std::string& root = "");

} // namespace karst
