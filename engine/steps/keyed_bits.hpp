#pragma once

#include "engine/core/geometry.hpp"
#include "engine/core/random.hpp"
#include "kernels/threefry.hpp"

#include <bit>

namespace karst {

/// A step's random bits for a place, whatever else it has drawn; see docs/internals/determinism.md.
class KeyedBits {
    struct Lane {
        using Value = std::uint32_t;
        template <int Bits> static Value rotate(Value value) { return std::rotl(value, Bits); }
    };
    using Cipher = kernels::Threefry<Lane>;

public:
    /// The counter's third word. The noise of cells takes 0 to 2.
    enum Use : std::uint8_t { gradients = 3, scatter = 4, field = 5, basins = 6, tunnels = 16, doors = 17 };

    explicit KeyedBits(const CounterStream& stream) : cipher_(stream.key().data()) {}
    /// Of the step at work, whose rng is threefry.
    static KeyedBits of(Random& random) { return KeyedBits(random.own_stream()); }

    [[nodiscard]] std::array<std::uint32_t, 4> at(Point place, Use use, std::uint32_t layer = 0) const {
        Cipher::Block block{{static_cast<std::uint32_t>(place.x), static_cast<std::uint32_t>(place.y), use, layer}};
        cipher_.encrypt(block);
        return std::to_array(block.word);
    }

private:
    Cipher cipher_;
};

} // namespace karst
