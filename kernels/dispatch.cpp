#include "kernels/dispatch.hpp"

#if defined(KARST_HAS_NEON) && defined(__arm__) && defined(__linux__)
#include <asm/hwcap.h>
#include <sys/auxv.h>
#endif

namespace karst::kernels {

// clang-format off
namespace scalar { extern const Table table; }
namespace sse2 { extern const Table table; }
namespace avx2 { extern const Table table; }
namespace avx512 { extern const Table table; }
namespace neon { extern const Table table; }
// clang-format on

// The compiler's detection also asks whether the system saves the wide registers; xsimd 8.1's does not.
std::vector<const Table*> available_tables() {
    std::vector<const Table*> tables;
#ifdef KARST_HAS_AVX2
    __builtin_cpu_init();
    const bool has_avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
                          __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt");
    if (has_avx2 && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512cd") &&
        __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw"))
        tables.push_back(&avx512::table);
    if (has_avx2) tables.push_back(&avx2::table);
#endif
#ifdef KARST_HAS_SSE2
    tables.push_back(&sse2::table);
#endif
#if defined(KARST_HAS_NEON) && defined(__arm__) && defined(__linux__)
    if ((getauxval(AT_HWCAP) & HWCAP_NEON) != 0) tables.push_back(&neon::table);
#elif defined(KARST_HAS_NEON)
    tables.push_back(&neon::table);
#endif
    tables.push_back(&scalar::table);
    return tables;
}

} // namespace karst::kernels
