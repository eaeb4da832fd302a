#pragma once
// The random streams: karst's own, and those of other games, restated in integers.
//
// Each has bits(), 32 uniform bits, and direction(), the original's way to pick one of four moves. The foreign ones
// also have draw(), the integer behind the original's double, and threshold(p), for which draw() < threshold(p)
// exactly when that double is below p.

#include "kernels/kernels.hpp"

#include <algorithm>
#include <array>
#include <cstdint>

namespace karst {

/// Threefry4x32-13 over a counter, keyed by seed, attempt and step.
class CounterStream {
public:
    explicit CounterStream(std::uint64_t seed = 0, std::uint32_t attempt = 0, std::uint32_t step = 0)
        : key_{static_cast<std::uint32_t>(seed), static_cast<std::uint32_t>(seed >> 32), attempt, step} {}

    /// Starts afresh for another seed, drawing with these kernels. A new stream draws with the CPU's best.
    void reseed(std::uint64_t seed, const kernels::Table& kernels) {
        key_[0] = static_cast<std::uint32_t>(seed);
        key_[1] = static_cast<std::uint32_t>(seed >> 32);
        kernels_ = &kernels;
        rekey(0, 0);
    }

    /// Starts afresh for another step of the same seed.
    void rekey(std::uint32_t attempt, std::uint32_t step) {
        key_[2] = attempt;
        key_[3] = step;
        drawn_ = directions_ = 0;
    }

    [[nodiscard]] const std::array<std::uint32_t, 4>& key() const { return key_; }

    std::uint32_t bits() { return bits_if(true); }

    /// The next word, which is used up only if it is `wanted`. That spares a branch where the need is a toss-up.
    std::uint32_t bits_if(bool wanted) {
        const std::size_t next = drawn_ % words_.size();
        if (next == 0) refill();
        drawn_ += static_cast<std::uint64_t>(wanted);
        return word(next);
    }

    /// Calls visit(bits()) so many times.
    template <class Visit> void draw_words(std::int64_t count, Visit visit) {
        while (count > 0) {
            const std::size_t first = drawn_ % words_.size();
            if (first == 0) refill();
            const std::int64_t taken = std::min(count, static_cast<std::int64_t>(words_.size() - first));
            for (std::size_t next = first, end = first + taken; next != end; ++next) visit(word(next));
            drawn_ += taken;
            count -= taken;
        }
    }

    /// Sixteen directions come from one word, lowest bits first.
    template <class Visit> void draw_directions(std::int64_t count, Visit visit) {
        std::uint64_t unused = directions_; // stays in a register
        for (; count > 0; --count, unused >>= 2) {
            if (unused <= 1) [[unlikely]]
                unused = bits() | (std::uint64_t{1} << 32);
            visit(static_cast<int>(unused & 3));
        }
        directions_ = unused;
    }

    int direction() {
        int next = 0;
        draw_directions(1, [&](int drawn) { next = drawn; });
        return next;
    }

private:
    void refill();
    [[nodiscard]] std::uint32_t word(std::size_t number) const {
        static constexpr auto places = [] {
            std::array<std::uint8_t, std::size_t{4} * kernels::stream_blocks> all{};
            for (std::size_t i = 0; i < all.size(); ++i)
                all[i] = static_cast<std::uint8_t>(i % 4 * kernels::stream_blocks + i / 4);
            return all;
        }();
        return words_[places[number]];
    }

