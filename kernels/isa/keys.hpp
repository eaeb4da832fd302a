#pragma once
// Vectors of signed numbers, such as a TerritoryJob's keys. They are the compiler's own, which have a minimum at every
// width and target.

#include "kernels/isa/simd.hpp"

namespace karst::kernels::KARST_ISA {

template <class Key, std::size_t Bytes = sizeof(Words)> struct KeyLanes {
    static constexpr Index count = Bytes / sizeof(Key);
    // NOLINTBEGIN(modernize-use-using): g++ drops the attribute from an alias
    typedef Key Keys __attribute__((vector_size(Bytes)));
    // NOLINTEND(modernize-use-using)

    KARST_INLINE static Keys all(Key value) { return Keys{} + value; }
    KARST_INLINE static Keys least(Keys a, Keys b) { return a < b ? a : b; }
    KARST_INLINE static Keys greatest(Keys a, Keys b) { return a > b ? a : b; }
    KARST_INLINE static Keys at(const Key* from) {
        Keys keys;
        __builtin_memcpy(&keys, from, sizeof keys);
        return keys;
    }
    KARST_INLINE static void write(Key* to, Keys keys) { __builtin_memcpy(to, &keys, sizeof keys); }
    /// 0, 1, 2 and so on.
    KARST_INLINE static Keys numbers() {
        Keys keys{};
#pragma GCC unroll 32
        for (int lane = 0; lane < count; ++lane) keys[lane] = static_cast<Key>(lane);
        return keys;
    }
};

/// Calls use(keys), with the job's keys in their own type.
template <class Use> KARST_INLINE auto with_keys(const TerritoryJob& job, Use use) {
    if (job.key_bytes == 2) return use(static_cast<std::int16_t*>(job.keys));
    return job.key_bytes == 4 ? use(static_cast<std::int32_t*>(job.keys)) : use(static_cast<std::int64_t*>(job.keys));
}

} // namespace karst::kernels::KARST_ISA
