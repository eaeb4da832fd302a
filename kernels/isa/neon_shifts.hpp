#pragma once
// xsimd shifts a NEON vector by comparing the count with each possible value in turn, and g++ leaves those chains as
// calls even for a constant count. The compiler's own shift is one instruction.

#include <xsimd/xsimd.hpp>

#define KARST_NATIVE_SHIFT(T, shift)                                                                                   \
    template <>                                                                                                        \
    inline auto xsimd::batch<T, xsimd::KARST_XSIMD_ARCH>::operator shift(std::int32_t count) noexcept -> batch& {      \
        data shift count;                                                                                              \
        return *this;                                                                                                  \
    }

KARST_NATIVE_SHIFT(std::uint32_t, <<=)
KARST_NATIVE_SHIFT(std::uint32_t, >>=)
KARST_NATIVE_SHIFT(std::uint64_t, <<=)
KARST_NATIVE_SHIFT(std::uint64_t, >>=)

#undef KARST_NATIVE_SHIFT