    std::array<std::uint32_t, 4> key_;
    const kernels::Table* kernels_ = nullptr;
    std::array<std::uint32_t, std::size_t{4} * kernels::stream_blocks> words_{};
    std::uint64_t drawn_ = 0;
    std::uint64_t directions_ = 0; ///< unused directions below a marker bit
};

/// A stream whose double is a 32-bit draw over 2^32.
template <class Stream> struct WordStream {
    static std::uint64_t threshold(double share);
    std::uint64_t draw() { return static_cast<Stream*>(this)->bits(); }
    int direction() { return static_cast<int>(draw() >> 30); }
};

/// The linear congruential generator of Numerical Recipes.
class Lcg32Stream : public WordStream<Lcg32Stream> {
public:
    explicit Lcg32Stream(std::uint64_t seed) : state_(static_cast<std::uint32_t>(seed)) {}
    std::uint32_t bits() { return state_ = state_ * 1664525U + 1013904223U; }

private:
    std::uint32_t state_;
};

/// rot.js's Alea: a multiply-with-carry of lag 3, whose doubles never need more than 53 bits.
class RotJsStream : public WordStream<RotJsStream> {
public:
    explicit RotJsStream(std::uint64_t seed)
        : s0_(static_cast<std::uint32_t>(seed)), s1_(scrambled(seed)), s2_(s1_ * 69069U + 1) {}

    std::uint32_t bits() {
        const std::uint64_t product = std::uint64_t{2091639} * s0_ + carry_;
        s0_ = s1_;
        s1_ = s2_;
        carry_ = static_cast<std::uint32_t>(product >> 32);
        return s2_ = static_cast<std::uint32_t>(product);
    }

private:
    /// JavaScript multiplies in doubles, which round for a seed as large as Date.now().
    static std::uint32_t scrambled(std::uint64_t seed);

    std::uint32_t s0_, s1_, s2_, carry_ = 1;
};

/// CPython's random.Random: MT19937, seeded from the 32-bit words of an integer.
class PythonStream {
public:
    explicit PythonStream(std::uint64_t seed);
    static std::uint64_t threshold(double share);

    std::uint32_t bits() {
        if (next_ == size) twist();
        std::uint32_t y = state_[next_++];
        y ^= y >> 11;
        y ^= (y << 7) & 0x9d2c5680U;
        y ^= (y << 15) & 0xefc60000U;
        return y ^ (y >> 18);
    }

    std::uint64_t draw() {
        const std::uint64_t high = bits() >> 5;
        return (high << 26) | (bits() >> 6);
    }

    /// choice() takes three bits until they are below four. MT19937 cannot give more than 19,937 failures in a row.
    int direction() {
        std::uint32_t pick = 4;
        while (pick >= 4) pick = bits() >> 29;
        return static_cast<int>(pick);
    }

private:
    static constexpr std::uint32_t size = 624;
    void twist();

    std::array<std::uint32_t, size> state_{};
    std::uint32_t next_ = size;
};

/// .NET's seeded System.Random: Knuth's subtractive generator.
class DotNetStream {
public:
    explicit DotNetStream(std::uint64_t seed);
    static std::uint64_t threshold(double share);

    std::uint64_t draw() {
        next_ = next_ == 55 ? 1 : next_ + 1;
        lagged_ = lagged_ == 55 ? 1 : lagged_ + 1;
        std::int32_t value = wrapping_minus(state_[next_], state_[lagged_]);
        value -= static_cast<std::int32_t>(value == modulus);
        state_[next_] = value + (value < 0 ? modulus : 0);
        return static_cast<std::uint32_t>(state_[next_]);
    }

    std::uint32_t bits() { return static_cast<std::uint32_t>(draw() << 1); }
    /// No multiple of 1 / (2^31 - 1) is near enough to a quarter for the original's rounding to matter.
    int direction() { return static_cast<int>(draw() >> 29) & 3; }

private:
    static constexpr std::int32_t modulus = 0x7fffffff;
    static std::int32_t wrapping_minus(std::int32_t a, std::int32_t b) {
        return static_cast<std::int32_t>(static_cast<std::uint32_t>(a) - static_cast<std::uint32_t>(b));
    }

    std::array<std::int32_t, 56> state_{};
    std::uint32_t next_ = 0;
    std::uint32_t lagged_ = 21;
};

} // namespace karst
