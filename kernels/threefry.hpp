#pragma once
// Threefry4x32-13, from Salmon, Moraes, Dror and Shaw, "Parallel random numbers: as easy as 1, 2, 3" (2011).
// It needs only 32-bit add, rotate and xor, so one text serves single numbers and vectors of them.

#include <cstdint>

namespace karst::kernels {

/// `Lanes` supplies the type `Value` and `rotate<Bits>(Value)`.
template <class Lanes> class Threefry {
public:
    using Value = typename Lanes::Value;
    struct Block {
        Value word[4];
    };

    [[gnu::always_inline]] explicit Threefry(const std::uint32_t* key)
        : key_{Value(key[0]), Value(key[1]), Value(key[2]), Value(key[3]),
               Value(0x1BD11BDAU ^ key[0] ^ key[1] ^ key[2] ^ key[3])} {}

    /// Turns counters into random words, in step with each other so that their latencies overlap.
    template <class... Blocks> [[gnu::always_inline]] void encrypt(Blocks&... blocks) const {
        (inject<0>(blocks), ...);
        four_rounds<10, 26, 11, 21, 13, 27, 23, 5>(blocks...);
        (inject<1>(blocks), ...);
        four_rounds<6, 20, 17, 11, 25, 10, 18, 20>(blocks...);
        (inject<2>(blocks), ...);
        four_rounds<10, 26, 11, 21, 13, 27, 23, 5>(blocks...);
        (inject<3>(blocks), ...);
        (round<1, 6, 20>(blocks), ...);
    }

private:
    template <std::uint32_t Number> [[gnu::always_inline]] void inject(Block& x) const {
        x.word[0] = x.word[0] + key_[Number % 5];
        x.word[1] = x.word[1] + key_[(Number + 1) % 5];
        x.word[2] = x.word[2] + key_[(Number + 2) % 5];
        x.word[3] = x.word[3] + (key_[(Number + 3) % 5] + Value(Number));
    }

    /// Mixes word 0 with word `Partner`, and word 2 with the other odd word.
    template <int Partner, int First, int Second> [[gnu::always_inline]] static void round(Block& x) {
        x.word[0] = x.word[0] + x.word[Partner];
        x.word[Partner] = Lanes::template rotate<First>(x.word[Partner]) ^ x.word[0];
        x.word[2] = x.word[2] + x.word[4 - Partner];
        x.word[4 - Partner] = Lanes::template rotate<Second>(x.word[4 - Partner]) ^ x.word[2];
    }

    template <int A, int B, int C, int D, int E, int F, int G, int H, class... Blocks>
    [[gnu::always_inline]] static void four_rounds(Blocks&... blocks) {
        (round<1, A, B>(blocks), ...);
        (round<3, C, D>(blocks), ...);
        (round<1, E, F>(blocks), ...);
        (round<3, G, H>(blocks), ...);
    }

    Value key_[5];
};

} // namespace karst::kernels
