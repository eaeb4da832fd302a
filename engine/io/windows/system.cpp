#include "engine/io/system.hpp"

#include "engine/io/windows/win32.hpp"

#include <array>
#include <psapi.h>

// The C runtime's, which no header declares.
// NOLINTNEXTLINE(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" int __wgetmainargs(int* count, wchar_t*** words, wchar_t*** environment, int expands, int* start_info);

namespace karst {
namespace {

std::string registry_text(const wchar_t* key, const wchar_t* name) {
    std::array<wchar_t, 256> text{};
    DWORD bytes = sizeof text;
    RegGetValueW(HKEY_LOCAL_MACHINE, key, name, RRF_RT_REG_SZ, nullptr, text.data(), &bytes);
    return narrow(text.data());
}

double cpu_seconds_by(decltype(&GetThreadTimes) get_times, HANDLE whose) {
    FILETIME unused{};
    FILETIME kernel{};
    FILETIME user{};
    get_times(whose, &unused, &unused, &kernel, &user);
    const auto seconds = [](FILETIME time) { return 1e-7 * (0x1p32 * time.dwHighDateTime + time.dwLowDateTime); };
    return seconds(kernel) + seconds(user);
}

} // namespace

std::vector<std::string> program_arguments(int /*argc*/, char** /*argv*/) {
    int count = 0;
    int start_info = 0;
    wchar_t** words = nullptr;
    wchar_t** environment = nullptr;
    __wgetmainargs(&count, &words, &environment, 1, &start_info);
    std::vector<std::string> arguments;
    for (int i = 1; i < count; ++i) arguments.push_back(narrow(words[i]));
    return arguments;
}

long process_number() { return static_cast<long>(GetCurrentProcessId()); }

SystemFacts system_facts() {
    return {"Windows build " + registry_text(LR"(SOFTWARE\Microsoft\Windows NT\CurrentVersion)", L"CurrentBuildNumber"),
            "x86_64",
            "model name: " +
                registry_text(LR"(HARDWARE\DESCRIPTION\System\CentralProcessor\0)", L"ProcessorNameString")};
}

std::uint64_t peak_memory_bytes() {
    PROCESS_MEMORY_COUNTERS counters{};
    K32GetProcessMemoryInfo(GetCurrentProcess(), &counters, sizeof counters);
    return counters.PeakWorkingSetSize;
}

double thread_cpu_seconds() { return cpu_seconds_by(GetThreadTimes, GetCurrentThread()); }

double process_cpu_seconds() { return cpu_seconds_by(GetProcessTimes, GetCurrentProcess()); }

double children_cpu_seconds() { return 0; } // Windows keeps no such sum

std::string own_program_path() {
    std::wstring path(1 << 15, L'\0');
    path.resize(GetModuleFileNameW(nullptr, path.data(), static_cast<DWORD>(path.size())));
    return narrow(path);
}

} // namespace karst
