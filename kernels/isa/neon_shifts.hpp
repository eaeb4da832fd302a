#pragma once
// xsimd shifts a NEON vector by comparing the count with each possible value in turn, and g++ leaves those chains as
// calls even for a constant count. These shifts are one instruction each.

#include <xsimd/xsimd.hpp>

#define KARST_NATIVE_SHIFT(T, shift, statement)                                                                        \
    template <>                                                                                                        \
    [[gnu::always_inline]] inline auto xsimd::batch<T, xsimd::KARST_XSIMD_ARCH>::operator shift(                       \
        std::int32_t count) noexcept -> batch& {                                                                       \
        statement;                                                                                                     \
        return *this;                                                                                                  \
    }

KARST_NATIVE_SHIFT(std::uint32_t, <<=, data <<= count)
KARST_NATIVE_SHIFT(std::uint32_t, >>=, data >>= count)
#ifdef __aarch64__
KARST_NATIVE_SHIFT(std::uint64_t, <<=, data <<= count)
KARST_NATIVE_SHIFT(std::uint64_t, >>=, data >>= count)
#else // g++ would take each lane through the stack and two plain registers. A count of 1 then needs no register.
KARST_NATIVE_SHIFT(std::uint64_t, <<=, data = count == 1 ? vshlq_n_u64(data, 1) : vshlq_u64(data, vdupq_n_s64(count)))
KARST_NATIVE_SHIFT(std::uint64_t, >>=, data = count == 1 ? vshrq_n_u64(data, 1) : vshlq_u64(data, vdupq_n_s64(-count)))
#endif

#undef KARST_NATIVE_SHIFT
