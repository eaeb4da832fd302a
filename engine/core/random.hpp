#pragma once

#include "engine/core/streams.hpp"

#include <string_view>
#include <variant>

namespace karst {

enum class Rng : std::uint8_t { threefry, lcg32, rot_js, python, dotnet };

struct RngInfo {
    std::string_view name;
    std::uint64_t first_seed;
    std::uint64_t last_seed;
};

inline constexpr std::array<RngInfo, 5> rng_table{{{"threefry", 0, UINT64_MAX},
                                                   {"lcg32", 0, UINT32_MAX},
                                                   {"rot.js", 1, (std::uint64_t{1} << 53) - 1},
                                                   {"python", 0, UINT64_MAX},
                                                   {"dotnet", 0, INT32_MAX}}};

/// Throws Error if the generator has no such seed.
void require_seed(Rng rng, std::uint64_t seed);

/// A probability of 0 to 1 in the units in which `rng` draws noise.
std::uint64_t noise_threshold(Rng rng, double share);

/// A probability in units of 2^-32.
struct Chance {
    static constexpr std::uint64_t one = std::uint64_t{1} << 32;
    static Chance of(double share);
    std::uint64_t units = 0;
};

/// What steps draw from: a fresh stream for each attempt and step, or another game's single stream.
class Random {
public:
    void start(Rng rng, std::uint64_t seed, const kernels::Table& kernels);
    void begin_step(std::uint32_t attempt, std::uint32_t step) {
        if (auto* own = std::get_if<CounterStream>(&stream_)) own->rekey(attempt, step);
    }

    /// Only for Rng::threefry.
    CounterStream& own_stream() { return *std::get_if<CounterStream>(&stream_); }

    /// Calls `use` with the stream in its own type, for loops that draw a lot.
    template <class Use> decltype(auto) visit(Use&& use) { return std::visit(std::forward<Use>(use), stream_); }

    std::uint32_t bits() {
        auto* own = std::get_if<CounterStream>(&stream_);
        return own != nullptr ? own->bits() : foreign_bits();
    }
    /// Draws only if it is `wanted`, and otherwise returns anything.
    std::uint32_t bits_if(bool wanted) {
        auto* own = std::get_if<CounterStream>(&stream_);
        return own != nullptr ? own->bits_if(wanted) : wanted ? foreign_bits() : 0;
    }
    /// 0 to count - 1, from exactly one draw. No value is more than count / 2^32 likelier than another.
    std::uint32_t below(std::uint64_t count) { return static_cast<std::uint32_t>(bits() * count >> 32); }
    /// Both ends included.
    int between(int low, int high) { return low + static_cast<int>(below(static_cast<std::uint64_t>(high - low) + 1)); }
    bool happens(Chance chance) { return bits() < chance.units; }

private:
    std::uint32_t foreign_bits();
    template <class Stream> void restart(std::uint64_t seed);

    std::variant<CounterStream, Lcg32Stream, RotJsStream, PythonStream, DotNetStream> stream_;
};

} // namespace karst
